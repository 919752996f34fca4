"""No command loses a file or mixes two runs, after a full disk, a kill or a second command."""

import hashlib
import json
import resource
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest

import meeplegym as mg
from meeplegym.envs.core.files import held, write_new

from support.cli import run
from support.duel import GAME

TRAIN = "--steps 256 --against random --tune lanes=16 --tune horizon=16 --tune hidden=[16]"
COMMANDS = {
    "simulate": "simulate duel --games 300 --record 2 --out",
    "evaluate": "evaluate duel --games 20 --out",
    "tournament": "tournament duel --agents random,heuristic --games 5 --out",
    "score": "score duel --agent random --games 5 --out",
    "collect": "collect duel --games 70 --out",
    "soak": "soak duel --games 5 --inspect 0 --replay 0 --out",
    "balance": "balance sweep duel --vary settings.hand_size=2,3 --metric rounds --games 20 --out",
    "train": f"train duel --threads 1 {TRAIN} --out",
    "export": "content export duel",
}
SLOW = {"bench": "bench duel --out", "baselines": "baselines --out"}


@contextmanager
def room_for(size):
    """A limit on a file's size fails a write as a full disk does."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("name", COMMANDS | SLOW)
def test_a_folder_in_use_is_refused(duel, tmp_path, name):
    with held(tmp_path / "out"):
        ran = run(*(COMMANDS | SLOW)[name].split(), tmp_path / "out")
    assert ran.status == 2 and "another command is writing" in ran.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_disk_names_the_file_and_the_same_command_then_works(duel, tmp_path, name):
    def names(folder):
        return sorted(path.name for path in folder.iterdir())

    words, whole, out = COMMANDS[name].split(), tmp_path / "whole", tmp_path / "out"
    assert run(*words, whole).status == 0
    largest = max(path.stat().st_size for path in whole.iterdir() if path.is_file())
    with room_for(largest // 2):
        ran = run(*words, out)
    assert ran.status == 2 and f"'{out}/" in ran.err and ".tmp" not in ran.err
    again = run(*words, out)
    assert (run(*words, out, "--resume") if "--resume" in again.err else again).status == 0
    assert names(out) == names(whole)


def test_a_killed_command_leaves_nothing_in_the_way(duel, tmp_path):
    script = f"""
import os, pathlib
from meeplegym.envs.core.files import held, write_together
out = pathlib.Path({str(tmp_path)!r})
def files():
    yield out / "game_0.json", "of the killed run"
    os._exit(9)
with held(out):
    (out / "games.partial").write_text("game\\n0\\n")
    write_together(files())
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert len(list(tmp_path.iterdir())) == 3
    assert run("simulate", duel, "--games", 5, "--out", tmp_path).status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["games.csv", "results.json"]
    assert (tmp_path / "games.csv").read_text().count("\n") == 1 + 5


def test_a_new_file_replaces_none(tmp_path):
    write_new(tmp_path / "pack.xlsx", "first")
    with pytest.raises(mg.InputError, match="already exists"):
        write_new(tmp_path / "pack.xlsx", "second")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first"]


def test_results_record_the_rules_revision_and_each_models_hash(duel, tmp_path):
    run(*COMMANDS["train"].split(), tmp_path / "run")
    model = str(tmp_path / "run")
    digest = hashlib.sha256((tmp_path / "run/model.safetensors").read_bytes()).hexdigest()[:16]
    mg.register(replace(GAME, revision=7))
    results = mg.simulate(duel, model, 2)
    assert (results.rules_revision, results.models) == (7, {model: digest})
    for name in ("simulate", "evaluate", "tournament", "balance"):
        words = COMMANDS[name].split()
        assert run(*words, tmp_path / name, "--agents", f"{model},random").status == 0
        stored = json.loads((tmp_path / name / "results.json").read_text())
        assert (stored["rules_revision"], stored["models"]) == (7, {model: digest})
