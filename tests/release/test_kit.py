"""The kit is documented, and what `new` writes with it works."""

import ast
import dataclasses
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import meeplegym as mg
from meeplegym.envs import kit

from support import duel
from support.cli import run

ROOT = Path(__file__).parent.parent.parent
PAGE = (ROOT / "docs" / "kit.md").read_text("utf-8")
WITH_METHODS = (
    *(kit.StateBase, kit.ContentBase, kit.Pile, kit.Stream, kit.Steps, kit.View, kit.Report),
    *(kit.Interpreter, kit.Vocabulary, kit.Canvas, kit.Scenario),
)
FOR_THE_CORE = {"sized", "action_of", "lay_out_slots", "slot_for"}


def undocumented(things, page=PAGE):
    """A function must be shown with its first parameters, the required ones at least."""
    code = " ".join(re.findall(r"`([^`]+)`", page))
    for name, thing in things:
        if not inspect.isfunction(thing) or not thing.__module__.startswith("meeplegym"):
            if not re.search(rf"\b{name}\b", code):
                yield name
            continue
        parameters = [p for p in inspect.signature(thing).parameters.values() if p.name != "self"]
        required = sum(p.default is p.empty and p.kind is not p.VAR_KEYWORD for p in parameters)
        forms = (
            ", ".join(p.name for p in parameters[:n]) for n in range(required, 1 + len(parameters))
        )
        if not any(re.search(rf"\b{name}\({form}\)", code) for form in forms):
            yield name


def test_every_name_in_the_kit_is_documented():
    assert sorted(kit.__all__) == sorted(name for name in vars(kit) if not name.startswith("_"))
    assert list(undocumented((name, getattr(kit, name)) for name in kit.__all__)) == []


@pytest.mark.parametrize("owner", WITH_METHODS, ids=lambda owner: owner.__name__)
def test_every_method_is_documented(owner):
    members = (
        (name, member)
        for name, member in vars(owner).items()
        if not name.startswith("_")
        and name not in FOR_THE_CORE
        and (inspect.isfunction(member) or isinstance(member, property))
    )
    assert list(undocumented(members)) == []


def test_every_part_of_a_game_is_documented():
    owners = kit.Game, kit.Rules, kit.Seating
    assert not list(undocumented((f.name, None) for o in owners for f in dataclasses.fields(o)))


def test_a_missing_name_or_a_stale_parameter_is_noticed():
    things = [("bit", kit.bit), ("has", kit.has), ("NONE", kit.NONE)]
    assert list(undocumented(things, "`bit(member)`, `has(members)`, NONE")) == ["has", "NONE"]


@pytest.mark.parametrize("file", ["app/template/my_game.py", "examples/kuhn_poker.py"])
def test_the_examples_need_only_the_kit(file):
    tree = ast.parse((ROOT / file).read_text("utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    names = [f"{node.module}.{alias.name}" for node in imports for alias in node.names]
    assert all(n.startswith("meeplegym.envs.kit") for n in names if n.startswith("meeplegym"))


def test_loaded_dice_roll_as_asked():
    game = kit.Scenario(duel.GAME).load_dice(3, 6, 6, 1, 6)
    assert [game.state.stream(3).roll(6) for _ in range(3)] == [6, 1, 6]
    with pytest.raises(mg.InputError, match="from 1 to 6"):
        game.load_dice(3, 6, 7)


def test_a_new_game_passes_its_own_tests_and_is_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "meeplegym check card_war/card_war.py" in run("new", "card_war").out
    assert 'title="Card War"' in Path("card_war/card_war.py").read_text()
    tests = subprocess.run([sys.executable, "-m", "pytest", "card_war"], capture_output=True)
    assert tests.returncode == 0, tests.stdout.decode()
    Path("card_war/card_war.py").write_text("mine")
    assert run("new", "card_war").status == 2
    assert Path("card_war/card_war.py").read_text() == "mine"
    assert "by its file: card_war/card_war.py" in run("check", "card_war").err


@pytest.mark.parametrize("name", ["nemesis", "random", "class", "Dice Duel", "../up", "7_wonders"])
def test_a_name_that_would_not_work_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("new", name).status == 2 and not list(tmp_path.iterdir())
