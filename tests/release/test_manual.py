"""The manual's examples run, its links lead somewhere and its tables match the code."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from meeplegym.cli.main import app

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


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


@pages_with("\nmeeplegym ")
def test_commands_have_the_flags_that_examples_use(page):
    for line in "".join(blocks(page, "sh|bash|console")).replace("\\\n", " ").splitlines():
        if not line.startswith("meeplegym "):
            continue
        command, words = typer.main.get_command(app), shlex.split(line, comments=True)[1:]
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        command.make_context("meeplegym", words[: words.index(">")] if ">" in words else words)


@pages_with("](")
def test_links_lead_somewhere(page):
    targets = re.findall(r"]\((?!https?:)([^)#]+)[^)]*\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_generated_tables_are_current():
    command = [sys.executable, ROOT / "docs" / "generate.py", "--check"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
