"""Random programs give the same bytes on the three engines, or fail at the same line.

`MEEPLEGYM_FUZZ_MINUTES=30 pytest -s tests/core/test_random_programs.py` tries new ones for so long.
"""

import itertools
import os
import re
import runpy
import time
from collections import Counter

from hypothesis import HealthCheck, Phase, given, settings

from meeplegym.envs.compiler.program import Entry, translate
from meeplegym.envs.compiler.values import CompileError
from meeplegym.envs.core.errors import EngineFault
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.runtime.engine import Mode, Unit

from support.programs.parts import Pair, Table
from support.programs.writer import HEADER, programs

MINUTES = float(os.environ.get("MEEPLEGYM_FUZZ_MINUTES", 0))
INPUTS = [*itertools.product((-7, -1, 0, 2, 3, 12), (-2, 0, 1, 5)), (1 << 40, 3), (1, -1 << 63)]
PAST_A_LIMIT = re.compile(r"passes (63|the 53) bits")
LINE = re.compile(r"(rules\d+|parts)\.py:\d+")


def outcome(unit, name, x, y):
    """The table after a call, or the fault."""
    table, content = Table(), Pair()
    table.small, table.real, table.odds.limit, table.luck.position = x % 5, y % 7 / 3, y % 3, x
    for place in range(3):
        table.pairs[place].left = table.row[place] = (x + place * y) % 11
        table.pile.push(place + x % 4)
    result = unit.calls[name](address_of(table), address_of(content), x, y, 0)
    try:
        return f"{result} {table!r}" if result >= 0 else unit.fail(result, "a test")
    except EngineFault as fault:
        return fault


def compare(written, path, tally):
    path.write_text("\n\n".join([HEADER, *(program.text for program in written)]))
    module = runpy.run_path(str(path))
    entries = {}
    for program in written:
        entries[program.name] = Entry(module[program.name], (), Table, Pair)
        try:
            if program.refusable:
                translate({program.name: entries[program.name]}, checked=True)
        except CompileError as error:
            assert LINE.search(str(error))
            tally["refused"] += 1
            del entries[program.name]
    units = {mode: Unit("a test", entries, mode, cached=False) for mode in Mode}
    for name, (x, y) in itertools.product(entries, INPUTS):
        call = f"{name}({x}, {y}) in {path}"
        checked = outcome(units[Mode.CHECKED], name, x, y)
        if PAST_A_LIMIT.search(str(checked)):
            tally["past a limit"] += 1
        elif isinstance(python := outcome(units[Mode.INTERPRETED], name, x, y), EngineFault):
            assert isinstance(checked, EngineFault), f"{call}: {python}"
            lines = [LINE.search(str(fault))[0] for fault in (python, checked)]
            assert lines[0] == lines[1], f"{call}: {python}, but {checked}"
            tally["raised"] += 1
        else:
            assert checked == python, call
            assert outcome(units[Mode.FAST], name, x, y) == python, call
            tally["agreed"] += 1


def test_random_programs_agree_with_python(tmp_path, monkeypatch):
    monkeypatch.setenv("MEEPLEGYM_CACHE", str(tmp_path))
    tally, seen, files, failures = Counter(), set(), itertools.count(), []

    @settings(
        max_examples=20 if MINUTES else 15,
        derandomize=not MINUTES,
        database=None,
        phases=[Phase.generate],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(programs(4))
    def search(written):
        # Hypothesis often changes one program of an example and repeats the others.
        new = [program for program in written if hash(program.text) not in seen]
        if new:
            try:
                compare(new, tmp_path / f"rules{next(files)}.py", tally)
            except (AssertionError, CompileError) as error:  # a long run goes on
                failures.append(error)
                print(error, flush=True)
        seen.update(hash(program.text) for program in new)

    end = time.monotonic() + 60 * MINUTES
    search()
    while time.monotonic() < end:
        search()
    print(f"{len(seen)} programs in {time.process_time() / 60:.1f} CPU-minutes: {dict(tally)}")
    assert not failures
    assert tally["agreed"] > tally["raised"] + tally["past a limit"]
    assert tally["raised"] > 0
