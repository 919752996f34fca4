"""Moving, exploring, noise, doors and encounters."""

import pytest

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.names import Kind, Noise, Taint
from meeplegym.envs.nemesis.rules.movement import NoiseResult
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


@pytest.mark.rule("NE-003", "NE-037")
def test_a_move_needs_an_open_corridor():
    t = Table()
    t.close(7, 6)
    t.smash(7, 8)
    assert {a for a in t.do().legal if a.startswith("move")} == {"move:2", "move:3"}
    assert t.do("move:3").where() == 3 and len(t.me.hand) == 4


@pytest.mark.rule("NE-038", "NE-039", "NE-040")
def test_a_careful_move_places_the_noise():
    t = Table()
    t.hide(6, token="danger_2")
    t.put(1, 6)
    t.make_noise(8, 4, 7, 9, 11)
    t.make_noise(6, 2)
    assert not t.can("careful_move:2")
    assert t.do("careful_move:1").legal == {"exit:1", "exit:2", "exit:3"}
    assert t.play("exit:3").noisy(6) == [3, 4] and len(t.me.hand) == 3 and not t.told("rolls")


@pytest.mark.rule("NE-060", "NE-061", "NE-062")
@pytest.mark.parametrize(
    ("token", "items", "check", "rolls"),
    [
        ("fire_2", 2, lambda t: t.marked("burning") == [6], 1),
        ("malfunction_4", 4, lambda t: t.marked("broken") == [6], 1),
        ("slime_3", 3, lambda t: t.me.slimed, 1),
        ("door_1", 1, lambda t: t.door(6, 7) == "closed", 1),
        ("silence_1", 1, lambda t: not t.noisy(6), 0),
        ("danger_2", 2, lambda t: t.noisy(6) == [1, 2, 3, 4], 0),
    ],
)
def test_exploration_tokens_take_effect(token, items, check, rolls):
    t = Table()
    t.hide(6, token=token)
    t.do("move:1")
    assert (
        check(t)
        and t.place(6).items == items
        and t.told("rolls for noise") == rolls
        and 6 in t.marked("explored")
    )


@pytest.mark.rule("NE-062", "NE-082")
def test_company_means_no_roll_and_no_encounter():
    t = Table()
    t.put(1, 6)
    t.spawn("adult", 5)
    t.do("move:1", "move:3")
    assert t.where() == 5 and not t.told("rolls") and not t.told("encounter")


@pytest.mark.rule("NE-063", "NE-064", "NE-071")
def test_door_tokens_need_a_working_door_and_intruders_reveal_nothing():
    t = Table(at=2, items=["vent_plans"])
    t.hide(4, token="door_1")
    t.hide(8, token="door_1")
    t.smash(4, 8)
    t.do("use:vent_plans", "place:slot_4", "move:1")
    assert t.where() == 8 and not t.state.closed
    t.hide(6)
    t.spawn("adult", 7)
    t.event("bulkheads_open")
    assert t.foes() == [("adult", 6)] and 6 not in t.marked("explored")


@pytest.mark.rule("NE-064", "NE-069", "NE-070")
def test_slime_turns_silence_into_danger():
    t = Table()
    t.hide(6, "slime_room", "silence_1")
    assert t.do("move:1").noisy(6) == [1, 2, 3, 4]
    assert t.do("move:3").noisy(5) == [1, 2, 3, 4] and t.me.slimed


@pytest.mark.rule("NE-005", "NE-065", "NE-066", "NE-070", "NE-083")
def test_noise_twice_is_an_encounter():
    t = Table(at=6)
    t.noise_rolls(4, 1)
    t.next_token("adult", 3)
    t.make_noise(2, 1)
    t.close(2, 1)
    t.do("move:3")
    assert t.noisy(5) == [4] and t.noisy(2) == [1, 2, 3]
    t.put(0, 6)
    t.do("move:4")
    assert (
        t.foes() == [("adult", 2)]
        and not t.state.noise
        and not t.in_bag("adult")
        and not t.told("attacks")
    )


@pytest.mark.rule("NE-083", "NE-101")
@pytest.mark.parametrize(
    ("hand", "attacked"), [(["rest"] * 3, True), (["rest"] * 3 + [Taint.UNSCANNED], False)]
)
def test_a_short_hand_suffers_a_surprise_attack(hand, attacked):
    t = Table()
    t.hand(0, *hand)
    t.hand(1)
    t.noise_rolls(1)
    t.make_noise(6, 7)
    t.next_token("adult", 3)
    t.next_attacks("scratch")
    assert t.do("move:1").me.light_wounds == attacked


@pytest.mark.rule("NE-067", "NE-068")
@pytest.mark.parametrize(
    ("rules", "door", "noise"),
    [("tutorial", "closed", [1, 2, 3, 4]), ("official", "destroyed", [])],
)
def test_danger_draws_neighbours(rules, door, noise):
    t = Table(rules=rules)
    t.spawn("adult", 6)
    t.close(6, 7)
    t.spawn("creeper", 3)
    t.put(1, 3)
    t.perform(NoiseResult(seat=0, result=Noise.DANGER))
    assert (t.door(6, 7), t.noisy(7)) == (door, noise)
    t.spawn("queen", 8)
    t.perform(NoiseResult(seat=0, result=Noise.DANGER))
    assert ("queen", 7) in t.foes() and ("creeper", 3) in t.foes()


@pytest.mark.rule("NE-084")
def test_the_blank_fills_the_exits():
    t = Table()
    t.next_token("blank")
    t.run(Op.ENCOUNTER, seat=0)
    assert (
        t.noisy(7) == [1, 2, 3, 4] and not t.foes() and t.in_bag("blank") == t.in_bag("adult") == 1
    )


@pytest.mark.rule("NE-085", "NE-086")
@pytest.mark.parametrize(
    ("rules", "token", "asked"),
    [("tutorial", "blank", True), ("official", "blank", False), ("official", "adult", True)],
)
def test_the_first_encounter_forces_the_objectives(rules, token, asked):
    t = Table(rules=rules)
    t.undecided()
    t.next_token(token)
    t.make_noise(7, 6)
    t.perform(NoiseResult(seat=0, result=Noise.EXIT_1))
    assert (t.question == Op.OBJECTIVE) == asked and bool(t.foes()) == (token == "adult")
    if asked:
        assert (
            t.play(max(t.legal)).seat == 1
            and t.me.kept != NONE
            and t.told("player_0 keeps an objective", 1)
        )


@pytest.mark.rule("NE-087")
def test_any_first_figure_or_the_end_forces_the_objectives():
    t = Table(players=3)
    t.undecided()
    t.me.larva = True
    t.retire(1, "asleep")
    assert t.event("eclosion").question == Op.OBJECTIVE and t.seat == 1
    t = Table()
    t.undecided()
    t.retire(1, "escaped")
    assert t.jump().question == Op.OBJECTIVE and t.seat == 1


@pytest.mark.rule("NE-088", "NE-089")
def test_figures_run_out():
    t = Table()
    for number in (2, 2, 2, 2, 2, 2, 2, 21):
        t.spawn("adult", number)
    t.next_token("adult")
    t.run(Op.ENCOUNTER, seat=0)
    assert t.foes() == [("adult", 7), ("adult", 21)] and t.in_bag("adult") == 7
    t.spawn("queen", 1)
    t.next_token("queen")
    t.run(Op.ENCOUNTER, seat=0)
    assert len(t.foes()) == 3


@pytest.mark.rule("NE-072")
def test_intruders_break_a_door_and_stay():
    t = Table(at=1)
    t.spawn("adult")
    t.spawn("adult")
    t.close(7, 8)
    t.event("malfunction")
    assert t.foes() == [("adult", 7)] * 2 and t.door(7, 8) == "destroyed"


@pytest.mark.rule("NE-071", "NE-073", "NE-074")
def test_the_thirteenth_door_takes_the_oldest_token():
    t = Table(items=["tools"])
    t.smash(7, 6)
    for a, b in [
        (1, 2),
        (1, 3),
        (1, 4),
        (2, 6),
        (4, 8),
        (5, 6),
        (5, 10),
        (8, 9),
        (9, 12),
        (10, 13),
        (12, 16),
    ]:
        t.close(a, b)
    assert t.do("use:tools").legal == {"exit:2", "exit:3"}
    assert t.play("exit:2").door(7, 8) == "closed" and t.door(7, 6) == "open"


@pytest.mark.rule("NE-076", "NE-157")
@pytest.mark.parametrize(
    ("field", "token", "reason"),
    [("burning", "fire_1", "fire"), ("broken", "malfunction_1", "malfunction")],
)
def test_a_ninth_marker_destroys_the_ship(field, token, reason):
    t = Table()
    t.retire(1, "asleep")
    t.mark(field, 1, 2, 3, 4, 5, 8, 9, 10)
    t.hide(6, token=token)
    t.do("move:1")
    assert t.end_reason == reason and t.fate(0) == t.fate(1) == "explosion"


@pytest.mark.rule("NE-077")
def test_where_markers_can_go():
    t = Table()
    t.hide(15)
    t.mark("burning", 15, 16)
    t.event("damaging_fire")
    assert t.marked("burning") == [11, 12, 15, 16, 18, 21] and not t.marked("broken")


@pytest.mark.rule("NE-075", "NE-078")
def test_a_malfunction_stops_the_action_and_the_computer_only():
    t = Table(at=3, hand=["risk_assessment"])
    assert t.can("room_action") and t.can("play:risk_assessment")
    t.mark("broken", 3, 21)
    assert not t.can("room_action") and not t.can("play:risk_assessment")
    t.put(0, 21)
    t.give(0, "tools")
    t.hand(1)
    t.do("use:tools", "mode:second", "card:rest", "working")
    assert has(t.state.working_engines, 0) and 21 in t.marked("broken")


@pytest.mark.rule("NE-079", "NE-080", "NE-081")
def test_the_vents_return_a_token_if_there_is_one():
    t = Table()
    t.spawn("adult", 2, injuries=3)
    t.spawn("breeder", 2)
    t.make_noise(2, "vents")
    t.state.bag = t.content.tokens_of[Kind.BLANK] | t.content.tokens_of[Kind.BREEDER]
    t.event("bulkheads_open")
    assert (
        not t.foes() and (t.in_bag("adult"), t.in_bag("breeder")) == (1, 2) and t.noisy(2) == [1, 2]
    )
