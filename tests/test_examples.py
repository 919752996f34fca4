import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (["kuhn_poker.py"], "Chips a game"),
        (["custom_agent.py"], "Wins"),
        (["maskable_ppo.py", "512"], "The boss won"),
        (["text_agent.py", "1"], "with 0 illegal moves"),
        (["tianshou_dqn.py", "256"], "Trained for 256 steps"),
    ],
)
def test_an_example_runs(command, says, tmp_path):
    script, *arguments = command
    ran = subprocess.run(
        [sys.executable, EXAMPLES / script, *arguments],
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert ran.returncode == 0 and says in ran.stdout, ran.stderr
