"""The solo opponent."""

import pytest

from meeplegym.envs.andromedas_edge.names import BAY, HEAVY_CRUISER, Resource, Track
from meeplegym.envs.andromedas_edge.rules.leaders import place_bonus
from meeplegym.envs.andromedas_edge.rules.shockwaves import Push
from meeplegym.envs.andromedas_edge.state import Op, Piece
from meeplegym.envs.andromedas_edge.tables import DEVELOPMENTS, SITES, TACTICS
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.records import NONE

from andromedas_edge.table import FOE, ME, Table, dealt, labels, place

UNITY = FOE


def solo(genesis="none"):
    return Table(1, genesis)


def command(t, space):
    t.state.active, t.state.command = UNITY, (space - 2) % 6
    return t.run(Op.COMMAND, seat=UNITY)


@pytest.mark.rule("AE-107", "AE-122")
def test_unity_at_set_up():
    game = dealt(players=1, genesis="none")
    unity = game.state.players[UNITY]
    assert game.setup.seat_names == ("player_0", "unity") and game.state.first == ME
    assert sorted(unity.tracks) == [0, 0, 0, 1, 1]
    assert (len(unity.hand), len(unity.modules), unity.set_aside.bit_count(), unity.faction) == (
        2,
        0,
        4,
        NONE,
    )
    assert game.pack[SITES][game.state.regions[game.state.probe].tile].id == "development_office"
    assert game.state.command == 5
    evolved = dealt(players=1, genesis="none", unity="evolved").state
    tracks = list(evolved.players[UNITY].tracks)
    assert tracks == [steps + 1 for steps in unity.tracks]
    assert evolved.event_marker == (tracks[Track.SCIENCE] == 2) + (tracks[Track.SUPREMACY] == 2)


@pytest.mark.rule("AE-108", "AE-130")
def test_unity_has_only_cards():
    t = solo("exotech")
    t.hand("barter", seat=UNITY)
    t.do("ice(2); damage_module; exotech(5)", UNITY)
    assert t.stock(UNITY) == {} and t.exotech(UNITY) == 0 and len(t.foe.hand) == 5
    assert list(t.state.tactics_discards) == [t.row(TACTICS, "barter")]
    t.foe.vp = 49
    assert t.do("vp", UNITY).state.ending


@pytest.mark.rule("AE-109", "AE-110", "AE-111")
def test_the_probe_finds_a_legal_region():
    t = solo()
    t.ship("heavy_cruiser", "bay", UNITY), t.ship("fighter", "bay", UNITY)
    assert t.unity_lands("nebula_5").where("fighter", UNITY) == "a1" and t.state.probe == place(
        "a1"
    )
    assert t.unity_lands("a1").where("heavy_cruiser", UNITY) == "a2"
    t.ship("transport", "c1")
    assert "unity launches a transport to c1 (Supremacy Planet 1)." in t.unity_lands("c1").log()


@pytest.mark.rule("AE-112")
def test_unity_arrives():
    t = solo()
    (
        t.leaders("a1", 2, UNITY),
        t.moon_on("a1", "ice"),
        place_bonus(t.state, bit(place("a1")), Resource.ICE),
    )
    t.raider("slashers", "a2"), t.raider("mortality_sphere", "b2")
    log = t.unity_lands("a1").log()
    assert (t.foe.leaders, t.state.with_bonus, t.region("a1").moon) == (2, 0, NONE)
    assert "unity scores 2 VP in place of what the region gives and has 12." in log
    assert "A raider moves to a1: Mortality Sphere." in log


@pytest.mark.rule("AE-113", "AE-114", "AE-115")
def test_the_command_wheel():
    t = solo()
    t.reach(Track.SCIENCE, 6, UNITY)
    cheapest = {t.state.market[row][0] for row in (Track.SCIENCE, Track.INDUSTRY)}
    log = t.unity_lands("a2").log()
    assert (t.state.command, set(t.foe.modules)) == (0, cheapest)
    assert "The event marker is on 1 of 4." in log
    assert [line for line in log if "advances" in line] == [
        "unity advances on industry to the space worth 6 VP.",
        "unity advances on science to the space worth 7 VP.",
    ]
    assert command(t, 2).where("fighter", UNITY) == "bay"
    assert list(command(t, 3).foe.row_sizes) == [1, 1, 1, 1]
    t.leaders("b5", 1, UNITY), t.leaders("a4", 1, UNITY)
    assert command(t, 4).foe.leaders == 1 and labels(t.foe.leader_regions) == {"b5"}
    assert list(command(t, 5).foe.row_sizes) == [1, 2, 1, 1]
    vp = t.foe.vp
    assert len(command(t, 6).foe.hand) == 1 and t.foe.vp == vp + 2


@pytest.mark.rule("AE-116", "AE-117", "AE-170")
def test_unity_returns_and_develops():
    t = solo("new_developments")
    for where in ("a1", "c1", "scrapyard"):
        t.ship("transport", where, UNITY)
    t.foe.leaders, t.state.active, t.state.command = 1, UNITY, 0
    t.leaders("c1", 2)
    t.run(Op.UNITY_TURN, seat=UNITY)
    assert labels(t.foe.developments) == {"c1"} and t.foe.vp == 10 + 3 + 6
    assert t.region("c1").card == t.row(DEVELOPMENTS, "obelisk")
    assert t.state.command == 1 and t.foe.at[BAY].bit_count() == 3


@pytest.mark.rule("AE-118")
def test_unitys_track_rewards():
    t = solo()
    t.do("advance(science, 3); advance(supremacy, 3)", UNITY)
    assert t.foe.vp == 10 + 2 * 5 and not t.foe.tokens
    t.do("advance(industry, 4)", UNITY)
    assert [tile != NONE for tile in t.foe.upgrades] == [False, True, False, True]
    assert t.where("heavy_cruiser", UNITY) == "bay" and not t.foe.hooks


@pytest.mark.rule("AE-119")
def test_unity_in_battle():
    t = solo()
    t.ship("transport", "a2"), t.ship("transport", "a2", UNITY), t.ship("transport", "a1", UNITY)
    t.ship("fighter", "a4", UNITY), t.ship("heavy_cruiser", "a5", UNITY)
    t.hand("barter", "ambush", "wormhole", seat=UNITY)
    log = t.battle("a2").log()
    assert len(t.dice(UNITY)) == 1 + 2 + 2 and "Wormhole" not in " ".join(
        line for line in log if "discards" in line
    )
    assert (t.where(1, UNITY), t.where("heavy_cruiser", UNITY)) == ("a1", "a5")
    t = solo()
    t.ship("transport", "a1"), t.raider("slashers", "a1"), t.ship("fighter", "a2", UNITY)
    assert t.battle("a1").where("fighter", UNITY) == "a2"
    t = solo()
    t.ship("fighter", "a1", UNITY), t.raider("ice_pirates", "a1")
    assert t.rolled("a1", foe=[6], raiders=[1]).foe.vp == 10 + 4
    assert len(t.rolled("a1", foe=[1], raiders=[6]).foe.hand) == 1


@pytest.mark.rule("AE-120")
def test_unity_withdraws_no_ship():
    t = solo()
    t.ship("heavy_cruiser", "a1", UNITY), t.ship("transport", "a1", UNITY)
    t.state.region = place("a1")
    t.run(Op.WITHDRAW, seat=UNITY)
    assert t.where("heavy_cruiser", UNITY) == t.where(0, UNITY) == "a1"


@pytest.mark.rule("AE-120")
def test_unity_repairs_a_ship_and_never_a_blighted_planet():
    t = solo()
    t.ship("heavy_cruiser", "bay", UNITY)
    t.foe.shield_damage[HEAVY_CRUISER], t.state.blighted = 1, bit(place("a1"))
    assert t.do("repair", UNITY).foe.shield_damage[HEAVY_CRUISER] == 0
    assert labels(t.do("repair", UNITY).state.blighted) == {"a1"}


@pytest.mark.rule("AE-120", "AE-145")
def test_unitys_picks():
    t = solo(("exotech", "commandeering"))
    (
        t.ship("heavy_cruiser", "a1", UNITY),
        t.ship("fighter", "a1", UNITY),
        t.ship("transport", "b5", UNITY),
    )
    assert t.do("damage_ship(board)", UNITY).foe.shield_damage[HEAVY_CRUISER] == 1
    assert t.do("damage_ship(board)", UNITY).where(0, UNITY) == "scrapyard"
    t.raider("slashers", "a1")
    assert t.do("may(vp); commandeer", UNITY).foe.vp == 10 and t.foe.figure == NONE
    assert t.event("lost_expedition").foe.vp == 15
    t.ship("transport", "a1"), t.hand("ultimatum")
    t.battle("a1").play("card:ultimatum")
    assert len(t.me.hand) == 1


@pytest.mark.rule("AE-121")
def test_unity_wins_ties():
    for lead, rewards in ((0, [-1, 1]), (1, [1, -1])):
        t = solo()
        t.module("library", UNITY), t.module("casino", UNITY), t.module("toll_gate")
        t.me.vp += 7 + 5 + lead
        t.state.last_turn = t.state.turn
        assert t.run(Op.NEXT_TURN).rewards == rewards


@pytest.mark.rule("AE-182", "AE-185")
def test_unity_at_a_star():
    t = solo("corrupted_stars")
    t.region("c2").markers, t.state.command = 1, 4
    t.unity_lands("c2")
    assert (t.seat, Push.of(t.state.frames.top).piece) == (ME, Piece.PROBE)
    assert "The probe is pushed to b3." in t.play("region:b3").log()
    assert (t.state.probe, t.state.command, list(t.foe.tracks)) == (place("b3"), 5, [0] * 5)


@pytest.mark.rule("AE-194")
def test_unity_at_a_shrine():
    t = solo()
    t.shrine("b1", "open_shrine")
    assert t.unity_lands("b1").where(0, UNITY) == "b2"
    t = solo()
    (
        t.shrine("b1", "open_shrine"),
        t.reach(Track.COMMERCE, 16, UNITY),
        t.reach(Track.INDUSTRY, 14, UNITY),
    )
    t.foe.leaders, t.foe.enshrined[Track.COMMERCE] = 1, 1
    t.unity_lands("b1").play("region:a1")
    assert t.foe.enshrined[Track.INDUSTRY] == 8 and t.state.probe == place("a1")


@pytest.mark.rule("AE-201")
def test_unity_at_the_swamp():
    t = solo("cosmic_swamp")
    assert t.unity_lands("c3").state.command == 0 and not t.dice(UNITY)
