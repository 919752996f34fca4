"""Rulings where the rulebook is silent."""

import pytest

from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


@pytest.mark.rule("NE-175")
def test_an_interrupter_knows_the_declared_pick():
    t = Table(hand=["reconnaissance"])
    t.put(1, 7)
    t.hand(1, "interruption")
    t.do("play:reconnaissance", "exit:2")
    assert t.question == Op.INTERRUPT and t.sees(1)["prompt_exit:2"] and len(t.me.hand) == 3


@pytest.mark.rule("NE-176")
def test_a_refusal_wastes_a_treatment_but_not_covering_fire():
    t = Table(hand=["suppressive_fire"], items=["bandages"])
    t.put(1, 7)
    t.other.light_wounds = 1
    assert t.do("use:bandages", "card:rest", "no").other.light_wounds == 1 and t.owned() == [
        "rifle"
    ]
    t.spawn("adult")
    assert t.do("play:suppressive_fire", "mode:second", "exit:1", "no", "exit:2").where() == 8


@pytest.mark.rule("NE-177")
def test_armor_stops_a_larva_but_not_a_summoning():
    t = Table(items=["armor"])
    t.spawn("creeper")
    t.next_token("larva")
    assert t.attacks("summoning").question is None and len(t.foes()) == 2
    t.attacks("bite").play("use:armor")
    assert not t.me.larva and ("larva", 7) in t.foes()


@pytest.mark.rule("NE-178")
def test_dropping_one_of_a_bound_pair_frees_the_other():
    t = Table(items=["duct_tape", "extinguisher"])
    assert len(t.do("use:duct_tape").state.item_decks[1].discards) == 1
    assert t.do("drop", "item:extinguisher").me.held[0].bundle == 0


@pytest.mark.rule("NE-179")
def test_inactive_quest_items_stay_put():
    t = Table(at=2, cast=["soldier", "scout"], items=["grenade", "decoy"])
    assert t.do("drop").legal == {"item:assault_rifle", "item:grenade", "item:decoy"}
    assert not t.play("item:assault_rifle").can("activate")


@pytest.mark.rule("NE-180")
def test_an_engine_is_worth_a_second_look_only_once_handled():
    t = Table(at=21)
    assert not t.do("room_action").can("room_action")
    t.me.stale_engines = 1
    assert t.can("room_action")
