"""Room actions and the ship's systems."""

import pytest

from meeplegym.envs.core.bits import bit
from meeplegym.envs.nemesis.names import Belief, Hatch, Specimen, Taint, Thing
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


@pytest.mark.rule("NE-148")
@pytest.mark.parametrize(
    ("room", "arrange", "picks", "check"),
    [
        (3, None, [], lambda t: t.me.signal),
        (4, lambda t: t.wound(0, "leg", "body"), [], lambda t: len(t.me.dressed) == 2),
        (4, lambda t: t.wound(0, "leg", dressed=True), [], lambda t: not t.me.dressed),
        (4, lambda t: setattr(t.me, "light_wounds", 2), [], lambda t: not t.me.light_wounds),
        (
            9,
            lambda t: t.unlock_pods(),
            ["launch"],
            lambda t: t.state.pods[1].hatch == Hatch.LAUNCHED,
        ),
        (19, None, [], lambda t: t.belief(0, 3) != "unknown"),
        (
            10,
            lambda t: (t.spawn("larva"), t.reveal("phosphates")),
            [],
            lambda t: t.told("is killed"),
        ),
        (10, lambda t: t.mark("burning", 1), [], lambda t: not t.state.burning),
        (
            10,
            lambda t: (t.spawn("adult"), t.next_event("damage")),
            [],
            lambda t: t.foes() == [("adult", 8)],
        ),
        (
            17,
            lambda t: t.next_items("grenade", "decoy"),
            ["deck:red", "item:decoy"],
            lambda t: (
                t.item_id(t.state.item_decks[0].cards[0]) == "grenade" and "decoy" in t.owned()
            ),
        ),
        (15, None, ["pod:2"], lambda t: t.state.pods[1].hatch == Hatch.UNLOCKED),
        ("monitoring_room", lambda t: t.hide(2), [], lambda t: t.place(2).token_knowers == 1),
        (
            "command_center",
            lambda t: t.close(1, 2),
            ["place:cockpit", "exit:3", "exit:4", "done"],
            lambda t: (t.door(1, 2), t.door(1, 4)) == ("open", "closed"),
        ),
    ],
)
def test_simple_rooms(room, arrange, picks, check):
    t = Table(at=room)
    if arrange:
        arrange(t)
    assert not check(t)
    assert check(t.do("room_action", *picks)) and len(t.me.hand) == 3


@pytest.mark.parametrize(("room", "after"), [(6, (1, True)), (7, (2, False))])
def test_the_canteen_and_shower_may_cleanse(room, after):
    t = Table(at=room, hand=[Taint.UNSCANNED])
    t.me.light_wounds, t.me.slimed = 2, True
    t.scans_find(False)
    t.do("room_action", "yes")
    assert (t.me.light_wounds, t.me.slimed) == after and t.hurt()[2] == 0


def test_the_cabins_give_a_sixth_card():
    t = Table(at=8)
    assert len(t.run(Op.ROUND).me.hand) == 6
    t.hand(0)
    t.mark("broken", 8)
    t.fill(t.me.deck, *["rest"] * 9)
    assert len(t.run(Op.ROUND).me.hand) == 5


@pytest.mark.rule("NE-115", "NE-117")
def test_surgery_removes_the_infection():
    t = Table(at=18, hand=[Taint.INFECTED])
    t.me.discards.push(Taint.CLEAN)
    t.me.larva = True
    t.do("room_action")
    assert (
        t.hurt() == (1, 0, 1)
        and not (t.me.larva or t.me.hand or t.me.discards)
        and t.state.passed == 1
    )


@pytest.mark.rule("NE-118")
@pytest.mark.parametrize("opened", [False, True])
def test_the_airlock_kills_unless_a_door_is_opened(opened):
    t = Table(at="airlock_control", items=["tools"])
    t.put(1, 3)
    t.mark("burning", 3)
    t.do("room_action", "place:slot_3")
    assert t.door(3, 1) == t.door(3, 7) == "closed"
    if opened:
        t.do("use:tools", "exit:3")
    t.end_round()
    assert (t.fate(1), t.marked("burning")) == (("alive", [3]) if opened else ("airlock", []))


def test_the_airlock_kills_the_queen_and_leaves_her_carcass():
    t = Table(at="airlock_control")
    t.spawn("queen", 3)
    t.do("room_action", "place:slot_3").end_round()
    assert t.state.queen_dead and not t.foes() and t.place(3).objects[Thing.CARCASS] == 1


@pytest.mark.rule("NE-133", "NE-134", "NE-140")
def test_hibernation():
    t = Table(at=11)
    t.state.time = 9
    t.mark("burning", 11)
    assert not t.can("room_action")
    t.state.time = 8
    assert t.do("room_action").status() == "asleep" and t.hurt() == (0, 0, 0)
    t.put(1, 12)
    assert not t.can("room_action")
    t.put(1, 1)
    t.do("room_action")
    assert t.state.coordinates_knowers == 2 and not t.can("room_action")


@pytest.mark.rule("NE-133", "NE-135")
@pytest.mark.parametrize(("room", "beside"), [(11, 6), (5, 6)])
def test_an_intruder_spoils_the_attempt(room, beside):
    t = Table(at=room)
    t.state.time = 8
    t.unlock_pods()
    t.spawn("adult", beside)
    t.noise_rolls("danger")
    assert t.do("room_action").status() == "active" and t.foes() == [("adult", room)]


@pytest.mark.rule("NE-135", "NE-136", "NE-137", "NE-138")
def test_boarding_waiting_and_launching():
    t = Table(at=5, players=3)
    t.put(1, 5)
    t.carry(0, Thing.EGG)
    assert not t.can("room_action")
    t.unlock_pods()
    t.do("room_action", "pass", "done")
    assert t.status() == "waiting" and t.state.passed == 1
    t.do("room_action", "launch")
    assert (t.status(0), t.status(1), t.seat) == ("escaped", "escaped", 2)


@pytest.mark.rule("NE-005", "NE-137", "NE-138", "NE-139", "NE-140")
def test_leaving_a_pod():
    t = Table(at=5)
    t.unlock_pods()
    t.do("room_action", "pass", "done")
    t.mark("broken", 5)
    t.state.first_player = 1
    assert t.run(Op.ROUND).legal == {"launch", "step_out", "pass"}
    t.state.pods[0].hatch = Hatch.LOCKED
    assert not t.can("launch")
    assert t.do("step_out").status() == "active" and t.state.actions_left == 2
    t = Table(at=5)
    t.unlock_pods()
    t.do("room_action", "pass", "done")
    t.spawn("adult", 5)
    assert t.status() == "active" and t.state.passed == 1


@pytest.mark.rule("NE-120", "NE-141", "NE-142")
def test_self_destruct():
    t = Table(at=12)
    assert t.do("room_action").state.self_destruct == 6
    assert t.do("room_action").state.self_destruct == 0
    t.state.self_destruct, t.state.first_player = 4, 1
    t.hand(0, *["rest"] * 5)
    t.end_round()
    assert t.state.pods[0].hatch == Hatch.UNLOCKED and t.seat == 0 and not t.can("room_action")
    t.state.pods[0].hatch = Hatch.LOCKED
    assert t.end_round("nest").state.pods[0].hatch == Hatch.LOCKED


@pytest.mark.rule("NE-143")
@pytest.mark.parametrize(
    ("room", "seen"),
    [(20, ["unknown", "damaged", "unknown"]), (14, ["working", "damaged", "working"])],
)
def test_engines_are_seen_in_private(room, seen):
    t = Table(at=room)
    t.state.working_engines = 0b101
    t.do("room_action")
    assert (
        [t.belief(0, engine) for engine in (1, 2, 3)] == seen
        and t.told("looks at engine 2", 1)
        and not t.told("damaged", 1)
    )


@pytest.mark.rule("NE-144", "NE-145")
@pytest.mark.parametrize(("rules", "seen"), [("tutorial", 0.5), ("official", -1)])
def test_repairs_are_secret(rules, seen):
    t = Table(at=21, items=["tools"], rules=rules)
    t.state.working_engines = 1
    t.other.engine_beliefs[0] = Belief.WORKING
    assert t.do("use:tools", "mode:second").belief(0, 1) == "working"
    t.play("damaged")
    assert t.state.working_engines == 0 and t.sees(1)["engines:1"] == seen


@pytest.mark.rule("NE-146")
def test_the_cockpit_looks_or_steers():
    t = Table(at=1)
    t.do("room_action", "mode:first")
    assert t.state.destination == 1 and not t.told("sees", 1) and t.told("sees", 0)
    assert t.do("room_action", "letter:c").state.destination == 2


@pytest.mark.rule("NE-149", "NE-150", "NE-151")
def test_research():
    t = Table(at=16)
    t.do("room_action")
    assert t.state.nest_eggs == 4 and t.told("rolls for noise")
    t.put(0, 13)
    t.do("room_action")
    assert (
        t.state.revealed == bit(Specimen.EGG)
        and t.me.carries(Thing.EGG)
        and any(t.state.flaws.amounts)
    )
    for rules in ("tutorial", "official"):
        t = Table(at=13, rules=rules)
        t.litter(13, Thing.CARCASS)
        assert t.can("room_action") == (rules == "official")
    t = Table(at=3, hand=["intranet"])
    t.litter(13, Thing.CARCASS)
    assert t.do("play:intranet", "place:slot_13").state.revealed == bit(Specimen.CARCASS)
