"""A new user follows docs/content.md: its tables are typed into blank workbooks and played."""

import re
import shlex
from pathlib import Path

import openpyxl
import pytest

import meeplegym as mg
from meeplegym.api import set_up
from meeplegym.balance.reports import skill, suspects
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.core.packs.schema import Card
from meeplegym.envs.packfiles.loading import load_pack
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.tallies import ANY_SEAT, USED

from support.cli import run

PAGE = (Path(__file__).parents[2] / "docs" / "content.md").read_text("utf-8")
WALK_THROUGH = PAGE[PAGE.index("## Walk-through") : PAGE.index("### More examples")]
EXAMPLES = {
    game: text
    for text in PAGE[PAGE.index("### More examples") : PAGE.index("## The format")].split("\nA")
    for game in re.findall(r"^n? \w+ for `(\w+)`", text)
}
OPTIONS = {
    "boss_battle": {"heroes": ["falconer"]},
    "andromedas_edge": {"factions": ["drift_traders"]},
}


def type_in(text, path):
    """Each table goes under the headers of the sheet that the text before it names."""
    book, added = openpyxl.load_workbook(path), []
    for title, table in re.findall(r"sheet `(\w+)`[^|]*?\n\n((?:\|.*\n)+)", text):
        header, _, *rows = ([c.strip(" `") for c in n.split("|")[1:-1]] for n in table.splitlines())
        columns = [cell.value for cell in book[title][1]]
        for row in rows:
            typed = zip(header, row, strict=True)
            book[title].append(
                {columns.index(n) + 1: int(c) if c.isdigit() else c for n, c in typed if c}
            )
            added.append(f"{title}.{row[0]}")
    book.save(path)
    return added


def test_the_walk_through(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before, after = (block.splitlines() for block in re.findall(r"```sh\n([^`]*)", WALK_THROUGH))

    def output(line):
        words = shlex.split(line, comments=True)[1:]
        ran = run(*words, *(["--games", 200, "--threads", 1] if words[0] == "simulate" else []))
        assert ran.status == 0, ran.out + ran.err
        return ran.out

    assert all(map(output, before))
    type_in(WALK_THROUGH, "mine.xlsx")
    check, show, *simulations = map(output, after)
    assert "Added: characters.mire_queen, cards.leech" in check and "Note" not in check
    assert "When destroyed: spawn 1 Leech" in show and all(simulations)
    strong, weak = (
        mg.simulate(
            "boss_battle", games=300, threads=1, content="mine.xlsx", boss="mire_queen", patch=patch
        ).wins[:, -1]
        for patch in ({}, {"characters.mire_queen.health": 20})
    )
    assert strong.mean() > weak.mean()


@pytest.fixture(params=["andromedas_edge", "boss_battle", "endogenesis", "nemesis"])
def example(request, tmp_path):
    """A game, a workbook that extends its pack, and the rows added."""
    game, path = request.param, tmp_path / "mine.xlsx"
    assert run("content", "export", game, path, "--blank").status == 0
    return game, path, type_in(EXAMPLES[game], path)


def test_what_is_added_is_played_without_compiling(example):
    game, path, added = example
    report = run("content", "check", game, path, "--json").json()
    assert sorted(report["added"]) == sorted(added) and not report["notes"]
    setup = set_up(game, content=path, **OPTIONS.get(game, {}))
    assert setup.unit is set_up(game).unit
    tallies = Match.seat(setup, "heuristic", 0, detail=True).play(0, 300).outcomes.cards
    uses = tallies[:, ANY_SEAT, USED]
    rows = [row for table in setup.pack.rows.values() for row in table]
    cards = [
        n for n, name in enumerate(setup.row_paths) if name in added and isinstance(rows[n], Card)
    ]
    assert cards and all(uses[cards] > 0)


def test_a_balance_report_on_it(example, tmp_path, monkeypatch):
    game, path, added = example
    # Taking out every card in turn, and search, would need minutes.
    every = suspects.cards_of
    monkeypatch.setattr(suspects, "cards_of", lambda setup: every(setup)[-1:])
    monkeypatch.setattr(skill, "SEARCH", "random")
    arguments = ("--content", path, "--games", 60, "--threads", 1, "--out", tmp_path / "report")
    ran = run("balance", "report", game, *arguments, "--other-agents", "random")
    assert ran.status == 0, ran.err
    (page,) = (tmp_path / "report").glob("*.html")
    table, id_ = added[-1].split(".")
    pack = load_pack(game, find_game(game).schema, path)
    assert pack.rows[table][pack.ids[table][id_]].name in page.read_text("utf-8")


@pytest.mark.filterwarnings("ignore::meeplegym.agents.network.neural.UnmatchedNames")
def test_the_shipped_network_plays_it(example):
    game, path, _ = example
    options = OPTIONS.get(game, {})
    results = mg.simulate(game, "ppo", 10, threads=1, content=path, **options)
    assert results.games == 10 and results.decisions.all()


@pytest.mark.parametrize("game", mg.games())
def test_there_is_room_for_twice_the_standard_cards(game):
    pack = set_up(game).pack
    for table in pack.schema.tables:
        assert not issubclass(table.row, Card) or table.capacity >= 2 * len(pack[table])


def test_the_paths_and_the_script_on_the_page_are_real():
    paths = re.findall(r"^\| `((?:settings|cards)\.[\w.]+)`", PAGE, re.MULTILINE)
    assert len(paths) == 5 and set(paths) <= set(numbers(set_up("boss_battle").pack))
    (script,) = re.findall(r"```text\n(.*)\n", PAGE)
    pack = set_up("endogenesis", patch={"skills.starlance.effect": script}).pack
    assert numbers(pack)["skills.starlance.effect.draw.amount"] == 2
