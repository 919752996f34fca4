import pytest

from meeplegym.envs.endogenesis.rules.endings import score
from meeplegym.envs.endogenesis.state import Op

from endogenesis.table import MONSTER, Table, dealt


def table(monster="dummy", chaos=("dummy",) * 5):
    return Table(monster, chaos, mode="tactical", players=3)


@pytest.mark.rule("EN-101", "EN-109")
def test_set_up():
    game = dealt(mode="tactical")
    state, content = game.state, game.content
    assert [content.monsters[card].tier for card in state.chaos_deck] == [6, 5, 4, 3, 2, 1]
    assert state.monsters[0] < 0 and not state.classes_left and len(state.wonder_deck) == 18 - 5
    assert len(content.knowledge_deck) == 90 - 5
    assert not any(content.cards[card].glyph for card in content.knowledge_deck)


@pytest.mark.rule("EN-100")
def test_six_rounds_against_six_monsters():
    game, met = dealt(mode="tactical", players=2), set()
    game.state.players[1].prisms = 3
    while game.end_reason is None:
        met.add(game.state.monsters[0])
        game.play("pass" if "pass" in game.legal else min(game.legal))
    assert (game.state.round, len(met - {-1}), game.end_reason) == (6, 6, "score")
    assert game.rewards == [-1, 1]


@pytest.mark.rule("EN-102", "EN-103", "EN-109")
def test_preparation_then_combat():
    game = table(chaos=["shy"]).give(0, "jab", "smash")
    game.players[0].prisms = 1
    game.monster_turn()
    assert game.state.monsters[0] < 0
    game.until(Op.DISCARD, 0).play("card:smash")
    assert (game.question, game.hand_sizes) == (Op.BUILD, [4, 2, 2])
    game.until(Op.BUILD, 0).play("equip:jab", "slot:basic_1", "pass")
    assert (game.monster_in(), game.health) == ("shy", [9] * 3)
    kinds = {name.partition(":")[0] for name in game.until(Op.TURN, 0).legal}
    assert kinds == {"pass", "skip", "energy", "use"}


@pytest.mark.rule("EN-104")
@pytest.mark.parametrize(("maximum", "wonders"), [(5, True), (10, True), (15, False)])
def test_wonders(maximum, wonders):
    game = table()
    game.state.max_health[0], game.players[0].shards = maximum - 1, 3
    game.run(Op.PREPARATION)
    assert (game.play("upgrade_health").question == Op.KEEP_WONDER) == wonders


@pytest.mark.rule("EN-105", "EN-109", "EN-110")
def test_a_monster_revives_for_each_turn():
    game = table("bomb")
    for seat in range(3):
        game.equip(seat, "smash", "jab")
    game.turn().hit().play("use:basic_2")
    assert not game.offered("monster") and game.health == [8] * 3
    game.play("opponent:1")
    assert (game.seat, game.monster_in(), game.monster_health) == (1, "bomb", 5)
    assert game.hit().health == [6, 5, 6]
    game = table("pouncer").equip(2, "smash").turn(2).hit()
    assert "player_0 loses 2 health and has 8." in game.log()


@pytest.mark.rule("EN-106", "EN-107", "EN-110")
def test_death_and_the_end_of_a_round():
    game = table("biter").equip(0, "smash").give(0, "cell").give(1, "jab", "cell")
    game.state.health[1], game.players[1].prisms = 5, 2
    game.turn().hit(1, "opponent:1")
    assert (game.shards, game.state.died, game.health[1]) == ([1, 0, 0], 0b10, 0)
    assert (game.play("pass").seat, game.health[1], game.hand_sizes[1]) == (1, 10, 2)
    game.play("pass", "pass")
    assert (game.shards, game.health, game.state.died) == ([2, 0, 1], [10] * 3, 0)
    assert (game.state.first, game.seat) == (1, 1)
    game = table("biter")
    game.state.health[0] = game.state.health[1] = 2
    assert (game.monster_turn().shards, game.health) == ([0, 0, 2], [10] * 3)


@pytest.mark.rule("EN-100", "EN-110")
def test_one_prism_a_round_and_prisms_do_not_end_the_game():
    game = table("legend").equip(0, "smash").equip(1, "jab")
    game.players[0].prisms = 2
    game.turn().hit()
    game.equip(0, "riposte", "smash").state.health[MONSTER] = 5
    game.turn().hit(2)
    assert (game.players[0].prisms, game.shards[0], game.end_reason) == (3, 6, None)


@pytest.mark.rule("EN-108", "EN-110")
def test_final_score():
    game = table()

    def scores():
        return [score(game.state, game.content, seat) for seat in range(3)]

    for seat in range(3):
        game.players[seat].prisms = seat + 1
    assert scores() == [10 + 1 + 1, 10 + 3 + 1, 10 + 5 + 1]
    game.state.max_health[0], game.players[2].prisms = 11, 4
    assert scores() == [12 + 1 + 3, 10 + 3, 10 + 5]


@pytest.mark.rule("EN-154")
def test_preparation_is_hidden_until_all_have_finished():
    game = table().give(0, "jab").give(1, "jab").give(2, "jab")
    game.state.max_health[0] = game.state.health[0] = 4
    game.players[0].shards = 3
    game.run(Op.PREPARATION)

    def view():
        return game.sees(2), game.position.render(2), game.log(2)

    before = view()
    game.play("equip:jab", "slot:basic_2", "upgrade:basic_2", "upgrade_health")
    game.play(min(game.legal))
    assert view() == before
    assert game.play("pass").seat == 1 and view() == before
    game.play("pass", "pass")
    assert "player_0 equips jab in basic slot 2." in game.log(2)
    assert "others_equipped:jab" in game.sees(2)


def test_a_wonder_taken_back_in_preparation_does_not_show():
    game = table().equip(0, "jab").give(0, "smash").give(1, "jab")
    game.players[0].slots[0].wonder = 0
    game.run(Op.PREPARATION)
    before = game.sees(2)
    assert game.play("equip:smash", "slot:basic_1").players[0].wonders == 1
    assert game.sees(2) == before
