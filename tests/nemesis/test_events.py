"""The event phase."""

import pytest

from meeplegym.envs.nemesis.names import Hatch, Taint, Thing
from meeplegym.envs.nemesis.rules.wounds import set_larva, set_slime
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


@pytest.mark.rule("NE-119", "NE-120", "NE-121", "NE-128")
def test_the_phase_runs_in_order():
    t = Table()
    t.state.self_destruct = 6
    t.spawn("adult")
    t.next_attacks("scratch")
    t.end_round()
    steps = [
        next(i for i, line in enumerate(t.log()) if word in line)
        for word in ("explodes in 5", "Scratch", "Event", "The bag", "Round 2, with 14 rounds")
    ]
    assert steps == sorted(steps)


@pytest.mark.rule("NE-123", "NE-124", "NE-125")
def test_fire_hurts_intruders_once_and_burns_eggs():
    t = Table()
    foe = t.spawn("adult", 1)
    t.mark("burning", 1, 3, 7, 16)
    t.litter(16, Thing.EGG)
    t.next_attacks(0)
    t.next_event("damage")
    t.run(Op.FIRE_DAMAGE)
    assert (foe.injuries, foe.place + 1, t.hurt()) == (1, 3, (0, 0, 0)) and (
        t.state.nest_eggs,
        t.place(16).objects[Thing.EGG],
    ) == (4, 1)
    t.hide(16)
    t.run(Op.FIRE_DAMAGE)
    assert t.state.nest_eggs == 4


@pytest.mark.rule("NE-123", "NE-124", "NE-149")
def test_the_fire_weakness_doubles_the_burning():
    t = Table()
    t.reveal("fire")
    foe = t.spawn("adult", 16)
    t.mark("burning", 16)
    t.next_attacks(6)
    t.run(Op.FIRE_DAMAGE)
    assert (foe.injuries, t.state.nest_eggs) == (2, 3)


@pytest.mark.rule("NE-126", "NE-127")
def test_listed_intruders_move_once():
    t = Table()
    t.spawn("adult", 1)
    t.spawn("queen", 1)
    t.spawn("adult")
    t.state.event_discards.push(0)
    t.event("bulkheads_open")
    assert (
        t.foes() == [("adult", 3), ("adult", 7), ("queen", 1)] and len(t.state.event_discards) == 2
    )
    t.state.events.clear()
    assert len(t.run(Op.EVENT).state.events) == 1


@pytest.mark.rule("NE-126", "NE-142")
@pytest.mark.parametrize(
    ("event", "arrange", "check"),
    [
        (
            "regeneration",
            lambda t: t.spawn("adult", injuries=3),
            lambda t: t.state.intruders[0].injuries == 1,
        ),
        (
            "eclosion",
            lambda t: set_larva(t.state, 0, True),
            lambda t: t.fate() == "larva" and t.foes() == [("creeper", 7)],
        ),
        (
            "eclosion",
            lambda t: t.me.deck.push(Taint.INFECTED),
            lambda t: t.me.larva and len(t.me.discards) == 4,
        ),
        ("bulkheads_open", lambda t: t.close(1, 2), lambda t: not t.state.closed),
        (
            "damaging_fire",
            lambda t: (t.mark("burning", 7), t.close(7, 6)),
            lambda t: (t.marked("broken"), t.marked("burning")) == ([7], [3, 7, 8]),
        ),
        (
            "coolant_leak",
            lambda t: (t.mark("broken", 12), t.retire(1, "asleep")),
            lambda t: t.state.self_destruct == 6,
        ),
        (
            "egg_protection",
            lambda t: (t.carry(0, Thing.EGG), t.put(1, 16)),
            lambda t: t.told("has an encounter in") == 2,
        ),
        (
            "damage",
            lambda t: (t.spawn("adult"), t.spawn("creeper", 21)),
            lambda t: t.marked("broken") == [7],
        ),
        (
            "hunt_2",
            lambda t: (t.spawn("adult", 6), t.put(1, 11)),
            lambda t: t.foes() == [("adult", 7)],
        ),
        ("hunt_3", lambda t: t.spawn("adult", 18), lambda t: t.foes() == [("adult", 21)]),
        (
            "malfunction",
            lambda t: None,
            lambda t: t.marked("broken") == [1] and len(t.state.events) == 20,
        ),
        (
            "life_support_failure",
            lambda t: None,
            lambda t: t.marked("broken") == [4, 6, 13, 18] and len(t.state.events) == 19,
        ),
        ("hatching", lambda t: None, lambda t: (t.state.nest_eggs, t.in_bag("larva")) == (4, 5)),
        (
            "hatching",
            lambda t: (t.put(0, 16), t.hand(0)),
            lambda t: t.me.larva and t.in_bag("larva") == 4,
        ),
        (
            "scent_of_prey",
            lambda t: set_slime(t.state, 0, True),
            lambda t: t.noisy(7) == [1, 2, 3, 4] and not t.noisy(21),
        ),
        ("nest", lambda t: None, lambda t: t.noisy(16) == [1, 2, 3, 4]),
        ("pod_ejection", lambda t: None, lambda t: t.state.pods[0].hatch == Hatch.LAUNCHED),
        (
            "pod_ejection",
            lambda t: (t.put(0, 5), t.unlock_pods(), t.do("room_action", "pass", "done")),
            lambda t: t.status() == "escaped",
        ),
        (
            "lurking",
            lambda t: (t.spawn("breeder", 1), t.spawn("adult")),
            lambda t: t.foes() == [("adult", 7)] and t.in_bag("breeder") == 1,
        ),
        ("flammable_compounds", lambda t: None, lambda t: t.marked("burning") == [11]),
        (
            "flammable_compounds",
            lambda t: t.mark("burning", 11),
            lambda t: t.marked("burning") == [6, 8, 11, 14, 15],
        ),
        (
            "consuming_fire",
            lambda t: (t.mark("burning", 7), setattr(t.place(7), "items", 3)),
            lambda t: not t.place(7).items and t.marked("burning") == [3, 6, 7, 8],
        ),
        ("vent_noise", lambda t: None, lambda t: t.noisy(2) == [1, 2] and not t.told("noise:")),
        (
            "vent_noise",
            lambda t: t.make_noise(2, "vents"),
            lambda t: t.told("noise:") == t.told("player_1 rolls") == 1,
        ),
        ("short_circuit", lambda t: None, lambda t: t.marked("broken") == [3, 10, 12, 14]),
    ],
)
def test_events(event, arrange, check):
    t = Table()
    arrange(t)
    assert not check(t)
    assert check(t.event(event))


@pytest.mark.rule("NE-128", "NE-129")
@pytest.mark.parametrize(
    ("token", "bag"), [("larva", (0, 0, 1, 0)), ("creeper", (0, 0, 0, 1)), ("blank", (0, 0, 1, 0))]
)
def test_the_bag_develops(token, bag):
    t = Table()
    t.next_token(token)
    t.run(Op.DEVELOP_BAG)
    assert tuple(map(t.in_bag, ("larva", "creeper", "adult", "breeder"))) == bag and t.in_bag(
        "blank"
    )


@pytest.mark.rule("NE-130", "NE-132")
def test_an_adult_token_makes_those_out_of_combat_roll():
    t = Table(at=5, players=3)
    t.unlock_pods()
    t.do("room_action", "pass", "done")
    t.put(1, 1)
    t.spawn("adult", 21)
    t.noise_rolls(3, 4)
    t.next_token("adult")
    t.run(Op.DEVELOP_BAG)
    assert (t.noisy(5), t.noisy(1), t.told("rolls for noise:"), t.in_bag("adult")) == (
        [3],
        [4],
        2,
        1,
    )


@pytest.mark.rule("NE-131", "NE-132")
@pytest.mark.parametrize(("room", "eggs", "after"), [(7, 5, 6), (7, 8, 8), (7, 0, 0), (16, 5, 5)])
def test_the_queen_lays_or_appears(room, eggs, after):
    t = Table(at=room)
    t.state.nest_eggs = t.state.eggs = eggs
    t.next_token("queen")
    t.run(Op.DEVELOP_BAG)
    assert (
        t.state.nest_eggs == after
        and t.foes() == [("queen", 16)] * (room == 16)
        and t.in_bag("queen") == (room != 16)
    )
