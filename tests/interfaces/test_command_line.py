"""What all commands share."""

import io
from contextlib import redirect_stdout

import pytest

from meeplegym.cli.main import main

from support.cli import run

AMOUNT = "cards.jab.effect.damage.amount"


def test_set_comes_after_the_file_even_where_both_name_a_path(duel, tmp_path):
    (patch := tmp_path / "patch.toml").write_text(f"{AMOUNT} = 3\n")
    sets = "--set", "cards.jab.effect=damage(1); heal(1)", "--set", f"{AMOUNT}=5"
    assert f"{AMOUNT} = 5" in run("content", "show", duel, "jab", "--patch", patch, *sets).out


def test_a_name_that_the_terminal_cannot_show_is_escaped(duel):
    out = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    with redirect_stdout(out), pytest.raises(SystemExit, match="0"):
        main(["content", "show", duel, "jab", "--set", "cards.jab.name=火 é"])
    assert out.buffer.getvalue().decode("cp1252").startswith("\\u706b é")
