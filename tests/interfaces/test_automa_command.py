"""`meeplegym automa`, on a game that only says what to print."""

from dataclasses import replace

import pytest

from meeplegym.envs.core.presentation import AutomaRule, AutomaSection, Presentation, Procedure

from support.cli import run
from support.duel import GAME
from support.games import registered


def automata(setup):
    jab = next(row for row in setup.pack.rows["cards"] if row.id == "jab")
    rules = [AutomaRule("Strike", f"Play {jab.name}."), AutomaRule("Wait", "Pass.")]
    return [Procedure("The dummy", [AutomaSection("Its turn", "Take the first that fits.", rules)])]


@pytest.fixture
def game():
    with registered(replace(GAME, presentation=Presentation(automata=automata))) as name:
        yield name


def test_the_rules_are_numbered_and_follow_the_pack(game):
    lines = run("automa", game, "--set", "cards.jab.name=Poke").out.splitlines()
    assert lines[0] == "The dummy"
    assert lines[-3:] == ["Take the first that fits.", " 1. Strike: Play Poke.", " 2. Wait: Pass."]


def test_the_sheet_keeps_a_packs_words_as_text_and_replaces_no_file(game, tmp_path):
    sheet = tmp_path / "new" / "sheet.html"
    assert run("automa", game, "--set", "cards.jab.name=<i>é", "--out", sheet).status == 0
    assert "<li><b>Strike.</b> Play &lt;i&gt;é.</li>" in sheet.read_text("utf-8")
    assert "already exists" in run("automa", game, "--out", sheet).err


def test_a_game_without_a_procedure_says_so(duel):
    assert "duel has no automated player" in run("automa", duel).err


def test_unitys_procedure_assumes_the_solo_game():
    hard = ("automa", "andromedas_edge", "-o", "difficulty=hard")
    assert run(*hard, "-o", "unity=evolved").out.startswith("Unity Evolved, hard\n")
    assert "needs players=1" in run(*hard, "-o", "players=3").err


def test_the_sheet_is_a_web_page(game, tmp_path):
    assert "such as sheet.html" in run("automa", game, "--out", tmp_path / "sheet.pdf").err
