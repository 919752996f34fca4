"""Launching, returning, regions and the end of a turn."""

import pytest

from meeplegym.envs.andromedas_edge.names import BAY, Resource, Track
from meeplegym.envs.andromedas_edge.rules.leaders import place_bonus
from meeplegym.envs.andromedas_edge.rules.movement import range_of
from meeplegym.envs.andromedas_edge.rules.scoring import neighbour_vp
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.andromedas_edge.tables import EVENTS, MODULES
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.records import NONE

from andromedas_edge.table import FOE, ME, Table, place


@pytest.mark.rule("AE-019", "AE-027", "AE-004")
def test_a_turn_ends_with_limits_then_the_event_then_the_next_player():
    t = Table(players=3)
    t.give(energy=12, ice=7)
    t.hand(*["perfect_shot"] * 6)
    t.state.event_due, t.state.event_deck.top.card = True, t.row(EVENTS, "nebula_rush")
    t.run(Op.START_TURN).play("region:a1")
    log = t.log()
    assert t.stock() == {"energy": 10, "ice": 5, "nanocarbon": 1} and len(t.me.hand) == 5
    assert log.index("player_0 discards Perfect Shot.") < log.index("Event: Nebula Rush.")
    assert t.state.active == FOE


@pytest.mark.rule("AE-004")
def test_a_credit_stands_in_for_materials_but_not_energy():
    t = Table()
    t.give(credit=3)
    assert t.do("build").legal == {"build:transport", "build:science_vessel", "build:heavy_cruiser"}
    t.play("build:science_vessel")
    assert t.stock() == {}


@pytest.mark.rule("AE-221")
def test_the_named_resource_is_spent_before_a_credit():
    t = Table()
    t.give(titanium=1, energy=1, credit=1)
    t.do("build").play("build:fighter")
    assert t.stock() == {"credit": 1}


@pytest.mark.rule("AE-020", "AE-035")
def test_a_launch_moves_activates_strikes_and_fights():
    t = Table()
    t.moon_on("a1", "ice")
    t.raider("chupa_vampra", "a2")
    log = t.launch("transport", "a1").go_on().log()
    steps = ["launches", "claims a moon", "A raider moves to a1: Chupa Vampra", "A battle begins"]
    found = [next(n for n, line in enumerate(log) if step in line) for step in steps]
    assert found == sorted(found)


@pytest.mark.rule("AE-035")
def test_a_planet_without_moons_gives_its_resource_even_if_developed():
    t = Table()
    t.developed("a3", FOE)
    assert t.launch("transport", "a3").stock() == {"titanium": 1}


@pytest.mark.rule("AE-021", "AE-003")
def test_a_first_launch_avoids_ships_and_raiders_unless_it_attacks():
    t = Table()
    (
        t.ship("transport", "a1", FOE),
        t.raider("slashers", "a3"),
        t.developed("b5", FOE),
        t.leaders("c1", 1, FOE),
    )
    t.ship("fighter", "bay")
    assert t.aim("transport") == {"b5", "c1", "a5"}
    assert t.aim("fighter") == {"a1", "a3", "b5", "c1", "a5"}


@pytest.mark.rule("AE-022", "AE-024", "AE-003")
def test_a_later_launch_needs_range_or_a_jump():
    t = Table()
    t.ship("transport", "a5"), t.ship("transport", "b5", FOE), t.raider("slashers", "a3")
    t.ship("fighter", "bay"), t.ship("heavy_cruiser", "bay")
    assert t.aim("transport") == t.aim("heavy_cruiser") == {"b5"}
    assert t.aim("fighter") == {"b5", "a3"}
    t.give(energy=1)
    assert t.launch("heavy_cruiser", "c1").where("heavy_cruiser") == "c1"
    assert "player_0 gives up 1 energy." in t.log()


@pytest.mark.rule("AE-023", "AE-024")
def test_nebulae_need_voyage_and_bases_a_possible_action():
    t = Table()
    t.ship("science_vessel", "bay")
    assert "nebula_1" in t.aim("science_vessel") - t.aim("transport")
    t.moons("ice")
    assert "a2" not in t.aim("transport")
    place_bonus(t.state, bit(place("a2")), Resource.ENERGY)
    assert "a2" in t.aim("transport")
    assert t.launch("transport", "a2").go_on().stock() == {}


@pytest.mark.rule("AE-024")
def test_leaders_on_the_development_office_count_towards_its_action():
    t = Table()
    t.ship("transport", "a1"), t.give(nanocarbon=2)
    assert "b2" not in t.aim("transport")
    t.leaders("b2", 1)
    t.launch("transport", "b2").play("recruit")
    assert t.region("a1").owner == ME


@pytest.mark.rule("AE-025")
def test_recruiting_and_collecting_need_a_ship_there():
    t = Table()
    t.ship("transport", "a1"), t.leaders("a1", 1), t.leaders("a3", 1), t.leaders("a1", 1, FOE)
    place_bonus(t.state, bit(place("a1")) | bit(place("a3")), Resource.ICE)
    t.free("recruit", "collect")
    assert (t.me.leaders, t.stock(), t.question) == (1, {"ice": 1}, None)


@pytest.mark.rule("AE-026")
def test_when_free_actions_are_offered():
    t = Table()
    t.moons("ice"), t.hand("new_plans", "repair_crews", seat=FOE), t.ship("transport", "a3", FOE)
    t.run(Op.START_TURN)
    assert "moon:ice" in t.legal
    t.play("launch:transport", "region:a1")
    assert "moon:ice" in t.legal and t.stock() == {}
    assert "moon:ice" in t.play("pass").legal and t.stock() == {"nanocarbon": 1}
    assert t.play("pass").legal == {"pass", "card:new_plans"} and t.state.active == ME


@pytest.mark.rule("AE-220")
def test_sixty_free_actions_a_turn():
    t = Table()
    t.faction("mecharon_synthborn"), t.give(titanium=1)
    t.free(*["ability:1", "ability:2"] * 30)
    assert t.question is None


@pytest.mark.rule("AE-028", "AE-029")
def test_when_a_player_may_or_must_return():
    t = Table()
    t.moons("ice")
    assert "return" not in t.run(Op.TURN).legal
    t.ship("transport", "a4")
    assert {"return", "launch:transport"} <= t.run(Op.TURN).legal
    t.ship("transport", "a3"), t.ship("transport", "scrapyard")
    assert t.run(Op.TURN).legal == {"return", "moon:ice"}
    t = Table()
    t.state.open = 0
    assert "player_0 returns to station." in t.run(Op.TURN).log()


@pytest.mark.rule("AE-030")
def test_ships_and_then_energy_activate_modules():
    t = Table()
    t.ship("transport", "barge"), t.ship("transport", "scrapyard"), t.give(energy=2)
    t.module("toll_gate"), t.module("library"), t.module("casino", damaged=True)
    assert "module:casino" not in t.go_home().legal
    assert t.play("module:treasury").legal == {"pass", "module:toll_gate"}
    assert t.play("module:toll_gate").stock() == {"energy": 1, "credit": 2}


@pytest.mark.rule("AE-031", "AE-032")
def test_core_modules():
    t = Table()
    t.module("fusion_cell")
    for where in ("a1", "a3", "b5"):
        t.ship("transport", where)
    assert "module:fusion_cell" not in t.go_home().legal
    t.play("module:primary_reactor", "transport:a1", "module:fusion_cell")
    assert t.stock() == {"energy": 4}
    t.play("module:architect", "transport:a3", "module:shipwright")
    assert len(t.me.hand) == 1 and t.legal == {"option:1", "option:2"}
    assert t.play("option:2").me.vp == 11


@pytest.mark.rule("AE-033")
def test_ships_come_home_whole_and_sustain_cards_end():
    t = Table()
    cruiser = t.ship("heavy_cruiser", "a1")
    t.me.shield_damage[cruiser] = 1
    t.ship("transport", "scrapyard"), t.ship("transport", "barge"), t.hand("drop_tanks")
    t.free("card:drop_tanks")
    assert range_of(t.me, cruiser) == 2 and len(t.me.in_play) == 1
    t.go_home().play("pass")
    assert t.me.at[BAY].bit_count() == 4 and t.me.shield_damage[cruiser] == 0
    assert range_of(t.me, cruiser) == 1 and not t.me.in_play


@pytest.mark.rule("AE-034")
def test_placed_and_new_ships_do_nothing_more():
    t = Table()
    t.ship("transport", "a1"), t.leaders("a1", 1), t.give(nanocarbon=2)
    t.me.leaders = 1
    t.go_home().play("module:architect")
    assert not t.me.developments and len(t.me.hand) == 1 and "recruit" not in t.legal
    t = Table()
    t.ship("transport", "a1"), t.give(ice=2)
    t.go_home().play("module:shipwright", "option:1")
    assert t.question is None and t.me.at[BAY].bit_count() == 4


@pytest.mark.rule("AE-036")
def test_a_nebula_gives_its_moon_and_a_look_at_two_events():
    t = Table()
    t.ship("science_vessel", "bay")
    moon, deck = t.region("nebula_1").moon, [e.card for e in t.state.event_deck]
    t.launch("science_vessel", "nebula_1").play("option:1")
    assert list(t.me.moons) == [moon]
    assert [e.card for e in t.state.event_deck] == [deck[-1], *deck[:-1]]


@pytest.mark.rule("AE-037")
def test_the_simple_bases():
    t = Table()
    t.give(ice=2)
    assert t.launch("transport", "a2").stock() == {"credit": 2}
    t = Table()
    t.give(ice=2)
    assert len(t.launch("transport", "a4").me.hand) == 3 and t.stock() == {}
    t = Table()
    t.give(ice=2)
    assert t.launch("transport", "a5").play("option:1").me.at[BAY].bit_count() == 3


@pytest.mark.rule("AE-038", "AE-074", "AE-075")
def test_a_field_sells_one_or_two_modules():
    t = Table()
    t.market(Track.COMMERCE, "toll_gate", "casino", "pawn_shop")
    t.market(Track.CIVILIZATION, "library", "forum", "retreat")
    t.give(credit=1)
    t.launch("transport", "b4")
    assert t.state.event_marker == 1 and t.question == Op.BURY and t.stock() == {}
    t.play("module:forum")
    assert t.state.module_decks[Track.CIVILIZATION][0] == t.row(MODULES, "forum")
    assert list(t.state.market[Track.COMMERCE])[:2] == [
        t.row(MODULES, m) for m in ("casino", "pawn_shop")
    ]
    t = Table()
    t.market(Track.COMMERCE, "toll_gate", "casino", "pawn_shop")
    t.give(credit=4)
    t.launch("transport", "b4").play("module:pawn_shop", "module:casino")
    assert t.stock() == {} and t.me.tracks[Track.COMMERCE] == 2 and t.me.broken == 1
    assert NONE not in t.state.market[Track.COMMERCE]


@pytest.mark.rule("AE-039", "AE-040")
def test_quasars_and_vortexes():
    t = Table(genesis="quasars")
    t.ship("science_vessel", "bay")
    assert not {"c2", "c5"} & t.aim("science_vessel")
    assert [neighbour_vp(t.state, t.content, place(p)) for p in ("c1", "b5")] == [2, 3]
    assert t.figure(t.call("chupa_vampra")) in ("c2", "c5")
    t = Table(genesis="vortexes")
    t.ship("science_vessel", "bay")
    assert "c5" not in t.aim("transport")
    assert t.launch("science_vessel", "c5").stock() == {"energy": 1} and t.me.vp == 11
    assert t.run(Op.START_TURN).stock() == {"energy": 2} and t.me.vp == 12
    assert [neighbour_vp(t.state, t.content, place(p)) for p in ("c1", "b5")] == [3, 4]


@pytest.mark.rule("AE-041")
def test_the_nethervoid():
    t = Table(genesis="nethervoid")
    t.ship("science_vessel", "bay")
    assert "c3" not in t.aim("transport")
    assert t.launch("science_vessel", "c3").stock() == {"energy": 1} and len(t.me.hand) == 1
