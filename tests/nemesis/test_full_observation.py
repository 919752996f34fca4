"""What the full observation remembers."""

from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


def seen(t, seat, field):
    group = t.setup.feature_groups[field]
    return t.position.observe(seat)[0][group.slice].reshape(group.shape)


def work_on_engine_1(t, seat, status):
    t.put(seat, 21)
    t.hand(seat, "fast_repairs")
    t.run(Op.TURN, seat=seat).play("play:fast_repairs", status)


def test_everyone_remembers_who_worked_on_which_engine_but_not_how():
    views = []
    for status in ("working", "damaged"):
        t = Table(players=3, observation="full")
        work_on_engine_1(t, 1, "working")
        work_on_engine_1(t, 2, status)
        views.append(t.position.observe(0)[0].tobytes())
    work = seen(t, 0, "engine_work")
    # Looked, up to date, worked, worked last, owned to a change
    assert work[:3, 0].tolist() == [[0, 0, 0, 0, 0], [1, 0, 1, 0, 0], [1, 1, 1, 1, 0]]
    assert not work[:, 1:].any() and views[0] == views[1]


def test_a_refusal_is_remembered():
    t = Table(at=21, items=["tools"], observation="full")
    t.do("trade", "seat:next_1", "item:tools", "done", "no")
    facts = t.setup.feature_groups["crew_memory"].labels[1]
    assert (seen(t, 0, "crew_memory")[:2, facts.index("refused")] > 0).tolist() == [False, True]
