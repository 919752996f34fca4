import pytest

from meeplegym.envs.endogenesis.state import Op

from endogenesis.table import MONSTER, Table, dealt


def table(monster="dummy", chaos=("dummy",) * 5, players=1):
    return Table(monster, chaos, mode="chaos_royale", players=players)


@pytest.mark.rule("EN-111", "EN-119")
def test_winning():
    game = table("prey", ["prey", "crystal_rush"], players=2).equip(0, "smash", "smash").turn()
    assert game.hit(1).end_reason is None
    assert (game.hit(2).end_reason, game.rewards, game.shards[1]) == ("chaos_cleared", [1, 1], 1)
    game = table("final", []).equip(0, "smash").turn().hit()
    assert (game.end_reason, game.rewards) == ("all_dead", [-1])


@pytest.mark.rule("EN-112", "EN-118")
def test_legendaries_open_slots():
    game = table("prey", ["legend", "legend", "legend", "dummy", "dummy", "shell", "dummy"])
    game.equip(0, "smash", "smash", "smash", "big").turn()
    game.players[0].slots[3].shards = 1

    def monsters():
        return [game.monster_in(slot) for slot in range(3)]

    assert game.hit(1) and monsters() == ["legend", None, None]
    assert game.hit(2) and monsters() == ["legend", "legend", None]
    assert game.hit(3) and monsters() == ["dummy", "legend", "dummy"]
    game.play("use:ultimate", "monster:2")
    assert monsters() == ["dummy", "shell", "dummy"] and game.end_reason is None


@pytest.mark.rule("EN-112", "EN-113", "EN-118")
def test_each_monster_takes_its_own_turn():
    game = table("biter").monster("picker", 1).monster("pouncer", 2).equip(0, "parry")
    game.monster_turn()
    attackers = []
    for _ in range(3):
        attackers.append(game.state.battle.user)
        game.play("use:basic_1")
    assert (attackers, game.health) == ([MONSTER, MONSTER + 1, MONSTER + 2], [10 - 1 - 0 - 1])


@pytest.mark.rule("EN-114")
def test_two_cards_and_no_friendly_fire():
    game = table(players=2).equip(0, "wave", "duel")
    game.players[0].prisms = 3
    assert game.turn().offered("use") == {"basic_1"}
    assert (game.play("use:basic_1").health, game.monster_health) == ([10, 10], 48)
    game.until(Op.TURN, 0)
    assert (game.hand_sizes, len(game.state.discards)) == ([2, 2], 0)


@pytest.mark.rule("EN-114", "EN-118")
def test_spending_prisms():
    game = table("shell").monster("pouncer", 1)
    game.players[0].prisms, game.state.health[MONSTER + 1] = 3, 1
    game.stack_chaos("biter")
    assert game.turn().play("prism:1").monster_health == 19
    assert game.play("pass").legal == {"pass", "prism:1", "prism:2"}
    assert game.play("pass").question == Op.PRISM_WINDOW
    game.play("prism:2", "pass")
    assert (game.monster_in(1), game.health, game.players[0].prisms) == ("biter", [10], 1)
    assert game.state.round == 2


@pytest.mark.rule("EN-115")
def test_death_is_permanent():
    game = table("biter", players=2).equip(0, "jab").give(0, "cell")
    game.state.health[0], game.state.health[1], game.players[0].shards = 2, 4, 5
    game.monster_turn()
    assert (game.seat, game.hand_sizes, game.slot(0, 0), game.shards[0]) == (1, [0, 2], None, 0)
    assert not game.state.discards
    assert (game.play("pass").end_reason, game.rewards) == ("all_dead", [-1, -1])


@pytest.mark.rule("EN-115", "EN-118", "EN-119")
def test_running_out_of_cards():
    game = table().give(0, "cell").wonders(0, "bolt")
    game.state.deck.clear()
    game.state.discards.push(game.card("jab"))
    assert game.turn().play("skip").hand(0) == ["cell"]
    assert game.play("energy:cell").end_reason is None
    assert (game.play("pass").end_reason, game.rewards) == ("out_of_cards", [-1])


@pytest.mark.rule("EN-116", "EN-117")
@pytest.mark.parametrize(
    ("difficulty", "hand", "burned"), [("easy", 8, 0), ("normal", 6, 0), ("hard", 4, 4)]
)
def test_difficulty(difficulty, hand, burned):
    state = dealt(mode="chaos_royale", players=2, difficulty=difficulty).state
    assert [len(state.players[seat].hand) for seat in range(2)] == [hand] * 2
    assert len(state.discards) == burned


@pytest.mark.rule("EN-118")
def test_nothing_adds_to_a_prisms_damage():
    game = table().distort("fury").ascend(0, "firebrand")
    game.players[0].prisms = 1
    assert game.turn().play("prism:1").monster_health == 50 - 1


@pytest.mark.rule("EN-086", "EN-087", "EN-118")
@pytest.mark.parametrize(("answer", "may_skip"), [("pass", True), ("use:basic_1", False)])
def test_a_prism_allows_skipping_but_a_reaction_does_not(answer, may_skip):
    game = table("bomb").equip(0, "parry")
    game.players[0].prisms, game.state.health[MONSTER] = 2, 1
    game.turn().play("prism:1", answer)
    assert (game.question, "skip" in game.legal) == (Op.TURN, may_skip)


@pytest.mark.rule("EN-115")
def test_a_dead_players_wonders_leave_the_game():
    game = table("biter", players=2).wonders(0, "orbiting_moon")
    game.state.health[0] = 2
    assert "wonder_discards:orbiting_moon" in game.monster_turn().sees(1)
