"""`meeplegym content`"""

import csv
import subprocess
import sys
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from packs.samples import EXTENDS, card, folder, load

import meeplegym as mg
from meeplegym.api import set_up
from meeplegym.envs.core.packs.schema import Schema
from meeplegym.envs.runtime.position import Position

from support.cli import run
from support.duel import CARDS, GAME
from support.games import registered


def opening(setup):
    position = Position(setup)
    position.reset(3, 0)
    for step in range(200):
        if legal := position.seat >= 0 and position.legal_actions():
            position.step(legal[step % len(legal)])
    return position.digest(), position.log.lines(), setup.action_names, setup.feature_names


@pytest.mark.parametrize("name", ["pack", "pack.xlsx"])
@pytest.mark.parametrize("game", mg.games())
def test_an_exported_pack_plays_as_the_original(game, name, tmp_path):
    assert run("content", "export", game, tmp_path / name).status == 0
    report = run("content", "check", game, tmp_path / name, "--json").json()
    assert report.pop("hash") == set_up(game).pack.hash and not any(report.values())
    assert opening(set_up(game, content=tmp_path / name)) == opening(set_up(game))
    ours, theirs = (
        mg.simulate(game, "random", 30, threads=1, content=c) for c in (tmp_path / name, None)
    )
    assert np.array_equal(ours.decisions, theirs.decisions)
    assert np.array_equal(ours.rewards, theirs.rewards)


@pytest.mark.parametrize("name", ["pack", "pack.xlsx"])
def test_a_blank_export_changes_nothing(duel, name, tmp_path):
    assert run("content", "export", duel, tmp_path / name, "--blank").status == 0
    assert load(tmp_path / name).hash == load().hash


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(1)", "'=1", "a;=1", 'a,"=1', "-"])
def test_text_never_becomes_a_formula(duel, text, tmp_path):
    for path in (tmp_path / "pack", tmp_path / "pack.xlsx"):
        assert run("content", "export", duel, path, "--set", f"cards.jab.name={text}").status == 0
        assert card(load(path), "jab").name == text
    book = openpyxl.load_workbook(tmp_path / "pack.xlsx")
    assert (book["cards"]["B2"].value, book["cards"]["B2"].data_type) == (text, "s")
    with open(tmp_path / "pack" / "cards.csv", encoding="utf-8-sig") as file:
        lines = file.readlines()
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(lines) for cell in row)
    assert ";" not in text or f'"{text}"' in lines[1]  # some spreadsheets split there too


def test_text_that_a_workbook_would_take_for_an_escape(duel, tmp_path):
    path = tmp_path / "pack.xlsx"
    assert run("content", "export", duel, path, "--set", "cards.jab.name=_x0041_").status == 0
    assert card(load(path), "jab").name == "_x0041_"


def test_export_overwrites_nothing(duel, tmp_path):
    (tmp_path / "mine.xlsx").write_text("mine")
    for path in (tmp_path, tmp_path / "mine.xlsx"):
        ran = run("content", "export", duel, path)
        assert ran.status == 2 and "already exists" in ran.err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_check_lists_every_problem_at_once(tmp_path):
    """Those of the game's own check too, which needs every row to be readable."""

    def check(pack):
        for row in pack[CARDS]:
            if row.copies > 3 and row.kind.name == "REACTION":
                yield row.problem("copies", "too many reactions")

    schema = Schema(GAME.schema.settings, [CARDS], GAME.schema.standard, check)
    cards = """id,name,copies,kind,effect,removd
kick,Kick,9,atack,damage(1),x
knee,Knee,4,atack,damge(1),
parry,,4,,,
"""
    folder(tmp_path, cards, EXTENDS + "[settings]\nhand_size = 0\nturn_limt = 3")
    with registered(replace(GAME, schema=schema)) as game:
        ran = run("content", "check", game, tmp_path)
    assert ran.status == 2 and "has 8 problems" in ran.err
    for expected in (
        "pack.toml: unknown setting 'turn_limt'. Did you mean 'turn_limit'?",
        "pack.toml, setting hand_size: must be 1 to 8, not 0",
        "cards.csv, row 1, column removd: unknown column. Did you mean 'removed'?",
        "cards.csv, row 2, column copies: must be 0 to 4, not 9",
        "cards.csv, row 2, column kind: unknown keyword 'atack'. Did you mean 'attack'?",
        "cards.csv, row 3, column kind:",
        "cards.csv, row 3, column effect: unknown word among the effects 'damge'. Did you mean",
        "cards.csv, row 4 (parry), column copies: too many reactions",
    ):
        assert expected in ran.out


def test_check_finds_what_only_a_set_up_shows(duel, tmp_path):
    ran = run("content", "check", duel, folder(tmp_path, "id,forbidden\njab,playr_0", EXTENDS))
    assert ran.status == 2 and "Did you mean 'player_0'?" in ran.out


def test_check_says_what_a_pack_changes(duel, tmp_path):
    cards = "id,name,copies,kind,effect\nkick,Kick,,attack,damage(4)\ncut,,1,,"
    out = run("content", "check", duel, folder(tmp_path, cards, EXTENDS)).out
    assert "Added: cards.kick\nChanged: cards.cut.copies\n" in out


@pytest.mark.parametrize("wanted", ["cut", "Cut", "cards.cut"])
def test_show_gives_words_and_paths(duel, wanted):
    out = run("content", "show", duel, wanted, "--set", "cards.cut.effect.damage.amount=4").out
    assert out.startswith("Cut (cards.cut)\n  Effect: Deal 4 damage. Deal 1 damage to me.\n")
    assert "cards.cut.effect.damage_2.amount = 1\n" in out and "jab" not in out


def test_show_suggests_an_id(duel):
    ran = run("content", "show", duel, "slave")
    assert ran.status == 2 and "Did you mean 'salve'?" in ran.err


@pytest.mark.parametrize("game", mg.games())
def test_set_accepts_every_line_that_show_prints(game):
    out = run("content", "show", game).out
    pairs = [line.strip() for line in out.splitlines() if line.startswith("    ")]
    sets = [part for pair in pairs for part in ("--set", pair)]
    again = run("content", "show", game, *sets)
    assert again.status == 0, again.err
    assert len(pairs) > 100
    words = [[n for n in text.splitlines() if n[:4].strip()] for text in (again.out, out)]
    assert words[0] == words[1]


def test_a_standard_pack_loads_without_the_workbook_writer():
    code = (
        "import sys, meeplegym as mg; [mg.api.set_up(game) for game in mg.games()];"
        "assert 'openpyxl' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
