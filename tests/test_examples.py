import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.agents.network.files import save_model

from support.models import random_model

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (["kuhn_poker.py"], "Chips a game"),
        (["custom_agent.py"], "Wins"),
        (["maskable_ppo.py", "512", "8"], "held-out variants"),
        (["self_play.py", "1"], "| Agent | boss | random | 200 |"),
        (["tree_search.py", "critic.safetensors", "1"], "| with search | boss | heuristic | 1 |"),
        (["text_agent.py", "1"], "with 0 illegal moves"),
        (["calibration.py", "boss_battle", "--games", "4"], "The largest gap is"),
        (["tianshou_dqn.py", "256"], "Trained for 256 steps"),
    ],
)
def test_an_example_runs(command, says, tmp_path):
    script, *arguments = command
    if "critic.safetensors" in arguments:
        save_model(random_model("boss_battle", (16,), critic=8), tmp_path / arguments[0])
    ran = subprocess.run(
        [sys.executable, EXAMPLES / script, *arguments],
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert ran.returncode == 0 and says in ran.stdout, ran.stderr


def test_self_play_s_advantages_run_along_each_seat_s_own_decisions():
    from self_play import LAMBDA, advantages_of

    # Seat 1 wins with the third move, and seat 0 opens the next game.
    seats, values = np.array([[1, 0, 1, 0]]).T, np.array([[0.1, 0.2, 0.4, 0.8]]).T
    rewards = np.array([[[0, 0]], [[0, 0]], [[-1, 1]], [[0, 0]]])
    found = advantages_of(seats, values, rewards, rewards.any(axis=2))
    expected = [0.4 - 0.1 + LAMBDA * (1 - 0.4), -1 - 0.2, 1 - 0.4, np.nan]
    assert found[:, 0] == pytest.approx(expected, nan_ok=True)


def test_tree_search_finds_the_winning_move_that_an_untrained_model_does_not(duel, tmp_path):
    from tree_search import TreeSearch

    save_model(random_model(duel, (16,), critic=8), model := tmp_path / "model.safetensors")
    agents = {"search": TreeSearch(duel, model, [0, 1]), "alone": mg.load_agent(model)}
    env, wins = mg.make(duel), dict.fromkeys(agents, 0)
    for seed in range(8):
        env.reset(seed=seed)
        while not any(env.terminations.values()):
            last = env.clone()
            env.step(mg.load_agent("heuristic").act(env))
        for name, agent in agents.items():
            (tried := last.clone()).step(agent.act(last))
            wins[name] += tried.rewards[last.agent_selection] == 1
    assert wins["search"] >= 5 > wins["alone"], wins
