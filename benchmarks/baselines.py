"""Every shipped agent against random and heuristic play, in the line-ups of baselines.toml."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from meeplegym.agents.scripted import has_automa
from meeplegym.benchmarks.evaluation import Score, evaluate, sides_of
from meeplegym.benchmarks.runner import Runner
from meeplegym.envs.core.setup import Setup
from meeplegym.envs.registry import find_game

YARDSTICK, SEARCH = "heuristic", "search"
OPPONENTS = ("random", YARDSTICK)
AGENTS = ("random", YARDSTICK, "automa", SEARCH, "ppo")


@dataclass(frozen=True)
class Row:
    title: str
    options: dict[str, object]
    pack_hash: str
    against: str
    scores: dict[str, Score]
    """By agent. Each gain is over the heuristic in the same seats and games."""


def baselines(
    names: Sequence[str], games: int, search_games: int, seed: int, runner: Runner
) -> Iterator[Row]:
    """`names` are the games to include, or empty for all."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["line_ups"]
    for name in names:
        find_game(name)
    for line_up in (each for each in listed if not names or each["game"] in names):
        setup = Setup(find_game(line_up["game"]), **line_up.get("options", {}))
        seats = line_up.get("seats")
        automa = all(has_automa(setup, seat) for seat in sides_of(setup, seats)[0].rotation[0])
        quick = [agent for agent in AGENTS if agent != SEARCH and (automa or agent != "automa")]
        scores = evaluate(setup, quick, OPPONENTS, games, seed, seats, YARDSTICK, runner)
        if search_games:
            slow = evaluate(
                setup, [SEARCH], OPPONENTS, search_games, seed, seats, YARDSTICK, runner
            )
            scores += (score for score in slow if score.agent == SEARCH)
        for against in dict.fromkeys(score.against for score in scores):
            cells = {score.agent: score for score in scores if score.against == against}
            yield Row(line_up["title"], setup.option_values, setup.pack.hash, against, cells)


def as_markdown(rows: Sequence[Row]) -> str:
    def cell(score: Score | None, gain: bool = False) -> str:
        if score and gain and score.gain:
            return score.gain.percent(signed=True).replace("%", "")
        return score.wins.percent() if score else ""

    learned = AGENTS[-2:]
    head = ["Line-up", "Against", *AGENTS, *(f"{agent} over {YARDSTICK}" for agent in learned)]
    lines = [head, ["---"] * len(head)]
    for row in rows:
        gains = (cell(row.scores.get(agent), gain=True) for agent in learned)
        lines.append([row.title, row.against, *(cell(row.scores.get(a)) for a in AGENTS), *gains])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
