"""The player phase, costs and interruptions."""

import pytest

from meeplegym.envs.core.bits import bit
from meeplegym.envs.nemesis.names import Taint, Thing
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


@pytest.mark.rule("NE-021", "NE-022")
def test_a_round_refills_hands_and_moves_the_token():
    t = Table()
    t.hand(0, "rest")
    t.fill(t.me.deck, "search")
    t.fill(t.me.discards, *["demolition"] * 5)
    t.run(Op.ROUND)
    assert (len(t.me.hand), len(t.me.deck), len(t.me.discards), t.seat) == (5, 2, 0, 1)


@pytest.mark.rule("NE-001", "NE-002", "NE-023", "NE-024")
def test_turns_go_clockwise_and_skip_those_who_passed():
    t = Table(players=3)
    t.me.number, t.other.number = 2, 1
    assert t.do("move:1").seat == 0
    assert t.do("move:1").seat == 1
    assert t.do("pass", "done").seat == 2
    assert t.do("pass", "done", "move:1", "move:1").seat == 0
    t.next_token("blank")
    t.next_event("bulkheads_open")
    assert t.do("pass", "done").state.time == 14


@pytest.mark.rule("NE-025")
def test_passing_may_discard_anything():
    t = Table(hand=[Taint.UNSCANNED])
    t.do("pass", "contamination", "card:rest", "done")
    assert len(t.me.hand) == 3 and Taint.UNSCANNED in t.me.discards


@pytest.mark.rule("NE-026", "NE-027", "NE-028")
def test_fire_wounds_once_a_turn_and_an_empty_hand_is_no_pass():
    t = Table()
    t.hand(0, "rest", "rest")
    t.mark("burning", 7)
    t.do("move:1", "move:1")
    assert t.hurt() == (1, 0, 0) and not t.state.passed
    t.do("pass", "done", "pass")
    assert t.told("from fire, and now has 2") == 1 and t.told("is serious") == 0


@pytest.mark.rule("NE-029")
def test_bleeding_comes_before_fire_and_forty_actions_end_a_round():
    t = Table()
    t.wound(0, "bleeding", "body")
    t.mark("burning", 7)
    t.me.light_wounds = 2
    t.me.actions = 40
    assert not t.can("move:1")
    assert t.do("pass", "done").fate() == "fire"


@pytest.mark.rule("NE-030", "NE-031")
def test_costs_are_paid_with_other_action_cards():
    t = Table(hand=["search", "reconnaissance", Taint.UNSCANNED])
    t.do("play:reconnaissance", "exit:1")
    assert t.legal == {"card:search", "card:rest"}
    t.play("card:search")
    assert len(t.me.hand) == 3 and t.where() == 6
    t.hand(0, "reconnaissance", Taint.UNSCANNED)
    assert not t.can("play:reconnaissance")


@pytest.mark.rule("NE-004", "NE-032", "NE-033", "NE-034")
def test_combat_limits_what_can_be_done():
    t = Table(at=3, hand=["search", "adrenaline", "demolition"], items=["energy_charge"])
    t.place(3).items = 1
    t.litter(3, Thing.CARCASS)
    either = {"play:demolition", "use:energy_charge", "move:1"}
    peaceful = {"play:search", "pick_up", "room_action", "careful_move:1", "activate"}
    fighting = {"play:adrenaline", "shoot", "melee"}
    assert t.do().legal >= either | peaceful and not t.legal & fighting
    t.spawn("adult", 3)
    assert t.do().legal >= either | fighting and not t.legal & peaceful
    assert t.do("use:energy_charge", "exit:1", "card:rest").told("uses Energy Charge", 1)


@pytest.mark.rule("NE-035", "NE-036")
def test_useless_actions_are_illegal_and_granted_ones_are_free():
    t = Table(at=3, hand=["computer_skills"], items=["bandages"])
    assert not t.can("use:bandages") and not t.can("play:rest")
    t.do("play:computer_skills", "mode:second")
    assert (
        t.me.signal
        and len(t.me.hand) == 4
        and t.state.actions_left == 1
        and not t.can("room_action")
    )


@pytest.mark.rule("NE-047", "NE-048")
def test_an_interruption_cancels_a_paid_action():
    t = Table(items=["synthetic_food"])
    t.put(1, 7)
    t.hand(1, "interruption")
    t.state.passed = bit(1)
    t.do("use:synthetic_food", "play:interruption")
    assert len(t.me.hand) == 4 and "synthetic_food" in t.owned() and t.state.actions_left == 1


@pytest.mark.rule("NE-047", "NE-048")
def test_an_interruption_can_be_interrupted():
    t = Table(hand=["interruption"])
    t.put(1, 7)
    t.hand(1, "interruption")
    assert t.do("move:1", "card:rest", "play:interruption", "play:interruption").where() == 6


@pytest.mark.rule("NE-147")
def test_players_may_lie_in_public():
    t = Table(at=21, table_talk=True)
    t.state.working_engines = 0
    t.do("room_action", "talk", "topic:engine", "engine:1", "working")
    assert t.sees(1)["engine_claims:next_1:1"] == 1 and "engines:1" not in t.sees(1)
    t.do("talk", "topic:coordinates", "letter:a", "world:mars", "talk", "topic:agree", "no")
    assert t.told("A leads to Mars", 1) and not t.can("talk") and not Table().can("talk")


def test_a_round_is_idle_only_if_its_first_act_is_to_pass():
    t = Table()
    t.do("move:1", "pass", "done", "pass", "done")
    assert (t.me.active_rounds, t.me.idle_rounds) == (1, 0)
    assert (t.other.active_rounds, t.other.idle_rounds) == (0, 1)
