"""Words that remember, wait, look or cost a turn, and handicaps."""

from collections import Counter

import pytest

from meeplegym.envs.boss_battle.state import Op
from meeplegym.envs.runtime.position import Position

from boss_battle.table import (
    ANN,
    BOB,
    CYD,
    LEFT,
    MIDDLE,
    OGRE,
    RIGHT,
    Table,
    active,
    card,
    counter,
    field,
    minion,
    passive,
)

DRAIN = card(ANN, "when_resolved([damage(5), heal(dealt)])")


def rounds(table, count):
    """The healths after each of the next rounds' draw phases."""
    table.state.round = 2
    return [table.run(Op.HEROES_DRAW).health for _ in range(count)]


@pytest.mark.rule("BB-138")
@pytest.mark.parametrize(
    ("answer", "healed"),
    [("prevent(0)", 5), ("prevent(2)", 3), ("cancel", 0), ("damage(1, all_heroes)", 4)],
)
def test_healing_follows_the_damage_that_was_really_dealt(answer, healed):
    table = Table(x=DRAIN, no=counter(OGRE, f"damage_incoming({answer})")).set_health(ann=5)
    assert table.hand(OGRE, "no").put("x").resolve("card:no").health[ANN] == 5 + healed


@pytest.mark.rule("BB-138")
def test_damage_beyond_a_defenders_health_is_not_dealt_and_each_use_counts_afresh():
    table = Table(x=DRAIN, wall=field(OGRE, 2)).set_health(ann=5).put("wall", activated=True)
    assert table.put("x").resolve().health == [7, 20, 20, 50]
    assert table.put("x").resolve().health == [12, 20, 20, 45]


@pytest.mark.rule("BB-138")
def test_an_effect_lasts_its_rounds_in_the_lane_where_it_began():
    table = Table(
        x=card(OGRE, "when_resolved([for_rounds(3, damage(2)), after_rounds(2, heal(5))])")
    )
    assert table.set_health(ogre=9).put("x", RIGHT).resolve().health == [20, 20, 18, 9]
    assert "x: acts in rounds 2 and 3" in table.position.render(ANN).lower()
    assert [healths[CYD:] for healths in rounds(table, 3)] == [[16, 9], [14, 14], [14, 14]]


@pytest.mark.rule("BB-138")
@pytest.mark.parametrize(
    ("word", "uses"), [("charges(3, damage(1))", 3), ("once_per_game(damage(1))", 1)]
)
def test_a_special_that_has_run_out_is_not_offered(word, uses):
    table = Table(x=card(ANN, f"free_window({word}, countdown)", "special"))
    for _ in range(uses):
        table.countdown("card:x")
        table.players[ANN].specials[0].uses = 0
        table.hand(ANN).on_space(1, 1)
    assert table.countdown().question is None and table.health[OGRE] == 50 - uses


@pytest.mark.rule("BB-138")
def test_counters_feed_an_ongoing_ability_and_can_be_spent():
    text = "round_start(add_counters(1, yes)); ongoing(strength, counters(yes))"
    table = Table(
        x=passive(ANN, text),
        y=card(ANN, "when_resolved(spend_counters(2, damage(10), pooled=yes))"),
    )
    rounds(table, 3)
    assert table.put("ann0").resolve().health[OGRE] == 46
    assert [table.put("y").resolve().health[OGRE] for _ in range(2)] == [36, 36]


@pytest.mark.rule("BB-138")
def test_dice_and_chances():
    table, losses = (
        Table(x=card(ANN, "when_resolved(chance(75, roll(3, damage(rolled))))")),
        Counter(),
    )
    for _ in range(120):
        losses[50 - table.set_health(ogre=50).put("x").resolve().health[OGRE]] += 1
        table.players[ANN].discards.clear()
        table.state.picks = table.state.triggered = 0
    assert losses.keys() == {0, 1, 2, 3} and min(losses.values()) > 15


@pytest.mark.rule("BB-139")
@pytest.mark.parametrize(("seat", "victim"), [(ANN, OGRE), (OGRE, ANN)])
def test_a_skipped_turn_is_neither_a_card_nor_a_rest(seat, victim):
    table = Table(x=card(seat, "when_resolved(skip_turn)")).hand(ANN, "ann0").hand(OGRE, "ogre1")
    assert table.put("x").resolve().turn(victim).question is None
    assert table.log()[-1].endswith("skips this turn.") and not table.players[victim].rests
    assert table.turn(victim).question == Op.TURN


@pytest.mark.rule("BB-139")
def test_a_hand_that_was_looked_at_stays_known():
    table = Table(x=card(ANN, "when_resolved(peek_hand)"), a=card(OGRE, swords=2))
    table.hand(OGRE, "a", "ogre2").hand(BOB, "bob0").put("x").resolve().turn(BOB)
    assert {"hand:a", "hand:ogre2"} <= table.sees(BOB).keys()
    worlds = (table.position.resampled(seed).state for seed in range(20))
    assert all(sorted(table.ids(world.boss.hand)) == ["a", "ogre2"] for world in worlds)


def sees_fully(table, seat):
    full = Position(table.setup.full)
    full.data[:] = table.position.data
    values = full.observe(seat)[0]
    return {n: v for n, v in zip(full.setup.feature_names, values, strict=True) if v}


@pytest.mark.rule("BB-139")
@pytest.mark.parametrize(("seat", "level"), [(OGRE, 1), (ANN, 0)])
@pytest.mark.parametrize(("looker", "rival"), [(ANN, OGRE), (OGRE, ANN)])
def test_the_top_of_a_deck_is_known_to_the_side_that_looked_and_no_other(
    seat, level, looker, rival
):
    peek = f"when_resolved(peek_deck(2, {'yourself' if seat == looker else 'opposite_lane'}))"
    table = Table(x=card(looker, peek), a=card(seat, swords=2), b=card(seat, swords=3))
    deck = table.players[seat].decks[level]
    deck.push(table.card("b"))
    deck.push(table.card("a"))
    table.hand(ANN, "ann0").hand(OGRE, "ogre2").put("x").resolve()

    def tops(viewer):
        worlds = (table.turn(viewer).position.resampled(seed).state for seed in range(20))
        return {tuple(table.ids(world.players[seat].decks[level])[-2:]) for world in worlds}

    def peeked(viewer):
        return {n: v for n, v in sees_fully(table, viewer).items() if n.startswith("peeked:")}

    assert not any(" sees " in line for line in table.log(rival))
    assert tops(looker) == {("b", "a")} and len(tops(rival)) > 1
    assert peeked(looker) == {"peeked:a": 0.5, "peeked:b": 0.25} and not peeked(rival)
    assert "deck: a, b" in table.position.render(looker) and "deck: a" not in table.position.render(
        rival
    )
    table.turn(seat, "rest", "option:draw", "option:heal")
    assert peeked(looker) == {"peeked:b": 0.5} and "hand:a" in table.sees(looker)
    assert ("hand:a" in table.sees(rival)) == (seat == rival)


@pytest.mark.rule("BB-134")
def test_a_placed_card_can_cost_health_but_never_the_last():
    table = (
        Table(x=card(ANN, swords=6, cost_health=3)).hand(ANN, "x", "x", "ann0").set_health(ann=6)
    )
    assert table.turn(ANN, "card:x", "lane:hero_left").health[ANN] == 3
    assert table.turn(ANN).legal == {"rest", "card:ann0"}


@pytest.mark.rule("BB-109", "BB-133")
def test_round_start_works_on_cards_that_wait_in_the_queue():
    grow = "round_start(buff_strength(2, this_card))"
    table = Table(
        x=card(ANN, grow, swords=1),
        y=minion(1, 3, grow),
        z=active(BOB, grow),
        w=field(CYD, 3, grow),
    )
    table.put("x", LEFT, 2).put("y", LEFT, 0).put("z", MIDDLE, 2).put("w", RIGHT, 1)
    rounds(table, 2)
    places = ("hero_left_2", "boss_left_0", "hero_middle_2", "hero_right_1")
    assert [table.at(place).strength_buff for place in places] == [4, 4, 4, 0]


@pytest.mark.rule("BB-017")
def test_handicaps():
    patch = {"settings.handicap.health": [3, -30, 0, 10], "settings.handicap.cards": [0, 2, -1, 1]}
    table = Table(patch=patch)
    assert table.health == [player.max_health for player in table.players] == [23, 1, 20, 60]
    rounds(table, 1)
    assert [len(table.held(seat)) for seat in (ANN, BOB, CYD)] == [4, 6, 3]
    assert table.state.power == 6
