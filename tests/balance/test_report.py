import base64
import csv
import json
import shlex
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import meeplegym as mg
from meeplegym import balance
from meeplegym.balance.experiments import strength
from meeplegym.balance.pages.spreadsheet import as_csv
from meeplegym.balance.reports import skill, suspects
from meeplegym.envs.core.packs.schema import Origin
from meeplegym.envs.registry import BUILT_IN

from support.cli import run

ODD_NAME = "=1+1 <script>x</script> $\\frac$ & 火"
COIN_FLIP = ("hit,Hit,4,attack,damage(4)", "miss,Miss,4,attack,heal(0)")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.links = set(), "", []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += (value for name, value in attributes if name in ("src", "href"))

    def handle_data(self, data):
        self.text += data

    def pictures(self):
        sources = (link.partition(",")[2] for link in self.links if link.startswith("data:"))
        return [ElementTree.fromstring(base64.b64decode(source)) for source in sources]


def findings(study):
    return {finding["about"]: finding for finding in study.findings}


def test_a_planted_card_is_found_and_its_name_stays_text(duel, pack, tmp_path):
    content, out = pack(f"hammer,{ODD_NAME},2,attack,damage(7)"), tmp_path / "out"
    study = balance.report(duel, content=content, games=4000, threads=1, out=out)
    found = findings(study)
    assert [about for about in found if about.startswith("cards.")] == ["cards.hammer"]
    assert found["cards.hammer"]["headline"] == f"{ODD_NAME} is stronger than the other cards"
    assert found["cards.hammer"]["other_agents"]["heuristic:cautious"] == "holds"

    page = Page(out / "report.html")
    assert ODD_NAME in page.text
    assert not page.tags & {"script", "link", "iframe"}
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert any(ODD_NAME in " ".join(" ".join(p.itertext()).split()) for p in page.pictures())
    for name, rows in study.tables.items():
        with (out / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            written = list(csv.DictReader(file))
        assert len(written) == len(rows)
        assert not any(cell.startswith("=") for row in written for cell in row.values())
    assert json.loads((out / "results.json").read_text())["tables"] == study.tables

    typical = mg.load(out / "examples/typical.json")
    assert all(typical.terminations.values())
    assert typical.log("player_0")[-1] in page.text


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@x", " =A1"])
def test_spreadsheets_run_no_text_but_still_read_numbers(text):
    lines = as_csv([{"name": text, "gap": -0.5}]).decode("utf-8-sig").splitlines()
    assert list(csv.reader(lines))[1] == [f"'{text}", "-0.5"]


@pytest.mark.parametrize("text", ["Shard;=1+1;", "\t=A1", 'a;"=A1"', "a\n@x", "a|+1; -2"])
@pytest.mark.parametrize("mark", ",;\t|")
def test_no_text_runs_wherever_a_spreadsheet_splits_a_line(text, mark):
    written = as_csv([{"id": "a", "name": text}]).decode("utf-8-sig")
    cells = [cell for line in written.splitlines() for cell in line.split(mark)]
    assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in cells)
    assert list(csv.reader(written.splitlines(keepends=True)))[1][1].replace("'", "") == text


def test_a_planted_seat_advantage_is_found_and_an_even_game_is_cleared(duel):
    tilted = balance.report(duel, patch={"settings.health.2": 15}, games=3000, threads=1)
    finding = findings(tilted)["wins.player_1"]
    assert finding["headline"] == "The game favours player 1"
    assert finding["other_agents"]["heuristic:aggressive"] == "holds"
    even = balance.report(duel, games=10_000, other_agents=[], threads=1)
    assert {row["verdict"] for row in even.tables["fairness"]} == {"balanced"}


def test_a_finding_that_depends_on_the_agents_is_marked(duel):
    given = {"agents": ["heuristic", "random"], "other_agents": "heuristic", "threads": 1}
    study = balance.report(duel, games=20_000, **given)
    assert findings(study)["wins.player_0"]["other_agents"] == {"heuristic": "fades"}
    ladder = {row["agent"]: row for row in study.tables["skill"]}
    assert list(ladder) == ["random", "automa", "heuristic", "search:16"]
    assert ladder["heuristic"]["over_random_low"] > 0


def test_drawn_out_games_and_idle_choices_are_found(duel):
    study = balance.report(duel, patch={"settings.turn_limit": 2}, games=3000, threads=1)
    assert {"draws", "ending.turn_limit"} <= set(findings(study))
    assert "Choices hardly matter for a player" in str(study)


def test_the_printed_command_gives_the_same_numbers(duel, pack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given = {"content": pack(*COIN_FLIP, name="my pack"), "patch": {"settings.health": [9, 11]}}
    study = balance.report(
        duel, automated=["player_1"], games=200, seed=5, margin=0.07, threads=1, **given
    )
    again = run(*shlex.split(study.data["command"])[1:], "--threads", 2, "--json").json()
    assert again == json.loads(json.dumps(study.data))
    assert (tmp_path / "duel-report/report.html").exists()


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_game_gets_a_whole_report(game, tmp_path, monkeypatch):
    # A few cards and no search stand for the rest, which would take a minute.
    every = strength.cards_of
    monkeypatch.setattr(suspects, "cards_of", lambda setup: every(setup)[::25])
    monkeypatch.setattr(skill, "SEARCH", "random")
    study = balance.report(game, games=200, other_agents="random", threads=1, out=tmp_path)
    assert {"fairness", "measures", "card_use", "cards", "skill"} <= set(study.tables)
    bare = mg.simulate(game, games=200, threads=1)
    rounds = next(row for row in study.tables["measures"] if row["metric"] == "rounds")
    assert rounds["value"] == pytest.approx(bare.metrics["rounds"].mean())
    page = Page(tmp_path / "report.html")
    assert len(page.pictures()) >= 6
    origins = {row.origin for rows in bare.setup.pack.rows.values() for row in rows}
    assert ("stand-ins" in page.text) == (Origin.STAND_IN in origins)
    json.dumps(study.data, allow_nan=False)
