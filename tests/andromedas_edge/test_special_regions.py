"""The Innovation Hub, Corrupted Stars, Shrines and the Cosmic Swamp."""

import pytest

from meeplegym.envs.andromedas_edge.board import CENTRE, CENTRE_EAST, LEFT, RIGHT
from meeplegym.envs.andromedas_edge.names import (
    FIGHTER,
    FIGURE_OF,
    HEAVY_CRUISER,
    Kind,
    Perk,
    Rank,
    Track,
)
from meeplegym.envs.andromedas_edge.rolls import roll_of
from meeplegym.envs.andromedas_edge.rules.event_cards import lay_tile
from meeplegym.envs.andromedas_edge.rules.possible import action_of
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, move_figure
from meeplegym.envs.andromedas_edge.rules.scoring import development_score, neighbour_vp
from meeplegym.envs.andromedas_edge.rules.tracks import space_of
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.andromedas_edge.tables import DEVELOPMENTS, RAIDERS, SITES
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.records import NONE

from andromedas_edge.table import FOE, ME, Table, dealt, labels, place


@pytest.mark.rule("AE-172", "AE-173", "AE-174")
def test_the_innovation_hub():
    game = dealt(genesis="innovation_hub")
    bases = {game.pack[SITES][r.tile].id: r for r in game.state.regions if r.kind == Kind.BASE}
    assert (
        len(bases) == 6
        and "shipyard" not in bases
        and list(bases["innovation_hub"].leaders)[:3] == [1] * 3
    )
    tables = [Table(genesis=("innovation_hub", "exotech")) for _ in range(3)]
    for option, t in enumerate(tables, 1):
        t.give(credit=2)
        t.launch("transport", "a5").play(f"option:{option}")
    assert tables[0].exotech() == 1
    assert (tables[1].me.vp, tables[1].stock()) == (12, {"credit": 1})
    assert (tables[2].question, tables[2].stock()) == (Op.UPGRADE, {})
    assert t.figure(t.call("perilon_rifler")) == "a5"


@pytest.mark.rule("AE-175", "AE-176", "AE-177", "AE-184")
@pytest.mark.parametrize(("players", "markers", "tiles"), [(1, 2, 10), (2, 2, 10), (3, 4, 12)])
def test_stars_at_set_up(players, markers, tiles):
    game = dealt(players=players, genesis="corrupted_stars")
    stars = [game.state.regions[space] for space in (LEFT, RIGHT)]
    assert [(game.pack[SITES][s.tile].id, s.markers) for s in stars] == [
        ("sia", 3),
        ("ceti_alpha", markers),
    ]
    assert (game.state.kinds[Kind.PLANET] | game.state.kinds[Kind.BASE]).bit_count() == tiles
    assert figures_in(game.state, bit(LEFT) | bit(RIGHT)) == 0b11


@pytest.mark.rule("AE-178", "AE-179", "AE-184")
def test_a_stars_action():
    t = Table(genesis="corrupted_stars")
    assert "c2" not in t.aim("transport")
    t.give(energy=1)
    t.launch("transport", "c2").play("track:commerce")
    assert (t.stock(), t.me.tracks[Track.COMMERCE], t.region("c2").markers) == ({}, 1, 2)
    assert t.do("repair").region("c2").markers == 2


@pytest.mark.rule("AE-180", "AE-181", "AE-185")
def test_restoring_a_star():
    t = Table(genesis="corrupted_stars")
    t.region("c2").markers = 1
    (
        t.give(energy=2),
        t.ship("fighter", "c1"),
        t.ship("fighter", "a1", FOE),
        t.ship("heavy_cruiser", "c2", FOE),
    )
    t.leaders("c2", 1, FOE), t.raider("chupa_vampra", "b2")
    slasher = t.raider("slashers", "c2")
    t.launch("transport", "c2").play("track:science")
    assert t.legal == {"ship:fighter", "transport:c2"}
    assert t.play("ship:fighter").legal == {"region:b2", "region:b3", "region:c1"}
    assert t.play("region:b2", "region:c1").legal == {"region:b3", "region:c1"}
    t.play("region:b3", "region:c1")
    assert (t.where(0), t.where("heavy_cruiser", FOE), t.figure(slasher)) == ("b2", "c1", "b3")
    assert t.foe.shield_damage[HEAVY_CRUISER] == 1 and t.region("c1").leaders[FOE] == 1
    assert t.question is None and not t.dice() and "c2" not in t.aim("transport")
    t.state.figures[slasher].place = NONE
    starts = set()
    for _ in range(8):
        starts.add(t.figure(storm := t.call("saucerian_abductor")))
        move_figure(t.state, t.content, storm, NONE)
    assert starts == {"c2", "c5"}


@pytest.mark.rule("AE-183", "AE-203")
def test_the_stars_scoring_example():
    t = Table(players=3, genesis="corrupted_stars")
    t.state.barred |= bit(LEFT)
    t.developed("c1", 0, "science_planet_1"), t.developed("d2", 0, "civilization_planet_1")
    t.developed("c3", 1, "industry_planet_1"), t.developed("c6", 2, "supremacy_planet_1")
    assert [development_score(t.state, t.content, p) for p in list(t.state.players)[:3]] == [
        8,
        2,
        -2,
    ]


@pytest.mark.rule("AE-186", "AE-187", "AE-188")
@pytest.mark.parametrize(("players", "spaces"), [(2, {"b1", "b6"}), (3, {"b1", "b6", "d1", "d6"})])
def test_shrines_at_set_up(players, spaces):
    state = dealt(players=players, genesis="shrines").state
    assert labels(state.kinds[Kind.SHRINE] & state.open) == spaces and state.players[0].leaders == 2
    assert not any(any(state.regions[place(space)].leaders) for space in spaces)


@pytest.mark.rule("AE-189", "AE-195")
def test_cosmic_debris():
    game = dealt(players=2, genesis=["shrines", "cosmic_debris"])
    assert len({r.tile for r in game.state.regions if r.kind == Kind.SHRINE}) == 6
    assert labels(game.content.neighbours[CENTRE]) == {"c2", "b3", "d3", "c4"}
    assert labels(game.content.neighbours[CENTRE_EAST]) == {"c5", "b4", "d4", "c3"}


@pytest.mark.rule("AE-190", "AE-191", "AE-192", "AE-193", "AE-204")
def test_the_shrine_example():
    t = Table()
    t.shrine("b1", "commerce_shrine"), t.give(credit=1, titanium=1), t.reach(Track.COMMERCE, 9)
    lay_tile(t.state, place("b2"), Kind.BASE, t.row(SITES, "trade_hub"))
    t.me.leaders = 1
    t.ship("heavy_cruiser", "a1"), t.ship("transport", "c1", FOE), t.ship("transport", "c1", FOE)
    slasher = t.raider("slashers", "a2")
    before = t.score()
    t.launch("transport", "b1").play("ship:heavy_cruiser", "region:b2")
    assert t.stock() == {} and t.me.shield_damage[HEAVY_CRUISER] == 1 and t.where(0) == "b2"
    assert [t.where(ship, FOE) for ship in (0, 1)] == ["scrapyard", "c1"]
    assert space_of(t.me, t.content, Track.COMMERCE).vp == 10 and t.me.leaders == 0
    assert t.score() == before + 1 + 10 - 1 and t.figure(slasher) == "a2"
    assert "b1" in labels(t.state.barred) and neighbour_vp(t.state, t.content, place("a1")) == 3
    t.reach(Track.COMMERCE, 14)
    assert t.score() == before + 5 + 10 - 1


@pytest.mark.rule("AE-192", "AE-193", "AE-195", "AE-196")
def test_who_can_launch_to_a_shrine():
    t = Table()
    t.shrine("b1", "supremacy_shrine"), t.shrine("b6", "open_shrine"), t.give(energy=2, credit=1)
    assert (
        not {"b1", "b6"} & t.aim("transport") and neighbour_vp(t.state, t.content, place("a1")) == 0
    )
    t.me.leaders = 1
    assert {"b1", "b6"} <= t.aim("transport")
    t.me.enshrined[Track.SUPREMACY] = 0
    t.reach(Track.SCIENCE, 20)
    assert "b1" not in t.aim("transport")
    assert "track:supremacy" not in t.launch("transport", "b6").legal
    assert t.play("track:science").me.enshrined[Track.SCIENCE] == 9


@pytest.mark.rule("AE-197", "AE-198")
def test_the_swamp_and_its_lurker():
    t = Table(genesis=("cosmic_swamp", "swamp_lurker"))
    assert t.region("c3").kind == Kind.SWAMP
    t.event("technology_fair")
    assert (
        t.state.raiders[Rank.B].card == t.row(RAIDERS, "cosmic_frog")
        and t.figure(FIGURE_OF[Rank.B]) == "c3"
    )


@pytest.mark.rule("AE-199", "AE-202")
def test_rolling_at_the_swamp():
    t = Table(genesis="cosmic_swamp")
    (
        t.give(energy=2),
        t.hand("perfect_shot", "lucky_shot", "steady_aim", "ambush"),
        t.developed("b3", ME, "science_planet_2"),
    )
    t.launch("transport", "c3").play(
        "card:steady_aim", "dice:2", "card:perfect_shot", "card:lucky_shot"
    )
    assert len(t.dice()) == 1 + 1 + 1 + 2 + 2 and min(t.dice()) >= 3
    assert t.legal == {f"option:{face}" for face in t.dice()}
    t.play("option:6").play(min(t.legal))
    assert t.me.tokens and not t.me.battles_won and not t.me.perks[Perk.DICE]


@pytest.mark.rule("AE-200", "AE-202")
def test_the_swamps_benefits():
    def pick(face):
        t = Table(genesis=("cosmic_swamp", "exotech"))
        t.developed("a1")
        t.region("a1").card, t.region("a1").spent = t.row(DEVELOPMENTS, "observatory"), True
        t.state.battle.rolls[ME] = roll_of([face])
        return t.run(Op.SWAMP_DIE, node=action_of(t.state, t.content, CENTRE))

    assert not pick(1).region("a1").spent
    assert pick(2).exotech() == 2
    assert pick(3).legal == {f"region:nebula_{n}" for n in range(1, 7)}
    assert (pick(4).question, len(pick(4).legal)) == (Op.DISCOVER, 6)
    assert pick(5).play("upgrade:zodian_fighter").me.values(FIGHTER).targeting == 2
    assert (pick(6).question, len(pick(6).legal)) == (Op.BOXED_TOKEN, 5)
