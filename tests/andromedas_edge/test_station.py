"""Modules, moons, developments, tracks and upgrades."""

import pytest

from meeplegym.envs.andromedas_edge.names import (
    BAY,
    FIGHTER,
    GONE,
    SCIENCE_VESSEL,
    SUPPLY,
    Keyword,
    Kind,
    Track,
)
from meeplegym.envs.andromedas_edge.rules.developments import development_sites, development_vp
from meeplegym.envs.andromedas_edge.rules.dice import targeting_of
from meeplegym.envs.andromedas_edge.rules.event_cards import lay_tile
from meeplegym.envs.andromedas_edge.rules.hands import hand_limit
from meeplegym.envs.andromedas_edge.rules.movement import put_ship
from meeplegym.envs.andromedas_edge.rules.scoring import script_score
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.andromedas_edge.tables import MODULES, MOONS, PLANETS, TOKENS
from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.records import NONE

from andromedas_edge.table import FOE, ME, Table, place


@pytest.mark.rule("AE-075")
def test_a_gained_module_is_free_and_advances_its_track():
    t = Table()
    t.market(Track.SCIENCE, "solar_vane", "ion_well", "fusion_cell")
    top = t.state.module_decks[Track.SCIENCE].top
    t.do("gain_module(science)").play("module:ion_well")
    assert (t.me.tracks[Track.SCIENCE], t.me.broken) == (1, 1)
    assert list(t.state.market[0]) == [
        t.row(MODULES, "solar_vane"),
        t.row(MODULES, "fusion_cell"),
        top,
    ]


@pytest.mark.rule("AE-077", "AE-078")
def test_inserting_a_module_parts_a_shared_moon():
    t = Table()
    drill = t.module("ore_drill")
    t.state.fittings[drill].shared = t.row(MOONS, "ice")
    t.market(Track.INDUSTRY, "ice_saw")
    assert t.do("gain_module(industry)").play("module:ice_saw").legal == {
        "module:shipwright",
        "module:ore_drill",
    }
    t.play("module:shipwright")
    assert t.state.fittings[drill].shared == NONE and t.stock() == {}
    museum = t.module("industry_museum")
    assert script_score(t.state, t.content, ME, t.content.modules[museum].scoring) == 4
    t.ship("transport", "a1")
    assert "module:industry_museum" not in t.go_home().legal


@pytest.mark.rule("AE-079")
def test_a_fifth_moon_needs_room():
    for active, stock in ((ME, {"ice": 1}), (FOE, {})):
        t = Table()
        t.state.active = active
        t.moons(*["ice"] * 4), t.moon_on("a1", "credit")
        t.do("claim_moon(planet)").play("moon:ice", "abandon")
        assert len(t.me.moons) == 4 and t.stock() == stock


@pytest.mark.rule("AE-080", "AE-084")
def test_abandoning_moons():
    t = Table()
    t.moons("ice_and_vp", "repair")
    assert t.free("moon:ice_and_vp", "abandon", "moon:repair", "abandon").stock() == {"ice": 1}
    assert t.me.vp == 12
    t = Table()
    t.moons("energy_or_titanium", "two_titanium")
    t.do("build").play("build:fighter", "moon:energy_or_titanium")
    assert t.where("fighter") == "bay" and t.stock() == {"titanium": 1} and not t.me.moons


@pytest.mark.rule("AE-081", "AE-082", "AE-084")
def test_input_and_output_slots():
    t = Table()
    (
        t.module("export_house"),
        t.module("moon_estate"),
        t.moons("ice_and_vp", "titanium", "two_ice", "repair"),
    )
    t.ship("transport", "a1"), t.ship("transport", "a3")
    assert not {"module:export_house", "module:moon_estate"} & t.go_home().legal
    assert "module:export_house" not in t.play("moon:repair").legal
    t.play(
        "operations", "moon:titanium", "module:moon_estate", "moon:two_ice", "module:moon_estate"
    )
    t.play("moon:ice_and_vp", "module:export_house")
    assert (
        t.me.vp == 10 + 2 + 2 + 2 + 1 and t.stock() == {} and "module:export_house" not in t.legal
    )
    t.play("module:moon_estate", "transport:a1", "module:export_house")
    assert t.stock() == {"ice": 1, "credit": 2} and t.me.vp == 17


@pytest.mark.rule("AE-083", "AE-084")
def test_a_shared_moon_pays_when_both_neighbours_work():
    t = Table()
    t.module("rubble_sieve"), t.module("ore_drill"), t.moons("credit")
    t.ship("transport", "a1"), t.give(energy=1)
    t.go_home().play("moon:credit", "share", "module:ore_drill")
    assert t.me.vp == 12
    assert t.play("module:ore_drill").stock() == {"energy": 1, "titanium": 1}
    assert t.play("module:rubble_sieve", "resource:ice").stock() == {
        "titanium": 1,
        "ice": 1,
        "credit": 1,
    }


@pytest.mark.rule("AE-085", "AE-086", "AE-088")
def test_developing():
    t = Table()
    t.ship("transport", "a3"), t.give(titanium=2), t.developed("b4", FOE, "civilization_planet_1")
    t.leaders("a3", 1, FOE), t.leaders("nebula_3", 2), t.leaders("a1", 3)
    t.me.leaders = 1
    assert not t.do("develop").me.developments
    t.me.leaders = 2
    t.do("develop")
    assert t.me.vp == 10 + 1 + 2 + 3 + 2 and (t.me.leaders, t.stock(), t.me.places[0]) == (
        0,
        {},
        GONE,
    )
    t.leaders("a2", 9)
    assert development_vp(t.state, t.content, place("a1")) == 10


@pytest.mark.rule("AE-085")
def test_only_a_transport_that_is_not_the_last_ship_develops():
    t = Table()
    t.me.leaders = 1
    t.give(nanocarbon=2), t.ship("fighter", "a1")
    assert not t.do("develop").me.developments
    t.ship("transport", "a1")
    for ship in (1, 2, FIGHTER):
        put_ship(t.me, ship, SUPPLY)
    assert not t.do("develop").me.developments


@pytest.mark.rule("AE-087")
def test_a_development_card_is_used_once():
    t = Table()
    t.me.leaders = 1
    t.ship("transport", "c1"), t.give(titanium=1, ice=1, nanocarbon=1, credit=1)
    assert t.do("develop").me.tracks[Track.SUPREMACY] == 1
    assert t.free("development:obelisk").stock() == {"energy": 4} and t.question is None


@pytest.mark.rule("AE-168", "AE-169", "AE-215")
def test_new_development_cards():
    t = Table(genesis="new_developments")
    t.me.leaders = 2
    t.ship("transport", "a1"), t.give(nanocarbon=2)
    assert len(t.do("develop").legal) == 4
    t.play("development:carbon_observatory")
    before = t.me.vp
    assert (
        t.free("development:carbon_observatory").stock() == {"nanocarbon": 2}
        and t.me.vp == before + 2
    )
    lay_tile(t.state, place("e1"), Kind.PLANET, t.row(PLANETS, "science_planet_1"))
    t.ship("transport", "e1"), t.developed("e2", FOE, "science_planet_2")
    assert development_sites(t.state, t.content, ME)
    t.developed("e3", FOE, "science_planet_3")
    assert not development_sites(t.state, t.content, ME)


@pytest.mark.rule("AE-089")
def test_the_tracks():
    tracks = Table().content.tracks
    assert [s.vp for s in tracks[Track.SCIENCE]] == [5, 6, 7, 8, 9, 10, 12, 14, 16, 20]
    assert [s.vp for s in tracks[Track.SUPREMACY]] == [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20]
    assert [s.level for s in tracks[Track.INDUSTRY]] == [0, 1, 1, 1, 1, 2, 2, 2, 2, 3]


@pytest.mark.rule("AE-090", "AE-091")
def test_track_rewards():
    t = Table()
    t.do("advance(science, 3)")
    assert t.state.event_marker == 1 and len(t.legal) == 5
    assert t.play(min(t.legal)).me.tokens.bit_count() == 1
    assert len(t.do("advance(civilization, 4)").me.hand) == 6 == hand_limit(t.me, t.content)
    t.reach(Track.SUPREMACY, 5), t.reach(Track.SUPREMACY, 5, FOE)
    token = t.state.supremacy_spaces[0]
    assert (
        has(t.do("advance(supremacy)").me.tokens, token)
        and t.do("advance(supremacy)", FOE).foe.vp == 12
    )
    t.reach(Track.COMMERCE, 16)
    assert t.do("advance(commerce, 3)").me.tracks[Track.COMMERCE] == 9
    assert t.do("advance(industry, 2)").question == Op.UPGRADE


@pytest.mark.rule("AE-209")
def test_tokens_are_spent_as_free_actions():
    t = Table()
    t.me.tokens = bit(t.row(TOKENS, "spoils")) | bit(t.row(TOKENS, "wonder"))
    t.free("token:spoils", "token:wonder")
    assert t.stock() == {"energy": 1, "titanium": 1, "ice": 1, "nanocarbon": 1} and (
        t.me.vp,
        t.me.tokens,
    ) == (15, 0)


@pytest.mark.rule("AE-098", "AE-099", "AE-210")
def test_upgrades():
    t = Table()
    t.upgrade("assault_transport")
    assert t.me.at[BAY].bit_count() == 4 and t.me.has_keyword(0, Keyword.ATTACK)
    assert targeting_of(t.state, t.content, ME, 0b11) == 4
    t.upgrade("armed_transport")
    assert t.me.values(0).weapons == 1 and t.me.at[BAY].bit_count() == 4
    t.upgrade("harvester_vessel"), t.moon_on("a1", "two_ice")
    assert t.launch("science_vessel", "a1").stock() == {"ice": 2} and len(t.me.moons) == 1
    assert t.me.has_keyword(SCIENCE_VESSEL, Keyword.VOYAGE)
    t.upgrade("warp_cruiser")
    assert t.launch("heavy_cruiser", "b5").go_on().stock() == {"ice": 2, "credit": 1}


@pytest.mark.rule("AE-208")
def test_modules_that_count_share_and_trade():
    t = Table()
    t.developed("a1"), t.module("observatory_tap"), t.module("comet_trap"), t.module("nano_burner")
    t.give(nanocarbon=1)
    t.do("activate(science)").play(
        "module:observatory_tap", "module:comet_trap", "module:nano_burner"
    )
    assert (t.stock(), t.stock(FOE), t.me.vp) == ({"energy": 7, "ice": 1}, {"ice": 1}, 12)
