"""The manual's examples run, its links lead somewhere and its tables match the code."""

import io
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from meeplegym.cli.main import app

from support.cli import run

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# The last of a repeated flag counts. A command whose output is shown runs at its full size.
SMALLER = dict.fromkeys(("simulate", "evaluate", "tournament", "balance"), "--games 20") | {
    "train": "--steps 256 --tune lanes=16 --tune horizon=16 --tune imitation=0",
    "play": "--saves saves",
    "replay": "--saves saves",
}
ONLY_PARSED = {"bench", "baselines", "soak", "report", "audit", "--adapt", "--cluster"}
"""These take long at any size, or need a cluster. Each has tests of its own."""
WITH_TYPING = {"content.md"}
"""tests/packs/test_manual.py follows this page, and fills in the workbook between commands."""


def pages_with(text):
    found = [page for page in PAGES if text in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", found, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, languages):
    pattern = rf"(?<!<!-- not run -->\n)^```(?:{languages})\n(.*?)^```"
    return re.findall(pattern, page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pages_with("```python")
def test_python_examples_run(page, tmp_path):
    script = "\n".join(blocks(page, "python"))
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path
    )
    assert ran.returncode == 0, ran.stderr


def commands(page):
    """Each command's words, and the lines that the page shows as its output."""
    for block in blocks(page, "sh|bash"):
        for line in block.replace("\\\n", " ").splitlines():
            if line.startswith("meeplegym "):
                yield shlex.split(line.partition(" > ")[0], comments=True)[1:], []
    for block in blocks(page, "console"):
        line, *shown = block.replace("\\\n", " ").splitlines()
        yield shlex.split(line.removeprefix("$ meeplegym ")), shown


def parse(words):
    command, words = typer.main.get_command(app), list(words)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    command.make_context("meeplegym", words)


@pytest.mark.filterwarnings("ignore::meeplegym.agents.network.neural.UnmatchedNames")
@pages_with("\nmeeplegym ")
def test_commands_run_and_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("meeplegym.envs.registry._registered", {})
    monkeypatch.setattr("meeplegym.table.server.serve", lambda *_: None)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    for words, shown in commands(page):
        parse(words)
        if page.name in WITH_TYPING or ONLY_PARSED & set(words) or words[0] == "check":
            continue
        ran = run(*words, *([] if shown else SMALLER.get(words[0], "").split()))
        assert ran.status == 0, (words, ran.err)
        printed = " ".join(ran.out.split())
        assert [line for line in shown if " ".join(line.split()) not in printed] == []


@pages_with("](")
def test_links_lead_somewhere(page):
    targets = re.findall(r"]\((?!https?:)([^)#]+)[^)]*\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_generated_tables_are_current():
    command = [sys.executable, ROOT / "docs" / "generate.py", "--check"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
