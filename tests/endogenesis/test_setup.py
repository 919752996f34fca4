import pytest

import meeplegym as mg
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.state import MONSTER_FIGHTERS, Op
from meeplegym.envs.endogenesis.tables import CHAOS, chaos_rows
from meeplegym.envs.kit import Scenario

from endogenesis.table import Table, dealt


@pytest.mark.rule("EN-001", "EN-002")
def test_modes_and_player_counts():
    for mode, default, counts in (
        ("standard", 3, (2, 3, 4, 5)),
        ("tactical", 4, (2, 3, 4, 5)),
        ("chaos_royale", 1, (1, 2)),
    ):
        assert len(mg.make("endogenesis", mode=mode).possible_agents) == default
        for players in range(7):
            if players in counts:
                game = dealt(mode=mode, players=players)
                assert (game.content.seats, game.seat) == (players, 0)
            else:
                with pytest.raises(InputError, match=", ".join(map(str, counts))):
                    mg.make("endogenesis", mode=mode, players=players)


def test_difficulty_belongs_to_chaos_royale():
    with pytest.raises(InputError, match="chaos_royale"):
        mg.make("endogenesis", difficulty="hard")


@pytest.mark.rule("EN-003", "EN-004")
def test_decks_are_shuffled_and_the_chaos_deck_is_layered():
    games = [Scenario("endogenesis", seed=seed) for seed in range(12)]
    for deck in ("deck", "wonder_deck", "chaos_deck"):
        assert len({bytes(getattr(game.state, deck)) for game in games}) == len(games)
    rows, tops, sixths = chaos_rows(games[0].pack), set(), set()
    for game in games:
        tops |= {rows[card].id for card in list(game.state.chaos_deck)[-5:]}
        sixths.add(rows[list(game.state.chaos_deck)[-6]].id)
    ordinary = {row.id for row in rows if getattr(row, "legendary", None) is False}
    early = ordinary | {"crystal_rush", "age_of_wisdom"}
    assert tops <= early and tops - ordinary
    assert sixths - early and sixths & early


@pytest.mark.rule("EN-005", "EN-006", "EN-007")
def test_four_basic_actives_each_and_the_rest_on_top():
    game = Scenario("endogenesis")
    state, cards = game.state, game.content.cards
    for seat in range(3):
        player = state.players[seat]
        assert (state.health[seat], state.max_health[seat], player.shards) == (3, 3, 3)
        assert [cards[card].basic_active for card in player.hand] == [True] * 4
    assert state.passed_over > 0 and len(state.deck) == 90 - 12
    assert not any(cards[card].basic_active for card in list(state.deck)[-state.passed_over :])


@pytest.mark.rule("EN-008")
def test_keep_two_then_four_from_the_top():
    game = Scenario("endogenesis")
    deck, kept = list(game.state.deck), list(game.state.players[0].hand)
    for _ in range(2):
        name = min(game.legal)
        kept.remove(game.setup.action_names.index(name) - game.content.action_starts[Act.CARD])
        game.play(name)
    while game.question == Op.SET_ASIDE:
        game.play(min(game.legal))
    assert list(game.state.players[0].hand) == sorted(kept + deck[-4:])
    assert [len(game.state.players[seat].hand) for seat in range(3)] == [6] * 3
    assert len(game.state.deck) == 90 - 18 and not game.state.discards


@pytest.mark.rule("EN-009", "EN-010", "EN-011")
def test_customising_in_seat_order_then_a_full_reveal():
    game = Table(monster="dummy", chaos=("crystal_rush", "prey"))
    game.give(0, "jab").players[0].shards = 1
    game.give(1, "jab").give(2, "jab")
    with game.only() as state:
        state.alive &= ~MONSTER_FIGHTERS
        state.round, state.unbuilt = 0, 0b111
        state.then(Op.NEXT_BUILDER)
    game.play("upgrade:basic_1", "equip:jab", "slot:basic_1")
    assert game.seat == 1
    assert game.play("pass").seat == 2
    game.play("pass")
    assert (game.monster_in(), game.monster_health, game.shards) == ("prey", 5, [1, 1, 1])
    assert (game.question, game.seat, game.state.round) == (Op.TURN, 0, 1)
    assert game.hit().monster_health == 3
    assert "crystal_rush" in [CHAOS.labels(game.pack)[c] for c in game.state.chaos_discards]


@pytest.mark.rule("EN-011")
@pytest.mark.parametrize("mode", ["standard", "tactical"])
def test_nothing_lingers_from_the_reveal_before_the_first_turn(mode):
    game = Table(chaos=["pouncer"], mode=mode).equip(0, "block").give(0, "cell")
    with game.only() as state:
        state.alive &= ~MONSTER_FIGHTERS
        state.round = 1 if mode == "tactical" else 0
        state.then(Op.PREPARATION if mode == "tactical" else Op.NEXT_BUILDER)
    game.play("use:basic_1")
    assert "player_0 discards cell for energy, and has 9." in game.log()
    assert (game.question, game.seat, game.health[0]) == (Op.TURN, 0, 10)
    assert (game.state.turn.energy[0], game.state.turn.exhausted[0]) == (0, 0)


@pytest.mark.rule("EN-143")
def test_handicaps_change_what_each_seat_starts_with():
    handicap = {"health": "-9 2", "shards": "-9 0 1", "cards": "-9 1"}
    state = dealt(patch={f"settings.handicap.{name}": by for name, by in handicap.items()}).state
    players = list(state.players)[:3]
    assert list(state.health)[:3] == list(state.max_health)[:3] == [1, 5, 3]
    assert [(player.shards, len(player.hand)) for player in players] == [(0, 2), (3, 7), (4, 6)]
