"""The heuristic player's strength."""

import meeplegym as mg


def test_crews_survive_and_win():
    results = mg.simulate("nemesis", agents="heuristic", games=4000, seed=1, threads=1)
    assert results.metrics["survived"].mean() >= 0.35 and results.wins.mean() >= 0.20


def test_styles_differ():
    kills = [
        mg.simulate("nemesis", agents=f"heuristic:{style}", games=1000, threads=1)
        .metrics["kills"]
        .mean()
        for style in ("aggressive", "cautious")
    ]
    assert kills[0] > 1.1 * kills[1]
