"""Games worth looking at, saved for replay."""

import numpy as np

from meeplegym.balance.lab import Lab
from meeplegym.balance.measures import ROUNDS
from meeplegym.balance.pages.draft import Panel, Section
from meeplegym.balance.pages.wording import counted, series, spoken
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.runtime import saves

_MOST_LINES = 1500


def examples(lab: Lab, results: Results) -> tuple[Section, dict[str, str]]:
    rounds, changes = results.metrics[ROUNDS], results.outcomes.lead_changes
    picks = {
        "typical": ("A typical game", np.abs(rounds - np.median(rounds)).argmin()),
        "shortest": ("The shortest game", rounds.argmin()),
        "longest": ("The longest game", rounds.argmax()),
    }
    if changes.any():
        picks["seesaw"] = "The game with most lead changes", changes.argmax()
    match, panels, files = Match.seat(lab.setup, lab.agents, lab.seed), [], {}
    for name, (title, row) in picks.items():
        position, path = match.record(results.first_game + int(row)), f"examples/{name}.json"
        files[path] = saves.to_text(saves.describe(position))
        won = zip(results.all_seats, results.metrics["won"][row], strict=True)
        winners = series([spoken(seat) for seat, did in won if did]) or "nobody"
        note = (
            f"Game {position.game}: {counted(int(rounds[row]), 'round')}, won by {winners} "
            f"({spoken(results.end_reasons[row])}). Watch it with: meeplegym replay {path}"
        )
        lines = [line.text for line in position.log.lines()]
        if len(lines) > _MOST_LINES:
            lines = [*lines[: _MOST_LINES // 2], "...", *lines[-_MOST_LINES // 2 :]]
        panels.append(Panel(title, note, listing=lines))
    note = "These are saved beside this page. Their logs show every secret."
    return Section("Example games", note, panels, after_limits=True), files
