"""Where cards meet raiders' abilities, payments and set-up."""

import pytest

from meeplegym.envs.andromedas_edge.names import Resource
from meeplegym.envs.andromedas_edge.rules.hands import hold
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.andromedas_edge.tables import TACTICS
from meeplegym.envs.kit import Scenario

from andromedas_edge.table import FOE, GAME, ME, Table

WITH = ("exotech", "commandeering")


@pytest.mark.rule("AE-052", "AE-157", "AE-163")
@pytest.mark.parametrize("pirates", ["raiders'", "opponent's", "own"])
def test_no_card_brings_a_ship_through_freeze(pirates):
    t = Table(genesis=WITH)
    if pirates == "raiders'":
        t.raider("ice_pirates", "a1")
    else:
        t.control("ice_pirates", "a1", ME if pirates == "own" else FOE)
    t.ship("transport", "a1"), t.ship("transport", "a1", FOE), t.ship("fighter", "a2")
    t.hand("quiet_landing", "shell_game")
    assert ("card:shell_game" in t.battle("a1").legal) == (pirates == "own")
    landings = t.play("card:quiet_landing").legal
    assert "region:a3" in landings and ("region:a1" in landings) == (pirates == "own")


@pytest.mark.rule("AE-156", "AE-163")
def test_a_kraken_that_a_card_brings_in_pulls():
    t = Table(genesis=WITH)
    t.control("galactic_kraken", "b5"), t.ship("transport", "a1"), t.hand("shell_game")
    t.ship("transport", "a1", FOE), t.ship("fighter", "b2", FOE)
    slashers = [t.raider("slashers", where) for where in ("nebula_1", "nebula_2")]
    log = t.battle("a1").play("card:shell_game", "ship:raider").log()
    assert "player_1's fighter moves to a1." in log
    assert sum(line == "A raider moves to a1: Slashers." for line in log) == len(slashers)


@pytest.mark.rule("AE-132", "AE-134")
def test_no_card_makes_the_frog_strike_next_door():
    for where, strikes in (("a2", False), ("a5", True)):
        t = Table()
        t.raider("cosmic_frog", where), t.hand("bait")
        assert ("card:bait" in t.strike("a1").legal) == strikes


@pytest.mark.rule("AE-147", "AE-177")
def test_a_defeated_frog_goes_where_a_new_one_would():
    t = Table(genesis=(*WITH, "corrupted_stars"))
    frog = t.control("cosmic_frog", "a1")
    t.ship("transport", "a1", FOE)
    t.rolled("a1", [1], [6]).play("exotech").go_on()
    assert t.figure(frog) in ("c2", "c5")


@pytest.mark.rule("AE-146")
def test_a_commandeered_raider_is_no_last_ship():
    t = Table(genesis=WITH)
    t.control("slashers", "bay"), t.ship("transport", "a1"), t.give(nanocarbon=9)
    t.ship("transport", "b5"), t.ship("transport", "c1")
    t.give(credit=9, titanium=1, ice=1)
    t.me.leaders = 9
    t.do("develop").play("region:a1")
    t.do("develop").play("region:b5")
    assert t.do("develop").me.developments.bit_count() == 2


@pytest.mark.rule("AE-026")
def test_no_card_is_played_during_set_up():
    game = Scenario(GAME, players=1, unity="evolved")
    for card in ("imitation", "change_of_heart"):
        hold(game.state, game.content, ME, game.row(TACTICS, card))
    game.play(min(game.legal))
    assert game.question == Op.TURN and sum(game.state.players[ME].tracks) == 2


@pytest.mark.rule("AE-221")
def test_a_card_that_pays_as_a_credit_can_save_the_named_resource():
    t = Table()
    t.give(titanium=1, energy=1), t.hand("barter")
    t.do("cards_as_credits").do("build").play("build:fighter")
    assert t.legal == {"resource:titanium", "card:barter"}
    assert t.play("card:barter").stock() == {"titanium": 1} and t.where("fighter") == "bay"


@pytest.mark.rule("AE-221", "AE-100")
def test_wild_nanocarbon_can_save_the_named_resource():
    t = Table()
    t.faction("funginar_sporegots"), t.ship("transport", "a3"), t.give(titanium=2, nanocarbon=1)
    t.me.leaders = 2
    assert t.do("develop").legal == {"resource:titanium", "resource:nanocarbon"}
    t.play("resource:nanocarbon")
    assert t.me.developments and t.me.stock[Resource.TITANIUM] == 1


@pytest.mark.rule("AE-213")
def test_scripts_that_set_each_other_off_stop_after_700_words():
    t = Table()
    t.state.words_run = 0
    assert t.do("on(repair, repair); repair").me.vp == 10 + 699
