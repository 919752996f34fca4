"""The end of the game and objectives."""

import pytest

from meeplegym.envs.core.bits import bit
from meeplegym.envs.nemesis import tables
from meeplegym.envs.nemesis.names import Fate, Specimen, Taint, Thing
from meeplegym.envs.nemesis.rules.wounds import die
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


def wins(objective, facts):
    """Whether seat 0, number 1 of five escapees, wins with some facts true and the rest false."""
    t = Table(players=5)
    state = t.state
    t.aim_for(0, objective)
    t.me.signal, t.other.signal = "signal" in facts, True
    state.queen_dead, state.nest_eggs = "queen" in facts, 0 if "razed" in facts else 5
    state.revealed = bit(Specimen.EGG) * ("egg_known" in facts) | bit(Specimen.CARCASS) * (
        "carcass_known" in facts
    )
    t.give(0, *["tools"] * (6 if "hoard" in facts else 5))
    for fact, thing in (("corpse", Thing.BLUE_CORPSE), ("egg", Thing.EGG)):
        if fact in facts:
            t.carry(0, thing)
    t.litter(18 if "delivered" in facts else 17, Thing.BLUE_CORPSE)
    if "explored" not in facts:
        t.hide(2)
    for seat in range(5):
        if not seat or not {"alone", f"kill_{seat + 1}"} & set(facts):
            t.retire(seat, "escaped")
    t.jump(0 if "wreck" in facts else 3, "earth" if "course" in facts else "venus")
    return t.rewards[0] == 1


@pytest.mark.rule("NE-119", "NE-156", "NE-159", "NE-160")
def test_the_jump_kills_the_awake():
    t = Table(at=5)
    t.unlock_pods()
    t.do("room_action", "pass", "done")
    t.jump()
    assert (t.end_reason, t.fate(0), t.fate(1), t.rewards) == ("jump", "jump", "jump", [-1, -1])


@pytest.mark.rule("NE-157", "NE-158", "NE-159")
@pytest.mark.parametrize(
    ("countdown", "reason", "fate"), [(0, "evacuated", "alive"), (5, "self_destruct", "explosion")]
)
def test_the_last_one_out_ends_the_game(countdown, reason, fate):
    t = Table(at=5)
    t.retire(1, "asleep")
    t.unlock_pods()
    t.state.self_destruct, t.state.working_engines = countdown, 7
    t.state.coordinates = t.row(tables.COORDINATES, "vedm")
    t.do("room_action", "launch")
    assert (t.end_reason, t.fate(0), t.fate(1)) == (reason, "alive", fate)


@pytest.mark.rule("NE-157", "NE-159")
@pytest.mark.parametrize(("countdown", "time"), [(1, 9), (5, 1)])
def test_self_destruct_runs_out_or_meets_the_jump(countdown, time):
    t = Table()
    t.retire(1, "asleep")
    t.state.self_destruct, t.state.time = countdown, time
    assert t.end_round().end_reason == "self_destruct" and t.fate(1) == "explosion"


@pytest.mark.rule("NE-161", "NE-162", "NE-163", "NE-165", "NE-167")
@pytest.mark.parametrize(
    ("engines", "world", "fates", "rewards"),
    [
        (2, "earth", ("alive", "alive"), [1, -1]),
        (1, "earth", ("engines", "engines"), [-1, -1]),
        (3, "mars", ("destination", "alive"), [-1, 1]),
        (3, "venus", ("destination", "destination"), [-1, -1]),
    ],
)
def test_sleepers_depend_on_the_ship(engines, world, fates, rewards):
    t = Table(players=3)
    t.retire(0, "asleep")
    t.retire(1, "asleep")
    t.aim_for(0, "earth")
    t.aim_for(1, "mars")
    t.jump(engines, world)
    assert (
        (t.fate(0), t.fate(1)) == fates
        and t.rewards[:2] == rewards
        and t.state.ship_destroyed == (engines < 2)
    )


@pytest.mark.rule("NE-164", "NE-174")
@pytest.mark.parametrize(
    ("cards", "larva", "fate"),
    [
        ([Taint.CLEAN] * 4, False, "alive"),
        ([Taint.CLEAN], True, "contamination"),
        ([Taint.INFECTED], False, "contamination"),
        ([], True, "alive"),
    ],
)
def test_the_contamination_check(cards, larva, fate):
    t = Table()
    t.retire(0, "escaped")
    t.hand(0, "rest", "rest", "rest")
    t.fill(t.me.deck, *cards)
    t.me.larva = larva
    assert t.jump().fate() == fate and not t.foes()


@pytest.mark.rule("NE-155", "NE-165", "NE-166", "NE-167", "NE-168", "NE-169")
@pytest.mark.parametrize(
    ("objective", "arrange"),
    [
        ("earth", "course"),
        ("earth_2", "course"),
        ("earth", "alone"),
        ("mars", "razed_course"),
        ("queen", "signal queen"),
        ("queen", "signal wreck"),
        ("corpse", "signal corpse"),
        ("hoard", "hoard"),
        ("explore", "signal explored"),
        ("nest", "signal razed"),
        ("nest", "signal wreck"),
        ("study_carcass", "signal carcass_known"),
        ("study_egg", "egg_known"),
        ("study_two", "egg_known carcass_known"),
        ("egg", "signal egg"),
        ("eliminate_1", "alone"),
        ("eliminate_2", "kill_2"),
        ("eliminate_3", "kill_3"),
        ("eliminate_4", "kill_4"),
        ("eliminate_5", "kill_5"),
        ("crew_earth", "course"),
        ("crew_nest", "signal razed"),
        ("crew_queen", "signal queen"),
        ("crew_explore", "signal explored"),
        ("crew_egg", "egg"),
        ("crew_study", "egg_known carcass_known"),
        ("crew_autopsy", "delivered"),
    ],
)
def test_objectives(objective, arrange):
    needs = arrange.replace("razed_course", "razed course").split()
    assert wins(objective, needs)
    for missing in needs:
        assert not wins(objective, [need for need in needs if need != missing])


@pytest.mark.rule("NE-165")
def test_saving_another():
    assert wins("friend", []) and not wins("friend", ["alone"])


@pytest.mark.rule("NE-171", "NE-173")
@pytest.mark.parametrize(("signals", "reward"), [(1, -1), (2, 1)])
def test_coop_wins_together_with_one_signal_each(signals, reward):
    t = Table(mode="coop")
    t.aim_for(0, "crew_nest")
    t.aim_for(1, "crew_queen")
    t.retire(0, "escaped")
    t.me.signal, t.other.signal = True, signals == 2
    assert t.sees(0)["objective:crew_queen"] and t.jump(engines=0).rewards == [reward] * 2


@pytest.mark.rule("NE-172", "NE-173")
@pytest.mark.parametrize(("broken", "status"), [([], "active"), ([4], "dead")])
def test_coop_revives_in_the_emergency_room(broken, status):
    t = Table(at=4, mode="coop", items=["tools"])
    t.wound(0, "leg")
    t.me.light_wounds, t.me.larva = 2, True
    die(t.state, t.content, 0, Fate.ATTACK)
    t.mark("broken", *broken)
    assert t.run(Op.ROUND).status() == status
    if not broken:
        assert (t.me.light_wounds, len(t.me.dressed), t.me.larva, t.owned(), t.place(4).things) == (
            0,
            1,
            False,
            [],
            0,
        )
