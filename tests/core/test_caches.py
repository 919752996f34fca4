"""Compiled code follows its sources, and a bad cache only makes a start slower."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TOY = {
    "__init__": "",
    "sizes": "BASE = 1",
    "limits": "from .sizes import BASE\nLIMIT = BASE * 10",
    "unrelated": "",
    "rules": """
from meeplegym.envs.core.records import Record, i8
from toy.limits import LIMIT
class State(Record):
    unused: i8
def rule(state, content):
    return LIMIT
""",
    "parts": """
import numba
@numba.njit
def extra():
    return 100
""",
    "loops": """
from meeplegym.envs.runtime.jit import driver
from toy.limits import LIMIT
from toy.parts import extra
@driver
def total():
    return LIMIT + extra()
""",
}
RULES = """
from meeplegym.envs.compiler import native
from meeplegym.envs.compiler.program import Entry
from meeplegym.envs.runtime.engine import Mode, Unit
from toy import rules, unrelated
translated, translate = [], native.translate
native.translate = lambda *arguments: translated.append(1) or translate(*arguments)
table = {"f": Entry(rules.rule, (), rules.State, rules.State)}
print(Unit("Toy", table, Mode.FAST, cached=True).calls["f"](0, 0, 0, 0, 0), len(translated))
"""
DRIVER = """
from toy import loops, unrelated
print(loops.total(), len(loops.total.stats.cache_misses))
"""


class Toy:
    """A package of rules and drivers. A run prints its result and how often it was built."""

    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        (folder / "toy").mkdir()
        for name, text in TOY.items():
            self.edit(name, text)

    def edit(self, name, text):
        Path(self.folder, "toy", f"{name}.py").write_text(text)

    def start(self, script):
        env = os.environ | {"MEEPLEGYM_CACHE": str(self.cache), "PYTHONPATH": str(self.folder)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        # A file that is edited twice in a second would fool Python's own cache.
        return subprocess.Popen([sys.executable, "-B", "-c", script], env=env, **pipes)

    def run(self, script=RULES + DRIVER):
        out, self.errors = self.start(script).communicate()
        assert "Traceback" not in self.errors, self.errors
        return out.splitlines()


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)


def test_code_is_built_again_when_a_file_behind_it_changes_and_only_then(toy):
    assert toy.run() == ["10 1", "110 1"]
    toy.edit("unrelated", "OTHER = 1")
    assert toy.run() == ["10 0", "110 0"] and not toy.errors
    toy.edit("sizes", "BASE = 2")
    assert toy.run() == ["20 1", "120 1"]
    toy.edit("parts", TOY["parts"].replace("100", "300"))
    assert toy.run() == ["20 0", "320 1"]


def test_an_edit_after_the_import_is_not_taken_for_what_was_compiled(toy):
    edit = "from toy import rules, sizes\nimport meeplegym.envs.runtime.engine, time\n"
    edit += "time.sleep(0.05); open(sizes.__file__, 'w').write('BASE = 3')\n"
    assert toy.run(edit + RULES) == ["10 1"]
    assert toy.run(RULES) == ["30 1"]


def test_processes_share_a_cold_cache_and_survive_a_damaged_or_unwritable_one(toy):
    for process in [toy.start(RULES + DRIVER) for _ in range(2)]:
        assert process.communicate()[0].split()[::2] == ["10", "110"]
    files = sorted(toy.cache.iterdir())
    assert sorted(file.suffix for file in files) == [".code", ".driver", ".index"]
    for damage in (lambda data: data[: len(data) // 2], lambda data: data[:-9] + b"x" * 9):
        for file in files:
            file.write_bytes(damage(file.read_bytes()))
        assert toy.run() == ["10 1", "110 1"]
    assert toy.run() == ["10 0", "110 0"]
    toy.cache = files[0] / "below a file"
    assert toy.run() == ["10 1", "110 1"] and toy.errors.count("MEEPLEGYM_CACHE") == 1
