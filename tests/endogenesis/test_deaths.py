import pytest

from meeplegym.envs.endogenesis.rules.endings import score
from meeplegym.envs.endogenesis.state import Op

from endogenesis.table import MONSTER, Table


def after_kill(monster="prey", chaos=("dummy",), **options):
    return Table(monster, chaos, **options).equip(0, "smash", "smash", "jab").turn().hit()


@pytest.mark.rule("EN-060")
def test_the_killing_blow_takes_the_reward():
    game = Table("prey").equip(0, "jab").equip(1, "smash").turn().hit().hit()
    assert (game.shards, game.hand_sizes, game.players[1].prisms) == ([0, 2, 0], [0, 1, 0], 0)
    game = after_kill("legend")
    assert (game.shards[0], game.players[0].prisms) == (3, 1)


@pytest.mark.rule("EN-061", "EN-062", "EN-063")
def test_death_cry_reveal_and_initiative():
    game = after_kill("bomb", ["age_of_wisdom", "fury", "pouncer", "dummy"])
    assert (game.monster_in(), game.monster_health) == ("pouncer", 5)
    assert (game.hand_sizes, game.state.distortion) == ([2] * 3, game.chaos("fury"))
    assert (game.health, len(game.state.chaos_deck)) == ([10 - 2 - 1] * 3, 1)


@pytest.mark.rule("EN-064", "EN-065")
def test_mercy():
    game = after_kill(chaos=["shy", "prey", "dummy"])
    assert (game.monster_in(), game.health) == ("prey", [10] * 3)
    assert list(game.state.chaos_deck) == [game.chaos("shy"), game.chaos("dummy")]
    game = after_kill(chaos=["shy", "crystal_rush"])
    assert (game.monster_in(), game.health, game.shards[1]) == ("shy", [9] * 3, 1)


@pytest.mark.rule("EN-065")
def test_a_new_monster_is_ready_and_unmarked():
    game = Table("thorny", ["shell"]).equip(0, "brand", "daze", "smash", "big").turn()
    game.give(0, "cell").hit(1).hit(2).hit(3)
    assert (game.monster_in(), game.state.turn.marked, game.state.turn.stunned) == ("shell", 0, 0)
    assert game.play("use:ultimate", "monster:1").monster_health == 18


@pytest.mark.rule("EN-066")
def test_distortions_events_and_the_chaos_reshuffle():
    game = after_kill(chaos=["toll", "fury", "prey"])
    assert game.state.distortion == game.chaos("fury")
    assert set(game.state.chaos_discards) == {game.chaos("prey"), game.chaos("toll")}
    assert game.hit(2).monster_in() == "prey"
    game = after_kill(chaos=["thin_veil", "dummy"])
    assert game.until(Op.TURN, 2).state.distortion == game.chaos("thin_veil")
    assert game.play("pass").state.distortion < 0
    game = Table("prey", ["loss", "dummy"]).equip(1, "smash")
    game.give(0, "jab", "cell").give(2, "jab", "cell").turn(1).hit()
    assert (game.seat, game.play("card:jab").seat) == (0, 2)


@pytest.mark.rule("EN-132", "EN-136")
def test_the_later_chaos_cards():
    game = after_kill(chaos=["apex_season", "prey", "prey"])
    assert game.monster_health > 5
    game.state.health[MONSTER] = 1
    assert game.hit(2).shards[0] > 4 and game.monster_health == 5
    game = after_kill(chaos=["blood_bounty", "dummy"])
    game.state.health[1] = 1
    assert (game.hit(2, "opponent:1").shards[0], game.state.pot) == (2 + 1 + 3, 0)
    game = Table().distort("withering").equip(0, "mend")
    game.state.health[0] = 1
    assert game.turn().play("use:basic_1").health[0] == 1
    game = Table("legend", ["great_upheaval", "dummy"]).equip(0, "smash").give(2, *["jab"] * 7)
    assert game.turn().hit().hand_sizes == [3, 2, 2]


def victim(prisms):
    game = Table().equip(0, "smash", "wave").give(1, "jab", "cell")
    game.state.health[1], game.players[1].prisms = 5, prisms
    return game.turn().hit(1, "opponent:1")


@pytest.mark.rule("EN-070", "EN-071")
def test_death_without_a_prism():
    game = victim(0)
    assert (game.question, game.seat, game.shards) == (Op.DISCARD, 1, [1, 0, 0])
    assert (game.play("card:jab").hand(1), game.health[1]) == (["cell"], 0)
    assert (game.play("pass").seat, game.health[1]) == (1, 10)


@pytest.mark.rule("EN-072", "EN-073", "EN-074")
@pytest.mark.parametrize("prisms", [1, 2])
def test_death_with_prisms(prisms):
    game = victim(prisms)
    if prisms == 2:
        game.play("card:jab")
    assert (game.seat, game.hand_sizes[1]) == (0, 3 - prisms)
    game.give(1, *["jab"] * 8)
    assert game.play("pass").seat == 2
    game.until(Op.TURN, 0)
    assert (game.health[1], game.hand_sizes[1]) == (0, 3 - prisms + 8 + 2)
    assert (game.play("pass").seat, game.health[1]) == (1, 10)


@pytest.mark.rule("EN-074")
def test_the_dead_are_out_of_reach_but_still_gain():
    game = victim(1).equip(0, "smash", "wave", "smash").equip(1, "parry").monster("prey")
    game.stack_chaos("gentle_rain", "crystal_rush", "age_of_wisdom", "dummy")
    game.refresh()
    assert game.play("use:basic_2", "use:basic_3").legal == {"opponent:2", "monster:1"}
    game.play("monster:1")
    assert (game.health[1], game.shards[1], game.hand_sizes[1]) == (0, 1, 4)
    game = Table().equip(0, "burn_out", "jab").turn().play("use:basic_1")
    assert (game.seat, game.health[0]) == (1, 0)


def prism_race(prisms, shards=(0, 0, 0), max_health=(10, 10, 10)):
    game = Table("legend").equip(0, "smash")
    for seat in range(3):
        game.players[seat].prisms, game.players[seat].shards = prisms[seat], shards[seat]
        game.state.max_health[seat] = max_health[seat]
    return game.turn().hit()


@pytest.mark.rule("EN-090", "EN-091", "EN-094")
def test_the_two_endings():
    game = prism_race((2, 1, 1), shards=(0, 50, 0))
    assert (game.end_reason, game.rewards) == ("prisms", [1, -1, -1])
    assert prism_race((1, 1, 1)).end_reason is None
    game = prism_race((1, 2, 1), shards=(0, 4, 50))
    assert (game.end_reason, game.rewards) == ("score", [-1, 1, -1])
    assert prism_race((1, 2, 0), shards=(0, 2, 0)).rewards == [1, -1, -1]
    assert prism_race((1, 2, 0), (0, 1, 0), (10, 11, 10)).rewards == [-1, 1, -1]
    assert prism_race((1, 2, 0), shards=(0, 3, 0)).rewards == [1, 1, -1]


@pytest.mark.rule("EN-092", "EN-093", "EN-094")
def test_the_scoring_example():
    game = Table()
    game.state.max_health[0] = 12
    for slot, shards in enumerate((4, 4, 3, 2)):
        game.players[0].slots[slot].shards = shards
    assert score(game.state, game.content, 0) == 27
    game.players[0].shards = 2
    assert score(game.state, game.content, 0) == 29


@pytest.mark.rule("EN-122")
def test_round_limits():
    game = Table()
    game.state.round = 39
    assert game.monster_turn().end_reason is None
    game.players[0].shards, game.players[2].shards = 30, 1
    game.players[1].prisms = game.players[2].prisms = 1
    assert (game.monster_turn().end_reason, game.rewards) == ("round_limit", [-1, -1, 1])
    game = Table(mode="chaos_royale")
    game.state.round = 59
    assert game.monster_turn().end_reason is None
    assert (game.monster_turn().end_reason, game.rewards) == ("round_limit", [-1])


@pytest.mark.rule("EN-067")
def test_recovering_exhausting_and_the_pot():
    game = Table("shell").equip(0, "gather", "rob", "smash").give(0, "cell", "tonic", "jab", "dear")
    game.turn().play("energy:cell", "energy:jab", "energy:dear", "use:basic_1")
    assert game.legal == {"card:jab", "card:dear"}
    game = Table("gorgon_queen").equip(0, "jab", "smash", "wave").turn().hit()
    assert (game.seat, game.legal) == (0, {"slot:basic_2", "slot:basic_3"})
    game = after_kill(chaos=["blood_bounty", "fury", "dummy"])
    game.state.health[1] = 1
    assert game.hit(2, "opponent:1").shards[0] == 2 + 1 + 3


@pytest.mark.rule("EN-066")
def test_the_chaos_discards_are_reshuffled_once_a_turn():
    game = after_kill(chaos=[]).hit(2)
    assert game.monster_in() is None
    assert (game.play("pass").seat, game.monster_in()) == (1, "prey")
