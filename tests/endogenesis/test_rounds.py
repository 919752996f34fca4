import pytest

from meeplegym.envs.endogenesis.state import Op

from endogenesis.table import MONSTER, Table


@pytest.mark.rule("EN-012", "EN-013", "EN-017")
def test_the_order_of_a_round():
    game = Table("biter").turn()
    game.players[1].prisms = 1
    game.give(0, "jab")
    for seat in range(3):
        assert (game.seat, game.health, game.hand_sizes) == (seat, [10] * 3, [1, 0, 0])
        game.play("pass")
    assert (game.health, game.state.round) == ([8] * 3, 2)
    assert (game.question, game.seat, game.hand_sizes) == (Op.DISCARD, 0, [4, 0, 0])
    game.play("card:jab")
    assert (game.question, game.seat, game.hand_sizes) == (Op.DISCARD, 2, [3, 2, 3])
    game.play(min(game.legal))
    assert (game.question, game.seat, game.hand_sizes) == (Op.TURN, 0, [3, 2, 2])


@pytest.mark.rule("EN-014", "EN-121")
def test_discards_are_reshuffled_once_a_turn():
    game = Table().equip(0, "study", "study").give(0, "jab")
    game.state.deck.clear()
    game.state.discards.push(game.card("smash"))
    game.turn().play("use:basic_1")
    assert game.hand(0) == ["jab", "smash"]
    game.play("energy:jab", "use:basic_2")
    assert game.hand(0) == ["smash"]
    assert game.play("pass", "skip").hand(1) == ["jab"]


@pytest.mark.rule("EN-121")
def test_hands_and_energy_are_capped():
    game = Table().equip(0, "study", "study", "gather").give(0, *["cell"] * 4)
    game.wonders(0, "bolt", "yoyo", "edge", "sap", "ward", "ward_2").turn()
    game.play(*["energy:cell"] * 4, "use:basic_1", "use:basic_2", "use:basic_3")
    assert (game.state.turn.energy[0], game.hand_sizes[0]) == (30, 20)
    assert (game.question, game.players[0].wonders.bit_count()) == (Op.TURN, 6)


@pytest.mark.rule("EN-015")
def test_every_kind_of_action_is_offered():
    game = Table().equip(0, "jab", "jab", "jab", "big").wonders(0, "bolt")
    game.give(0, "smash", "glyph_of_ascension")
    game.players[0].shards, game.players[1].prisms = 2, 1
    kinds = {name.partition(":")[0] for name in game.turn().legal}
    assert kinds == {
        *("equip", "upgrade", "upgrade_health", "energy", "use", "wonder", "class", "skip", "pass")
    }


@pytest.mark.rule("EN-016", "EN-032")
def test_the_end_of_a_turn():
    game = Table().equip(0, "jab").equip(1, "block").wonders(0, "bolt")
    game.give(0, *["jab"] * 5, *["smash"] * 5).give(1, *["cell"] * 9, "dear").turn()
    game.play("energy:jab").hit(1, "opponent:1").play("use:basic_1", "energy:cell", "pass")
    assert list(game.state.turn.energy)[:2] == [2, 7]
    game.play("pass", "card:jab", "card:jab")
    assert (game.seat, game.hand_sizes) == (1, [7, 9, 0])
    assert not any(game.state.turn.energy) and not any(game.state.turn.exhausted)


@pytest.mark.rule("EN-017")
def test_players_react_to_the_monster_and_then_refresh():
    game = Table("biter").equip(1, "block").give(1, "cell").monster_turn()
    game.play("use:basic_1")
    assert game.health == [8, 10, 8]
    assert not any(game.state.turn.energy) and not any(game.state.turn.exhausted)


@pytest.mark.rule("EN-018")
def test_end_of_turn_abilities_come_before_the_hand_limit():
    game = Table().distort("toll").give(0, *["jab"] * 6, "smash").turn().play("pass")
    assert (game.question, game.seat, game.hand_sizes[0]) == (Op.DISCARD, 0, 8)


@pytest.mark.rule("EN-018")
def test_a_monster_revealed_in_the_monsters_turn_does_not_act():
    game = Table("biter", chaos=["biter"]).equip(0, "riposte")
    game.state.health[MONSTER] = 3
    game.monster_turn().play("use:basic_1")
    assert (game.monster_health, game.health, game.state.round) == (50, [8] * 3, 2)


@pytest.mark.rule("EN-086", "EN-087")
def test_skipping():
    game = Table().give(0, "jab", "cell").equip(1, "jab").wonders(2, "bolt").turn()
    game.play("energy:cell", "equip:jab", "slot:basic_1", "skip")
    assert (game.seat, game.hand_sizes) == (1, [1, 0, 0])
    game.give(1, "cell").give(2, "cell")
    assert "skip" not in game.hit().legal
    assert "skip" not in game.play("pass", "wonder:bolt", "monster:1").legal
    game = Table().give(0, *["jab"] * 6, "smash").turn().play("skip")
    assert (game.question, game.seat) == (Op.DISCARD, 0)


@pytest.mark.rule("EN-120")
def test_limits_within_a_turn():
    game = Table().give(0, "jab", "smash", "wave").turn()
    game.play("equip:jab", "slot:basic_1", "equip:smash", "slot:basic_1", "equip:jab")
    assert game.offered("slot") == {"basic_2", "basic_3"}
    game = Table().equip(0, "again").turn()
    for _ in range(60):
        assert game.seat == 0
        game.play("use:basic_1")
    assert game.seat == 1


@pytest.mark.rule("EN-120", "EN-134")
def test_triggers_work_once_a_turn():
    game = Table("prey", chaos=["prey"] * 3).distort("toll").equip(0, "smash", "smash")
    game.give(0, "cell").turn()
    assert game.state.turn.energy[0] == 1
    assert game.hit(1).hit(2).shards[0] == 2 + 1 + 2
    game = Table().equip(0, "jab", "again").wonders(0, "sap").give(0, "cell")
    game.state.health[0] = 5
    game.turn().play("wonder:sap", "slot:basic_1").hit(1).play("use:basic_2", "slot:basic_1")
    assert (game.hit(1).monster_health, game.health[0]) == (48, 6)


@pytest.mark.rule("EN-143")
@pytest.mark.parametrize(("rotates", "firsts"), [("no", [0, 0, 0]), ("yes", [1, 2, 0])])
def test_the_first_player_can_rotate(rotates, firsts):
    game = Table(patch={"settings.rotate_first_player": rotates})
    for first in firsts:
        assert game.turn(4).play_while(lambda game: game.question != Op.TURN).seat == first


def test_a_turn_is_idle_only_if_its_first_act_ends_it():
    game = Table().give(0, "jab", "jab").give(1, "jab").turn()
    game.play("energy:jab", "energy:jab", "pass", "skip")
    turns = [(tally.active_turns, tally.idle_turns) for tally in game.state.tallies]
    assert turns[:3] == [(1, 0), (0, 1), (0, 0)]
