"""What `.importlinter` leaves out: where torch and a game's name may be imported."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from meeplegym.envs.registry import BUILT_IN

ROOT = Path(__file__).parent.parent.parent
FOLDERS = ["envs", "agents", "benchmarks", "training", "balance", "app"]
TORCH = {"torch", "stable_baselines3", "sb3_contrib"}
FOR_USERS_OF_SB3 = Path("envs/interfaces/sb3.py"), Path("agents/network/maskable.py")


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
        foreign = top == "meeplegym" and any(g in parts and g not in place for g in BUILT_IN)
        if foreign or (top in TORCH and folder != "training" and path not in FOR_USERS_OF_SB3):
            yield name


@pytest.mark.parametrize("folder", FOLDERS)
def test_torch_and_each_game_are_imported_only_where_they_belong(folder):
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
        ("envs/nemesis/game.py", "import meeplegym.envs.boss_battle.state"),
        ("app/api.py", "from meeplegym.envs import nemesis"),
        ("agents/network/neural.py", "import torch"),
        ("envs/interfaces/vector.py", "import stable_baselines3"),
    ],
)
def test_a_wrong_import_is_noticed(path, line):
    assert list(wrong_imports(Path(path), line))


def test_importing_the_package_loads_no_learner_and_no_compiler():
    script = "import sys, meeplegym; print({'torch', 'numba', 'llvmlite'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_no_env_but_make_sb3_s_loads_a_learner():
    script = (
        "import sys, gymnasium, meeplegym as mg\n"
        "mg.make('boss_battle'), mg.make_batch('boss_battle'), mg.make_single('boss_battle')\n"
        "gymnasium.make_vec('meeplegym/boss_battle-v1', 2, opponents='random')\n"
        f"print({TORCH} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
