"""Imports run one way, and no game knows another."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import meeplegym as mg

ROOT = Path(__file__).parent.parent.parent
MAY_IMPORT = {
    "envs": {"envs"},
    "agents": {"envs", "agents"},
    "benchmarks": {"envs", "agents", "benchmarks"},
    "training": {"envs", "agents", "benchmarks", "training"},
    "balance": {"envs", "agents", "benchmarks", "balance"},
}
TORCH = {"torch", "stable_baselines3", "sb3_contrib"}


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def wrong_imports(path, source):
    folder, place = path.parts[0], path.with_suffix("").parts
    for name in imported(source):
        top, *parts = name.split(".")
        if top in TORCH and folder != "training":
            yield name
        elif top == "meeplegym" and parts:
            upward = folder in MAY_IMPORT and parts[0] not in MAY_IMPORT[folder]
            foreign = any(game in parts and game not in place for game in mg.games())
            if upward or foreign:
                yield name


@pytest.mark.parametrize("folder", [*MAY_IMPORT, "app"])
def test_imports_run_one_way(folder):
    paths = sorted((ROOT / folder).rglob("*.py"))
    found = {
        str(path): wrong
        for path in paths
        if (wrong := list(wrong_imports(path.relative_to(ROOT), path.read_text("utf-8"))))
    }
    assert paths and not found


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("envs/aec.py", "from meeplegym.agents import specs"),
        ("envs/nemesis/game.py", "import meeplegym.envs.boss_battle.state"),
        ("app/api.py", "from meeplegym.envs import nemesis"),
        ("agents/neural.py", "import torch"),
    ],
)
def test_a_wrong_import_is_noticed(path, line):
    assert list(wrong_imports(Path(path), line))


def test_importing_the_package_loads_no_learner_and_no_compiler():
    script = "import sys, meeplegym; print({'torch', 'numba', 'llvmlite'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
