"""What the full observation says is left to do, and the way there."""

import pytest

from meeplegym.envs.core.bits import bit
from meeplegym.envs.nemesis import tables
from meeplegym.envs.nemesis.names import Belief, Thing

from nemesis.table import Table


def shown(t, field, seat=0):
    values, names = t.position.observe(seat)[0], t.setup.feature_names
    found = zip(names, values.tolist(), strict=True)
    return {n.partition(":")[2]: x for n, x in found if x and n.startswith(f"{field}:")}


def ways(t, errand, seat=0):
    return [int(n[-1]) for n in shown(t, "errand_ways", seat) if n.startswith(f"{errand}:")]


def errands(t, seat=0):
    return {name.partition(":")[0] for name in shown(t, "errands", seat)}


def aiming(objective, **options):
    t = Table(observation="full", **options)
    t.aim_for(0, objective)
    return t


def test_the_easiest_way_goes_round_a_closed_door_and_an_intruder():
    t = aiming("earth")
    assert ways(t, "hibernate") == [1, 2]
    assert shown(t, "errands")["hibernate:distance"] == 2 / 8
    t.close(6, 11)
    assert ways(t, "hibernate") == [2]
    t.spawn("adult", 8)
    assert ways(t, "hibernate") == [1]


def test_an_errand_ends_when_it_is_done():
    t = aiming("corpse")
    assert (ways(t, "signal"), ways(t, "pick_up")) == ([3], [1, 2])
    assert (ways(t, "any_step"), shown(t, "wanted")) == ([3], {"blue_corpse": 1})
    t.put(0, 3)
    assert shown(t, "errands")["signal:here"] == 1
    t.me.signal = True
    t.carry(0, Thing.BLUE_CORPSE)
    assert not errands(t) & {"signal", "pick_up", "any_step"}
    assert shown(t, "wanted") == {"blue_corpse": 0.5}


def test_a_room_that_is_not_found_is_sought_where_its_tile_can_lie():
    t = aiming("corpse")
    t.hide(3, "armory")
    t.hide(2, "comms_room")
    t.hide(8)  # An extra room, next door
    assert shown(t, "errands")["signal:sought"] == 1
    assert ways(t, "signal") == [3]
    t.place(2).room_knowers = bit(0)
    assert (ways(t, "signal"), shown(t, "errands")["signal:open"]) == ([1], 1)


def test_a_specimen_is_fetched_and_then_taken_to_the_laboratory():
    t = aiming("study_egg", at=16)
    assert shown(t, "errands")["take_egg:here"] == 1 and "analyse" not in errands(t)
    t.carry(0, Thing.EGG)
    assert "analyse" in errands(t) and "take_egg" not in errands(t)


@pytest.mark.parametrize(("objective", "letter"), [("earth", "a"), ("mars", "b")])
def test_the_ship_is_judged_only_by_what_the_seat_has_seen(objective, letter):
    t = aiming(objective)
    t.state.coordinates, t.state.destination = t.row(tables.COORDINATES, "emvd"), 0
    t.state.working_engines = 0b111
    assert {"engines", "course"} <= errands(t) and not shown(t, "good_letters")
    t.state.coordinates_knowers = bit(0)
    t.me.engine_beliefs[0] = t.me.engine_beliefs[1] = Belief.WORKING
    assert shown(t, "good_letters") == {letter: 1}
    assert errands(t) & {"engines", "course"} == ({"course"} if objective == "mars" else set())


def test_in_co_op_a_step_is_that_of_the_nearest():
    t = aiming("crew_egg", mode="coop")
    t.aim_for(1, "crew_earth")
    assert "take_egg" in errands(t, 0) & errands(t, 1)
    assert "your_step" in errands(t, 1) - errands(t, 0)


def test_every_exit_of_a_tie_is_shown():
    t = aiming("corpse", at=11)
    t.close(11, 6)
    t.close(11, 8)
    t.close(8, 7)
    t.close(8, 4)
    t.smash(11, 8)
    # To the Comms Room: a closed door and three moves by room 6, or by room 8.
    assert ways(t, "signal") == [2, 3]
