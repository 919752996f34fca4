"""Raiders, strikes and commandeering."""

import pytest

from meeplegym.envs.andromedas_edge.board import NEBULAE
from meeplegym.envs.andromedas_edge.names import COMMANDEERED, FIGURE_OF, RAIDER_SIDE, Rank
from meeplegym.envs.andromedas_edge.rules.battles import reaches_battle
from meeplegym.envs.andromedas_edge.rules.dice import (
    dice_of,
    raider_dice,
    raider_targeting,
    targeting_of,
)
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in
from meeplegym.envs.andromedas_edge.rules.tactics import is_drained
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.andromedas_edge.tables import MODULES
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.records import NONE

from andromedas_edge.table import FOE, ME, Table, place

WITH = ("exotech", "commandeering")


@pytest.mark.rule("AE-042")
def test_the_active_player_picks_a_striker_and_class_s_swarms():
    t = Table()
    near, far, out = (t.raider("slashers", where) for where in ("a2", "a3", "a5"))
    chupa = t.raider("chupa_vampra", "nebula_1")
    t.raider("ion_storm", "b3")
    assert t.strike("a1").legal == {"raider:s1", "raider:a"}
    t.play("raider:s1")
    assert [t.figure(f) for f in (near, far, out, chupa)] == ["a1", "a1", "a5", "nebula_1"]


@pytest.mark.rule("AE-043")
def test_no_strike_where_a_raider_is_but_the_swarm_gathers():
    t = Table()
    t.raider("chupa_vampra", "a1")
    slasher = t.raider("slashers", "a2")
    assert t.strike("a1").figure(slasher) == "a2"
    t.raider("slashers", "b2")
    assert t.strike("b2").figure(slasher) == "b2" and t.figure(FIGURE_OF[Rank.A]) == "a1"


@pytest.mark.rule("AE-044", "AE-045")
def test_raiders_enter():
    t = Table()
    t.ship("transport", "a2")
    assert t.figure(t.call("korrugan_smugglers")) == "a2" and not t.state.battle.on
    t.call("korrugan_smugglers")
    assert figures_in(t.state, NEBULAE) == 0b11
    t.raider("slashers", "b2")
    sphere = t.call("mortality_sphere")
    assert t.figure(sphere).startswith("nebula") and figures_in(
        t.state, bit(t.state.figures[sphere].place)
    ) == bit(sphere)
    t.state.newest_planet = place("b5")
    assert t.figure(t.call("ice_pirates")) == "b5"
    t = Table()
    assert t.figure(t.call("ice_pirates")).startswith("nebula")


@pytest.mark.rule("AE-046", "AE-056")
@pytest.mark.parametrize(
    ("card", "dice", "targeting", "reward"),
    [
        ("slashers", 2, 1, "player_0 gains 1 titanium."),
        ("galactic_kraken", 5, 2, "player_0 advances on industry to the space worth 6 VP."),
        ("ice_pirates", 4, 1, "player_0 gains 2 ice."),
        ("mortality_sphere", 5, 3, "player_0 advances on supremacy to the space worth 5 VP."),
        ("ancient_brain", 4, 2, "player_0 advances on civilization to the space worth 6 VP."),
    ],
)
def test_raider_cards(card, dice, targeting, reward):
    t = Table()
    figure = t.raider(card, "a1")
    t.ship("transport", "a1")
    assert raider_dice(t.state, t.content, bit(figure)) == dice
    assert raider_targeting(t.state, t.content, bit(figure), False) == targeting
    assert reward in t.rolled("a1", [6], raiders=[5]).log()


@pytest.mark.rule("AE-047", "AE-154")
def test_energy_drain():
    t = Table(genesis=WITH)
    t.raider("chupa_vampra", "a5"), t.hand("drop_tanks", "nebula_charts"), t.give(energy=1)
    t.free("card:drop_tanks", "resource:energy", "card:nebula_charts")
    assert t.stock() == {} and t.me.vp == 9
    t = Table(genesis=WITH)
    t.control("chupa_vampra", "a5")
    assert [is_drained(t.state, t.content, seat) for seat in (ME, FOE)] == [False, True]
    t.ship("raider", "bay")
    assert not is_drained(t.state, t.content, FOE)


@pytest.mark.rule("AE-048", "AE-155")
def test_smuggled_components():
    t = Table(genesis=WITH)
    t.ship("transport", "a1"), t.give(nanocarbon=1), t.raider("korrugan_smugglers", "a2")
    t.me.leaders = 1
    assert t.do("develop").me.developments and t.stock() == {}
    t = Table(genesis=WITH)
    t.control("korrugan_smugglers", "a2", FOE)
    for seat in (ME, FOE):
        t.ship("transport", "a1", seat), t.give(seat, nanocarbon=1)
        t.state.players[seat].leaders = 1
    assert not t.do("develop").me.developments and t.do("develop", FOE).foe.developments


@pytest.mark.rule("AE-049", "AE-055")
def test_abduction_and_rescue():
    t = Table()
    t.leaders("a1", 2), t.leaders("a3", 1), t.leaders("a2", 1), t.leaders("nebula_1", 3, FOE)
    abductor = t.call("saucerian_abductor")
    assert t.legal == {"region:a1", "region:a3"}
    t.play("region:a3")
    assert list(t.state.raiders[Rank.B].captives)[:2] == [2, 2]
    t.ship("science_vessel", t.figure(abductor))
    t.rolled(t.figure(abductor), [6], raiders=[1])
    assert (t.me.leaders, t.foe.leaders, t.state.raiders[Rank.B].captives[FOE]) == (2, 1, 1)


@pytest.mark.rule("AE-050", "AE-148")
def test_the_riflers_targeting():
    t = Table(genesis=WITH)
    rifler = t.raider("perilon_rifler", "a2")
    assert raider_targeting(t.state, t.content, bit(rifler), t.state.struck) == 1
    assert raider_targeting(t.state, t.content, bit(rifler), t.strike("a1").state.struck) == 3
    t = Table(genesis=WITH)
    t.control("perilon_rifler", "a1"), t.ship("transport", "a1", FOE), t.give(energy=1)
    assert t.battle("a1").question == Op.BUY_DICE
    assert targeting_of(t.state, t.content, ME, bit(COMMANDEERED)) == 3


@pytest.mark.rule("AE-051")
def test_tentacles_pull_ships_that_can_enter():
    t = Table()
    t.raider("galactic_kraken", "nebula_2"), t.ship("science_vessel", "nebula_2")
    t.ship("science_vessel", "a1", FOE), t.ship("fighter", "a2", FOE)
    log = t.battle("nebula_2").log()
    assert "player_1's science vessel moves to Nebula 2." in log and t.where("fighter", FOE) == "a2"


@pytest.mark.rule("AE-156", "AE-163")
def test_a_commandeered_kraken_pulls_opponents_and_one_kind_of_raider():
    t = Table(genesis=WITH)
    t.control("galactic_kraken", "a1"), t.ship("fighter", "a2")
    t.ship("transport", "a1", FOE), t.ship("fighter", "b2", FOE)
    slasher, chupa = t.raider("slashers", "nebula_1"), t.raider("chupa_vampra", "nebula_2")
    t.battle("a1").play("raider:a")
    assert (t.where("fighter"), t.where("fighter", FOE)) == ("a2", "a1")
    assert (t.figure(slasher), t.figure(chupa)) == ("nebula_1", "a1")


@pytest.mark.rule("AE-052", "AE-157", "AE-163")
def test_freeze():
    t = Table(genesis=WITH)
    t.raider("ice_pirates", "a1"), t.ship("transport", "a1"), t.ship("fighter", "a2")
    assert t.battle("a1").question != Op.ESCALATE and t.where("fighter") == "a2"
    t = Table(genesis=WITH)
    t.control("ice_pirates", "a1"), t.ship("fighter", "a2")
    t.ship("transport", "a1", FOE), t.ship("fighter", "a2", FOE)
    slasher = t.raider("slashers", "b2")
    assert t.strike("a1").figure(slasher) == "b2"
    assert t.battle("a1").play("ship:fighter").question != Op.ESCALATE


@pytest.mark.rule("AE-053", "AE-162")
def test_barrage():
    t = Table(genesis=WITH)
    t.raider("mortality_sphere", "a1"), t.ship("transport", "a1")
    assert t.rolled("a1", [1], raiders=[6]).go_on().play("module:treasury").me.broken == 1
    t = Table(genesis=WITH)
    t.control("mortality_sphere", "a1"), t.ship("transport", "a1", FOE)
    t.rolled("a1", [6], [1]).go_on().play("module:treasury")
    assert (t.me.broken, t.foe.broken, t.question) == (0, 1, None)


@pytest.mark.rule("AE-054", "AE-161")
def test_ionic_disruption():
    t = Table(genesis=WITH)
    (
        t.raider("ion_storm", "a2"),
        t.ship("transport", "a1"),
        t.ship("fighter", "a1"),
        t.ship("fighter", "a1", FOE),
    )
    t.strike("a1").play("ship:fighter")
    assert (t.where("fighter"), t.where(0), t.where("fighter", FOE)) == (
        "scrapyard",
        "a1",
        "scrapyard",
    )
    t = Table(genesis=WITH)
    t.control("ion_storm", "a1"), t.ship("fighter", "a1", FOE), t.give(energy=1)
    slasher = t.raider("slashers", "a1")
    t.battle("a1")
    assert (t.where("raider"), t.where("fighter", FOE), t.figure(slasher)) == (
        "a1",
        "scrapyard",
        "a1",
    )


@pytest.mark.rule("AE-057")
def test_a_sting_token_adds_a_five():
    t = Table()
    t.raider("hornets", "a1"), t.ship("transport", "a1")
    assert t.rolled("a1", [6], raiders=[2]).me.stings == 1
    assert "player_0 gains a Sting token." in t.log()
    t.ship("transport", "a1", FOE)
    assert "player_0 wins the battle." in t.rolled("a1", [1], [4]).play("sting:token").log()
    assert t.me.stings == 0


@pytest.mark.rule("AE-058", "AE-059")
def test_the_hive_lasts_while_it_carries_hornets():
    t = Table()
    hive = t.call("hive")
    t.ship("heavy_cruiser", "a4")
    assert (t.figure(hive), t.state.raiders[Rank.A].hornets) == ("a4", 3)
    t.rolled("a4", [6], raiders=[1])
    assert (t.me.stings, t.state.raiders[Rank.A].hornets) == (1, 2)
    t.rolled("a4", [3], raiders=[3]).go_on()
    assert (t.figure(hive), t.state.raiders[Rank.A].hornets) == ("a4", 1)
    assert t.rolled("a4", [6], raiders=[1]).go_on().figure(hive) is None


@pytest.mark.rule("AE-060", "AE-153")
def test_the_ancient_brain():
    t = Table(genesis=WITH)
    brain = t.raider("ancient_brain", "nebula_6")
    assert t.strike("c1").figure(brain) == "nebula_6" and t.strike("b2").figure(brain) == "b2"
    t = Table(genesis=WITH)
    t.control("ancient_brain", "bay"), t.ship("transport", "a5")
    assert "c1" in t.aim("raider")


@pytest.mark.rule("AE-061", "AE-041", "AE-159")
@pytest.mark.parametrize(
    ("genesis", "ship", "raider"), [(WITH, "barge", None), ((*WITH, "nethervoid"), "c3", "c3")]
)
def test_shadow_warp(genesis, ship, raider):
    t = Table(genesis=genesis)
    t.raider("void_drake", "a3"), t.ship("fighter", "a1")
    assert t.strike("a1").where("fighter") == ship
    t = Table(genesis=genesis)
    t.control("void_drake", "a1"), t.ship("fighter", "a1", FOE)
    slasher = t.raider("slashers", "a1")
    t.battle("a1")
    assert (t.where("raider"), t.where("fighter", FOE), t.figure(slasher)) == ("a1", ship, raider)


@pytest.mark.rule("AE-131", "AE-132", "AE-134")
def test_the_cosmic_frog():
    t = Table()
    t.state.newest_planet = place("a3")
    tops = [deck.top for deck in t.state.module_decks]
    frog = t.call("cosmic_frog")
    assert list(t.state.raiders[Rank.B].modules) == tops
    assert t.strike("a2").figure(frog) == "a3" and t.strike("a1").figure(frog) == "a1"
    t.ship("transport", "a1")
    t.rolled("a1", [6], raiders=[1]).play(f"module:{t.pack[MODULES][tops[0]].id}")
    assert t.me.modules.has(tops[0]) and list(t.state.raiders[Rank.B].modules) == tops[1:]


@pytest.mark.rule("AE-133", "AE-134")
def test_the_cube_never_rolls():
    t = Table(genesis=WITH)
    t.raider("the_cube", "a1"), t.ship("heavy_cruiser", "a1")
    assert t.battle("a1").dice(RAIDER_SIDE) == [5, 5, 5, 5]
    t = Table(genesis=WITH)
    t.raider("the_cube", "a1"), t.ship("transport", "a1")
    assert t.rolled("a1", [6], raiders=[5] * 4).play("raider:c").exotech() == 2


@pytest.mark.rule("AE-135", "AE-136", "AE-146", "AE-141")
def test_commandeering():
    t = Table(genesis=WITH)
    t.hand("control_spike", "control_spike"), t.ship("transport", "a1")
    sphere = t.raider("mortality_sphere", "a3")
    assert not t.run(Op.FREE_ACTIONS).legal
    t.ship("transport", "a2"), t.raider("slashers", "a1")
    t.state.figures[sphere].damage = 1
    t.free("card:control_spike", "raider:d")
    assert (t.where("raider"), t.me.shield_damage[COMMANDEERED], t.question) == ("bay", 1, None)
    t.call("mortality_sphere")
    assert t.where("raider") == "bay" and figures_in(t.state, NEBULAE).bit_count() == 2
    assert t.go_home().play("pass").me.shield_damage[COMMANDEERED] == 0


@pytest.mark.rule("AE-137", "AE-138", "AE-139", "AE-152")
def test_a_commandeered_raider_is_a_ship():
    t = Table(genesis=WITH)
    t.control("slashers", "bay")
    other = t.raider("slashers", "nebula_6")
    t.launch("raider", "nebula_1").play("option:1").go_on()
    assert t.strike("a1").where("raider") == "nebula_1" and t.figure(other) == "nebula_6"
    t.raider("slashers", "a1")
    assert t.strike("a1").where("raider") == "nebula_1"
    assert t.go_home().play("module:treasury").stock() == {"credit": 1}
    t = Table(genesis=WITH)
    t.control("mortality_sphere", "a1")
    ships = bit(COMMANDEERED) | bit(t.ship("heavy_cruiser", "a1"))
    assert dice_of(t.state, t.content, ME, ships, place("a1")) == 6
    assert targeting_of(t.state, t.content, ME, ships) == 4


@pytest.mark.rule("AE-140", "AE-142")
def test_damage_and_events_do_not_end_control():
    t = Table(genesis=WITH)
    figure = t.control("korrugan_smugglers", "a1")
    assert t.do("damage_ship(board)").where("raider") == "a1"
    assert t.do("damage_ship(board)").where("raider") == "scrapyard"
    assert t.do("repair").where("raider") == "barge"
    assert t.event("nebula_rush").me.figure == figure


@pytest.mark.rule("AE-142", "AE-143", "AE-144", "AE-146")
def test_losing_a_battle_releases_it():
    t = Table(genesis=(*WITH, "corrupted_stars"))
    abductor = t.control("saucerian_abductor", "a1", FOE)
    t.raider("slashers", "a1"), t.ship("transport", "a1"), t.leaders("a3", 1)
    assert t.rolled("a1", [6], [1], [1]).legal == {"raider:s1", "raider:b", "exotech"}
    t.play("raider:s1").go_on()
    assert t.stock() == {"titanium": 1} and t.exotech() == 0
    assert t.foe.figure == NONE and t.figure(abductor).startswith("nebula")
    assert t.state.raiders[Rank.B].captives[ME] == 1


@pytest.mark.rule("AE-147")
def test_a_commandeered_frog():
    t = Table(genesis=WITH)
    t.state.newest_planet = place("b5")
    frog = t.call("cosmic_frog")
    first = list(t.state.raiders[Rank.B].modules)
    t.do("commandeer"), t.ship("raider", "a2")
    assert t.do("damage_ship(board)").where("raider") == "scrapyard"
    t.ship("raider", "a2"), t.ship("transport", "a1"), t.ship("transport", "a1", FOE)
    t.state.region = place("a1")
    assert not reaches_battle(t.state, t.content, t.me, COMMANDEERED)
    t.ship("raider", "a3")
    assert reaches_battle(t.state, t.content, t.me, COMMANDEERED)
    t.ship("raider", "a1")
    t.rolled("a1", [1], [6]).play("raider:b", f"module:{t.pack[MODULES][first[0]].id}").go_on()
    fresh = list(t.state.raiders[Rank.B].modules)
    assert t.foe.modules.has(first[0]) and t.figure(frog) == "b5"
    assert len(fresh) == 4 and not set(fresh) & set(first)


@pytest.mark.rule("AE-149")
def test_commandeering_the_abductor_frees_ones_own_leaders():
    t = Table(genesis=WITH)
    captives = t.state.raiders[Rank.B].captives
    captives[ME], captives[FOE] = 2, 1
    t.control("saucerian_abductor", "bay")
    assert (t.me.leaders, t.foe.leaders, captives[FOE]) == (2, 0, 1)


@pytest.mark.rule("AE-150", "AE-151")
def test_a_commandeered_hornet_stings_once():
    t = Table(genesis=WITH)
    hornet = t.control("hornets", "a1")
    t.ship("transport", "a1", FOE)
    assert (
        "player_0 wins the battle." in t.rolled("a1", [2], [4]).play("sting:hornet").go_on().log()
    )
    assert t.me.figure == NONE and t.figure(hornet).startswith("nebula")


@pytest.mark.rule("AE-158")
def test_a_commandeered_cube_is_predictable():
    t = Table(genesis=WITH)
    t.control("the_cube", "a1"), t.ship("fighter", "a1"), t.ship("transport", "a1", FOE)
    t.give(energy=3), t.hand("perfect_shot")
    assert t.battle("a1").play("card:perfect_shot").dice() == [5, 5, 5, 5, 6]


@pytest.mark.rule("AE-160")
def test_a_commandeered_hive():
    t = Table(genesis=WITH)
    hive = t.call("hive")
    t.state.raiders[Rank.A].hornets = 2
    t.do("commandeer"), t.ship("raider", "a1")
    assert t.do("damage_ship(board)").where("raider") == "scrapyard"
    assert t.state.raiders[Rank.A].hornets == 2
    t.ship("raider", "a1"), t.ship("transport", "a1", FOE)
    t.rolled("a1", [1], [6]).play("raider:a").go_on()
    assert (t.foe.stings, t.figure(hive), t.state.raiders[Rank.A].hornets) == (1, "a4", 3)
