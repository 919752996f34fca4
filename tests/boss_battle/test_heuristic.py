import random

import pytest

import meeplegym as mg
from meeplegym.agents.heuristics import Style
from meeplegym.agents.heuristics.boss_battle import choose
from meeplegym.api import set_up
from meeplegym.envs.boss_battle.state import Op
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.packs.vocabulary import Call, Script
from meeplegym.envs.core.packs.writer import as_text

from boss_battle.table import ANN, OGRE, RIGHT, Table, card, counter, field
from support.equivalents import equivalent_patch

NEVER = "round > 20"
SIDES = pytest.mark.parametrize("seat", [ANN, OGRE], ids=["heroes", "boss"])


def match(agent, against, seat, content=None):
    heroes, boss = (against, agent) if seat == OGRE else (agent, against)
    return mg.simulate("boss_battle", [heroes] * 3 + [boss], 2000, threads=1, content=content)


def picks(table):
    return table.name_of(choose(table.state, table.content, Style.DEFAULT, Stream()))


@SIDES
def test_it_beats_random_play(seat):
    assert match("heuristic", "random", seat).wins[:, seat].mean() >= 0.9


@SIDES
@pytest.mark.parametrize("against", ["automa", "heuristic"])
def test_it_does_better_than_the_automa_in_the_same_seats(seat, against):
    ours, theirs = (match(a, against, seat).wins[:, seat].mean() for a in ("heuristic", "automa"))
    assert ours > theirs + 0.05


@SIDES
def test_a_cautious_player_ends_healthier_and_an_aggressive_one_hits_harder(seat):
    """On the pack that the styles were made for: on standard-2 a cautious boss is overrun."""
    styles = "heuristic:aggressive", "heuristic:cautious"
    bold, careful = (match(style, "automa", seat, "standard-1") for style in styles)
    team = [OGRE] if seat == OGRE else [0, 1, 2]

    def pace(results):
        return results.metrics["damage_dealt"][:, team].sum() / results.metrics["rounds"].sum()

    assert pace(bold) > 1.05 * pace(careful)
    assert careful.metrics["health"][:, team].mean() > bold.metrics["health"][:, team].mean()


def test_it_reads_cards_that_it_has_never_met():
    table = Table(bolt=card(ANN, "when_placed(pierce(9))", slot=2), jab=card(ANN, swords=4))
    assert picks(table.set_health(ogre=9).hand(ANN, "bolt", "jab").turn(ANN)) == "card:bolt"


def test_it_shields_a_hero_who_would_fall():
    table = Table(wall=field(ANN, 4, speed=6), jab=card(ANN, swords=3), club=card(OGRE, swords=9))
    table.set_health(cyd=9).put("club", RIGHT).hand(ANN, "wall", "jab").turn(ANN)
    assert picks(table) == "card:wall" and picks(table.play("card:wall")) == "lane:hero_right"


def test_it_saves_a_counter_for_a_blow_that_is_worth_it():
    table = Table(no=counter(OGRE, "before_resolve(cancel)"), maul=card(ANN, swords=9))
    assert picks(table.hand(OGRE, "no").put("ann0").resolve()) == "pass"
    assert picks(table.put("maul").resolve()) == "card:no"


def same_games(patch, other=None, **options):
    one, two = (
        mg.simulate("boss_battle", agents="heuristic", games=300, threads=1, patch=p, **options)
        for p in (patch, other)
    )
    return (one.decisions == two.decisions).all() and (one.wins == two.wins).all()


def with_branches(pack, luck):
    """Each ability's effects behind conditions that always hold, beside some that never do."""

    def rewritten(ability):
        if "do" not in ability.given:
            return Call(ability.word, {"only_if": f"not {NEVER}"} | ability.given)
        do = ", ".join(as_text(Script([call]), pack) for call in ability["do"].calls)
        ways = (f"when({NEVER}, pierce(20), [{do}])", f"[when({NEVER}, lose_health(9)), {do}]")
        return Call(ability.word, ability.given | {"do": luck.choice(ways)})

    texts = {
        row.id: as_text(Script(list(map(rewritten, row.text.calls))), pack) for row in pack[CARDS]
    }
    idle = [f"{when}(pierce(20), only_if={NEVER})" for when in ("when_resolved", "round_start")]
    return {f"cards.{id_}.text": text or luck.choice(idle) for id_, text in texts.items()}


@pytest.mark.parametrize("seed", range(2))
def test_equivalent_scripts_give_the_same_games(seed):
    pack = set_up("boss_battle").pack
    assert same_games(equivalent_patch(pack, ["cards.text"], NEVER, seed))
    assert same_games(with_branches(pack, random.Random(seed)))


@pytest.mark.parametrize(
    ("id_", "text", "same"),
    [
        ("spark", "when_resolved(pierce(20), only_if=cards(friendly_lanes, tag=time) > 0)", ""),
        ("spark", "when_placed(pierce(20), only_if=cards(friendly_lanes, tag=time) > 0)", ""),
        (
            "wither",
            "when_resolved(damage(wounds + 30, all_heroes))",
            "when_resolved(damage(30, enemy_lanes))",
        ),
        ("ley_line", "ongoing(speed, 1); ongoing(strength, 9, tag=time)", "ongoing(speed, 1)"),
        (
            "wither",
            "when_resolved(lose_health(3, enemy_lanes))",
            "when_resolved(lose_health(3, all_heroes))",
        ),
    ],
)
def test_a_script_is_judged_by_what_it_does(id_, text, same):
    path, cast = f"cards.{id_}.text", {"heroes": ["mage"], "boss": "hourglass_witch"}
    assert same_games({path: text}, {path: same}, **cast)
    assert not same_games({path: "when_resolved(pierce(5))"}, {path: same}, **cast)


@pytest.mark.parametrize(
    ("text", "is_better"),
    [
        ("lose_health(4, all_heroes)", False),
        ("chance(90, damage(9))", True),
        ("chance(10, damage(9))", False),
        ("roll(12, damage(rolled))", True),
        ("roll(2, damage(rolled))", False),
        ("for_rounds(4, damage(2))", True),
        ("after_rounds(1, damage(9))", True),
        ("once_per_game(damage(9))", True),
        ("spend_counters(1, damage(9))", False),
        ("add_counters(9)", True),
        ("[damage(2), heal(dealt * 9)]", True),
        ("[damage(1), skip_turn]", True),
        ("[damage(3), peek_hand, peek_deck(3)]", True),
    ],
)
@pytest.mark.parametrize("trigger", ["when_placed", "when_resolved"])
def test_each_word_has_a_price(trigger, text, is_better):
    table = Table(x=card(ANN, f"{trigger}({text})"), jab=card(ANN, swords=3)).set_health(ann=13)
    assert (picks(table.hand(ANN, "x", "jab").turn(ANN)) == "card:x") == is_better


def test_it_counts_a_cost_in_health():
    table = Table(x=card(ANN, swords=4, cost_health=9), jab=card(ANN, swords=3))
    assert picks(table.hand(ANN, "x", "jab").turn(ANN)) == "card:jab"


def test_no_lane_or_hero_wins_its_ties():
    def choices(table):
        streams = [Stream() for _ in range(20)]
        for seed, stream in enumerate(streams):
            stream.position = seed
        return {table.name_of(choose(table.state, table.content, 0, s)) for s in streams}

    table = Table(x=card(OGRE, "when_resolved(damage(2, chosen_hero))"))
    assert len(choices(table.run(Op.NEXT_HERO, seat=ANN))) == 3
    assert len(choices(table.put("x").resolve())) == 3
