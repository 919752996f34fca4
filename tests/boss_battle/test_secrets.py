import pytest

from meeplegym.envs.boss_battle.state import Op

from boss_battle.table import ANN, BOB, OGRE, Table, card, counter


def worlds(table, count=20):
    return [table.position.resampled(seed).state for seed in range(count)]


@pytest.mark.rule("BB-150", "BB-151")
def test_each_side_sees_its_own_hands_and_only_the_size_of_the_others():
    table = Table().hand(ANN, "ann1").hand(OGRE, "ogre2", "ogre2").put("bob0")
    table.players[ANN].discards.push(table.card("ann2"))
    heroes, boss = table.sees(BOB), table.sees(OGRE)
    assert [name for name in heroes if name.startswith("hand:")] == ["hand:ann1"]
    assert [name for name in boss if name.startswith(("hand:", "deck:"))] == ["hand:ogre2"]
    public = ("hand_size:hero_0", "boss_hand:2", "discards:ann2", "in_play:bob0", "power")
    assert all(heroes[name] == boss[name] for name in public)
    assert "ann1" in table.position.render(BOB) and "ogre2" not in table.position.render(BOB)
    assert "ann1" not in table.position.render(OGRE)


@pytest.mark.rule("BB-150")
def test_the_levels_in_the_bosss_hand_are_public():
    table = Table(x=card(OGRE, swords=2, level=2)).hand(OGRE, "x", "ogre3").turn(ANN)
    hands = {tuple(sorted(table.ids(world.boss.hand))) for world in worlds(table, 120)}
    assert hands == {("ogre2", "ogre3"), ("ogre3", "x")}


@pytest.mark.rule("BB-151")
def test_a_side_remembers_its_mulligan_and_the_other_does_not_see_it():
    table = Table(a=card(ANN, swords=2)).hand(ANN, "a", "ann0")
    table.run(Op.MULLIGAN, Op.TURN, seat=ANN).play("card:a", "pass")
    assert table.log(OGRE)[0] == "hero_0 puts a card under their deck."
    assert {table.ids(world.players[ANN].decks[0])[0] for world in worlds(table)} == {"a"}
    assert "ann0" in {table.ids(w.players[ANN].decks[0])[0] for w in worlds(table.turn(OGRE))}


@pytest.mark.rule("BB-154")
def test_a_card_taken_back_stays_known():
    table = Table(x=card(ANN, "when_resolved(return_to_hand(this_card))")).hand(ANN, "ann0")
    table.put("x").resolve().turn(OGRE)
    assert "hand:x" in table.sees(OGRE)
    assert all("x" in table.ids(world.players[ANN].hand) for world in worlds(table))


@pytest.mark.rule("BB-151", "BB-154")
@pytest.mark.parametrize("seen", [False, True])
def test_a_drafted_card_is_secret_until_it_has_been_seen(seen):
    table = Table(x=card(ANN, swords=2, level=1))
    ann = table.players[ANN]
    ann.discards.take_all(ann.decks[0])
    (ann.discards if seen else ann.hand).push(table.card("x"))
    table.turn(ANN, *["rest"] * (not seen), "option:draw", "option:heal").turn(OGRE)
    heroes = [world.players[ANN] for world in worlds(table)]
    assert all("x" in table.ids([*hero.hand, *hero.decks[0]]) for hero in heroes) == seen


@pytest.mark.rule("BB-152", "BB-153")
def test_a_pass_leaves_no_trace():
    def seen_by_boss(held, *actions):
        table = Table(no=counter(ANN, "card_placed(cancel)")).hand(ANN, held)
        table.hand(OGRE, "ogre1").turn(OGRE, "card:ogre1", "lane:boss_left")
        waiting = table.sees(OGRE), table.position.render(OGRE)
        return waiting, table.play(*actions).sees(OGRE), table.log(OGRE)

    assert seen_by_boss("no", "pass") == seen_by_boss("ann0")
