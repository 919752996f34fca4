"""Final scoring, and who knows what."""

import pytest

from meeplegym.envs.andromedas_edge.names import TRACKS, Track
from meeplegym.envs.andromedas_edge.rules.event_cards import look_at_events
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.andromedas_edge.tables import FACTIONS, TOKENS
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.records import NONE
from meeplegym.envs.kit import Scenario

from andromedas_edge.table import FOE, GAME, ME, Table, dealt


@pytest.mark.rule("AE-101", "AE-102")
def test_everyone_has_one_turn_after_the_terminus():
    t = Table(players=3)
    t.me.vp, t.state.event_due = 49, True
    t.do("vp").run(Op.END_TURN)
    while t.seat != NONE:
        t.play("pass" if "pass" in t.legal else max(t.legal))
    turns = [line for line in t.log() if line.startswith("Turn ")]
    assert turns == ["Turn 2: player_1.", "Turn 3: player_2.", "Turn 4: player_0."]
    assert t.end_reason == "terminus" and not t.state.events_resolved


@pytest.mark.rule("AE-102")
def test_the_turn_limit():
    t = Table()
    t.state.turn = 2 * 150 - 2
    assert t.run(Op.NEXT_TURN).end_reason is None
    assert t.run(Op.NEXT_TURN).end_reason == "turn_limit"


@pytest.mark.rule("AE-103", "AE-105", "AE-205")
def test_the_final_scoring_example():
    t = Table()
    t.me.vp, t.me.leaders = 62, 2
    for track, vp in zip(Track, (9, 20, 10, 12, 8), strict=True):
        t.reach(track, vp)
    t.developed("a3"), t.developed("b5"), t.developed("e1", ME, "commerce_planet_2")
    for name in ("casino", "forum", "ion_well", "colonial_office"):
        t.module(name, damaged=True)
    t.module("factory_charter"), t.module("commerce_museum")
    for name in ("toll_gate", "pawn_shop", "fuel_depot", "news_wire"):
        t.module(name)
    (
        t.do("vault(1)"),
        t.give(energy=4, ice=3),
        t.hand("barter", "ambush", "wormhole"),
        t.moons("two_vp"),
    )
    t.me.tokens = bit(t.row(TOKENS, "wonder"))
    assert t.score() == 165


@pytest.mark.rule("AE-104")
@pytest.mark.parametrize(
    ("vp", "modules", "ice", "rewards"),
    [(11, 0, 0, [1, -1]), (10, 2, 0, [1, -1]), (10, 1, 0, [-1, 1]), (10, 1, 1, [1, 1])],
)
def test_ties(vp, modules, ice, rewards):
    t = Table()
    t.module("library", FOE), t.give(FOE, ice=1), t.give(ice=ice)
    for name in ("toll_gate", "pawn_shop")[:modules]:
        t.module(name)
    t.me.vp, t.state.last_turn = vp, t.state.turn
    assert t.run(Op.NEXT_TURN).rewards == rewards


@pytest.mark.rule("AE-106")
def test_destiny_cards():
    game = dealt(genesis="destiny")
    assert [len(player.destinies) for player in game.state.players] == [1, 1, 1, 0, 0]
    t = Table()
    before = t.score()
    t.me.destinies.push(Track.SCIENCE * TRACKS + Track.COMMERCE)
    assert t.score() == before + 15
    t.reach(Track.SCIENCE, 6, FOE)
    assert t.score() == before + 5


@pytest.mark.rule("AE-217", "AE-218")
def test_a_hand_and_discovery_tokens_are_their_owners_secret():
    def views(card, token):
        t = Table(genesis="exotech")
        t.hand(card, seat=FOE)
        t.foe.tokens = bit(t.row(TOKENS, token))
        return [(t.sees(seat), t.position.render(seat)) for seat in (ME, FOE)]

    first, second, exotech = (
        views("barter", "omen"),
        views("ambush", "wonder"),
        views("fold_drive", "omen"),
    )
    assert first[ME] == second[ME] and first[FOE] != second[FOE]
    assert "hand: 0 tactics, 1 exotech" in exotech[ME][1]


@pytest.mark.rule("AE-218")
def test_factions_are_secret_until_all_have_chosen():
    game = Scenario(GAME)
    chooser, choice = game.seat, min(game.legal)
    game.play(choice)
    name = game.pack[FACTIONS][game.state.players[chooser].faction].name
    assert name not in game.position.render(game.seat) + "".join(game.log(game.seat))
    assert len({game.position.resampled(n).state.players[chooser].faction for n in range(8)}) > 1


@pytest.mark.rule("AE-218", "AE-219", "AE-223")
def test_only_seen_cards_survive_resampling():
    game = dealt(players=1)
    with game.only():
        look_at_events(game.state, ME, Op.ORDER_EVENTS, 2)
    worlds = [game.position.resampled(seed).state for seed in range(8)]
    assert len({tuple(e.card for e in w.event_deck)[-2:] for w in worlds}) == 1
    assert len({w.event_deck[0].card for w in worlds}) > 1
    assert len({tuple(w.players[FOE].hand) for w in worlds}) > 1
    assert len({w.tactics_deck.top for w in worlds}) > 1
    assert not any(name.startswith("hand:") for name in game.sees(FOE))
