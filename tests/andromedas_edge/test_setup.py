"""Components, the map, set-up and the options."""

from collections import Counter

import pytest

import meeplegym as mg
from meeplegym.envs.andromedas_edge.board import (
    CENTRE,
    COORDINATES,
    HALF_SPACES,
    LEFT,
    NEBULAE,
    RIGHT,
    TILE_SPACES,
    neighbours,
)
from meeplegym.envs.andromedas_edge.names import (
    BAY,
    NEBULA_MOONS,
    SUPPLY,
    EventDeck,
    Expansion,
    Kind,
    Resource,
    Timing,
)
from meeplegym.envs.andromedas_edge.options import GENESIS_MODULES
from meeplegym.envs.andromedas_edge.rules.movement import within
from meeplegym.envs.andromedas_edge.rules.scoring import final_score
from meeplegym.envs.andromedas_edge.tables import (
    DEVELOPMENTS,
    EVENTS,
    FACTIONS,
    MODULES,
    MOONS,
    TACTICS,
    TOKENS,
    UPGRADES,
)
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.kit import Scenario

from andromedas_edge.table import GAME, Table, dealt, labels, place


@pytest.mark.rule("AE-001", "AE-002")
def test_ships_have_their_values_and_prices():
    t = Table()
    assert [(h.range, h.weapons, h.shields) for h in t.me.hulls][:4] == [
        (1, 1, 0),
        (2, 2, 0),
        (2, 2, 0),
        (1, 3, 1),
    ]
    assert (t.me.at[BAY] | t.me.at[SUPPLY]).bit_count() == 6 + 3
    t.give(titanium=1, ice=2)
    assert t.do("build").legal == {"build:transport", "build:heavy_cruiser"}
    t.play("build:heavy_cruiser")
    assert t.where("heavy_cruiser") == "bay" and t.stock() == {}


@pytest.mark.rule("AE-005", "AE-006")
def test_the_map():
    assert TILE_SPACES.bit_count() == 23
    assert [COORDINATES[s] for s in (LEFT, CENTRE, RIGHT)] == [(0, 3), (1, 3), (2, 3)]
    assert [COORDINATES[s] for s in HALF_SPACES] == [(-1, 2), (4, 2), (-2, 4), (3, 4)]
    assert labels(neighbours(False)[place("a2")]) == {
        "nebula_2",
        "nebula_3",
        "a1",
        "a3",
        "b2",
        "b3",
    }


@pytest.mark.rule("AE-007")
def test_range_crosses_empty_spaces_but_not_barred_regions():
    t = Table()
    assert "c3" in labels(within(t.state, t.content, bit(place("c1")), 2))
    assert "c2" not in labels(t.state.open)
    t = Table(genesis="quasars")
    assert "c3" not in labels(within(t.state, t.content, bit(place("c1")), 2))
    assert "c3" in labels(within(t.state, t.content, bit(LEFT), 1))


@pytest.mark.rule("AE-008")
def test_scores_stop_at_zero_and_empty_decks_give_nothing():
    t = Table(players=3)
    t.state.tactics_deck.clear()
    t.do("lose_vp(15); cards(2)")
    assert t.me.vp == 0 and not t.me.hand
    t.state.active = 2
    assert t.do("everyone(anything)").seat == 2
    assert t.play("resource:ice").seat == 0


@pytest.mark.rule("AE-010", "AE-011", "AE-018")
@pytest.mark.parametrize(("players", "planets"), [(2, 4), (3, 6), (4, 8), (5, 10)])
def test_starting_tiles_and_moons(players, planets):
    game = dealt(players=players, genesis="none")
    state = game.state
    assert state.kinds[Kind.PLANET].bit_count() == planets
    assert state.planet_stack.bit_count() == 15 - planets
    assert list(each(state.open & ~NEBULAE)) == list(each(TILE_SPACES))[: planets + 6]
    for region in each(state.kinds[Kind.PLANET] | NEBULAE):
        space = state.regions[region]
        supply = (
            game.content.planets[space.tile].track if space.kind == Kind.PLANET else NEBULA_MOONS
        )
        assert game.pack[MOONS][space.moon].found[supply]
        assert space.covered == (2 if space.kind == Kind.PLANET else 0)
    assert all(p.set_aside.bit_count() == 5 for p in list(state.players)[:players])


@pytest.mark.rule("AE-012", "AE-013", "AE-014")
def test_raiders_decks_and_tokens():
    game = dealt(genesis="none")
    state = game.state
    assert [0 <= f.place < 6 for f in state.figures] == [True] * 2 + [False] * 6
    assert [r.card == NONE for r in state.raiders] == [False] + [True] * 4
    assert game.content.terminus == 50
    assert {game.pack[EVENTS][e.card].deck for e in state.event_deck} == {EventDeck.DAWN}
    assert all(game.content.modules[m].row == row for row in range(4) for m in state.market[row])
    assert [pile.bit_count() for pile in state.token_piles] == [5, 5, 5, 6]
    assert NONE not in state.supremacy_spaces and state.boxed_supremacy.bit_count() == 5


@pytest.mark.rule("AE-015", "AE-016", "AE-017")
def test_players_start():
    game = Scenario(GAME, genesis="none")
    assert len(game.legal) == 3
    game = dealt(genesis="none", factions=["allied_tribes"])
    me = game.state.players[0]
    assert list(me.stock) == [3, 1, 1, 1, 0] and len(me.hand) == 3
    assert list(me.tracks) == [0, 1, 0, 0, 1] and me.at[BAY] == 0b111
    assert has(me.set_aside, game.row(UPGRADES, "tribal_fighter"))
    counts = Counter((r.kind, r.leaders[0]) for r in game.state.regions if r.leaders[0])
    assert counts == {(Kind.BASE, 1): 6, (Kind.NEBULA, 2): 1} and me.leaders == 1
    assert [game.state.players[(game.state.first + n) % 3].vp for n in range(3)] == [1, 2, 3]
    assert {Scenario(GAME, seed, genesis="none").state.first for seed in range(12)} == {0, 1, 2}


@pytest.mark.rule("AE-018")
def test_five_players_are_dealt_two_base_factions_each():
    assert len(Scenario(GAME, players=5, genesis="none").legal) == 2


@pytest.mark.rule(
    "AE-009",
    "AE-206",
    "AE-207",
    "AE-208",
    "AE-209",
    "AE-210",
    "AE-211",
    "AE-212",
    "AE-214",
    "AE-215",
    "AE-216",
)
def test_component_counts():
    pack = Scenario(GAME).pack
    assert Counter(m.row for m in pack[MODULES] if not m.core) == dict.fromkeys(range(4), 27)
    assert [sum(m.found[n] for m in pack[MOONS]) for n in range(6)] == [9, 9, 9, 9, 9, 6]
    assert [sum(c.copies for c in pack[TACTICS] if c.exotech == x) for x in (False, True)] == [
        80,
        24,
    ]
    assert sum(c.copies for c in pack[TACTICS] if c.timing == Timing.DIPLOMACY) == 14
    assert Counter(e.deck for e in pack[EVENTS]) == dict.fromkeys(EventDeck, 10)
    assert Counter(t.supremacy for t in pack[TOKENS]) == {False: 21, True: 8}
    assert Counter(u.neutral for u in pack[UPGRADES]) == {True: 16, False: 15}
    assert Counter(f.expansion for f in pack[FACTIONS]) == {
        Expansion.BASE: 12,
        Expansion.NEW_FACTIONS: 3,
    }
    for expansion in (Expansion.BASE, Expansion.NEW_DEVELOPMENTS):
        assert sum(d.copies for d in pack[DEVELOPMENTS] if d.expansion == expansion) == 15


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 6}, "less than or equal to 5"),
        ({"genesis": "frogs"}, "unknown module 'frogs'"),
        ({"genesis": ["none", "exotech"]}, "none cannot be listed"),
        ({"genesis": ["all", "quasars"]}, "corrupted_stars and quasars"),
        ({"genesis": ["shrines", "cosmic_debris", "nethervoid"]}, "central space"),
        ({"genesis": "swamp_lurker"}, "variant of cosmic_swamp"),
        ({"genesis": "persistence_of_memory", "events": "dawn"}, "replaces the dawn deck"),
        ({"unity": "evolved"}, "needs players=1"),
        ({"factions": "martians"}, "unknown faction"),
        ({"factions": ["space_pirates"] * 2}, "different ids"),
        ({"raiders": ["hive", "chupa_vampra"]}, "class A"),
        ({"genesis": ["all", "swamp_lurker"], "raiders": "perilon_rifler"}, "Cosmic Frog"),
        ({"terminus": 55}, "50, 60 or 70"),
    ],
)
def test_bad_options_say_why(options, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.make(GAME, **options)


@pytest.mark.rule("AE-213")
def test_a_new_faction_needs_only_a_row():
    row = {
        "id": "bankers",
        "name": "Bankers",
        "start": "credits(4)",
        "ability": "on(turn_start, vp(hand + 2))",
        "scoring": "score(7)",
    }
    game = dealt(players=1, factions="bankers", rows={"factions": [row]})
    assert game.state.players[0].stock[Resource.CREDIT] == 4 and game.state.players[0].vp == 3
    assert final_score(game.state, game.content, 0) == 3 + (5 * 4 + 3) + 2 + 7


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ({"tactics.barter.effect": ""}, "effect"),
        ({"modules.treasury.removed": True}, "core module cannot be removed"),
        ({"modules.library.row": "supremacy"}, "no supremacy row"),
        ({"raiders.the_cube.power": "freeze"}, "predictable"),
    ],
)
def test_unplayable_packs_are_refused(patch, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.make(GAME, patch=patch)


def test_scripts_that_set_each_other_off_still_end():
    patch = {
        "factions.allied_tribes.ability": "on(repair, repair(20)); on(turn_start, repair)",
        "modules.treasury.effect": "everyone(everyone([activate, cards(20), energy(20)]))",
        "settings.turn_limit": 5,
    }
    games = mg.simulate(
        GAME,
        agents="random",
        games=10,
        threads=1,
        engine="checked",
        factions="allied_tribes",
        patch=patch,
    )
    assert games.metrics["rounds"].max() <= 5 and games.metrics["score"][:, 0].min() > 50


@pytest.mark.parametrize("genesis", ["none", *GENESIS_MODULES, "all"])
def test_each_module_keeps_the_invariants_at_each_player_count(genesis):
    for players in range(1, 6):
        games = mg.simulate(
            GAME,
            agents="random",
            games=3,
            threads=1,
            engine="checked",
            players=players,
            genesis=genesis,
        )
        assert set(games.end_reasons) == {"terminus"}
