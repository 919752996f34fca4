"""What all experiments share: their arguments, where they play and what they leave behind."""

import json
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from meeplegym.agents.heuristics import USUAL
from meeplegym.agents.scripted import or_random
from meeplegym.agents.specs import Spec, admit, specs_in
from meeplegym.balance.effort import FEWEST_GAMES, Effort
from meeplegym.balance.folder import PAGE, Folder
from meeplegym.balance.lab import Lab, LineUp, fingerprint, line_up_name
from meeplegym.balance.pages.draft import Draft
from meeplegym.balance.pages.spreadsheet import as_csv
from meeplegym.balance.study import Study
from meeplegym.benchmarks.simulation.cluster import runner_for
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.benchmarks.simulation.stamp import stamp
from meeplegym.envs.core.errors import InputError, whole_number
from meeplegym.envs.packfiles.loading import PathLike, read_patch
from meeplegym.envs.registry import GameSpec, load_game, spec_of
from meeplegym.envs.runtime.setup import Setup

Flag = tuple[str, object]
"""An option of the command line and its value, or None to leave it out."""
Running = Callable[[int | None, str | None], AbstractContextManager[Runner]]
MARGIN = 0.03


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def set_flags(changes: Mapping[str, Any]) -> list[Flag]:
    return [("--set", f"{path}={_text(value)}") for path, value in changes.items()]


class Request:
    """The command line adds `_running` for a progress bar, and `_stem` to name a new folder."""

    def __init__(
        self,
        kind: str,
        game: GameSpec,
        /,
        *,
        agents: LineUp = USUAL,
        games: int | None = None,
        seed: int = 0,
        margin: float = MARGIN,
        content: PathLike | None = None,
        patch: PathLike | Mapping[str, Any] | None = None,
        threads: int | None = None,
        cluster: str | None = None,
        out: PathLike | None = None,
        _running: Running = runner_for,
        _stem: Path | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(margin, int | float) or not 0 < margin < 0.5:
            raise InputError("the margin must be above 0 and below 50 points (0.5 in Python)")
        self.changes = read_patch(patch)
        self.setup = Setup(load_game(game), content, self.changes, **options)
        agents = or_random(agents, self.setup.game)
        self.agents, self._seed = agents, whole_number("seed", seed, 0)
        self._games = None if games is None else whole_number("games", games, FEWEST_GAMES)
        self._kind, self._margin, self._content = kind, float(margin), content
        self._running = partial(_running, threads, cluster)
        self._out, self._stem = out, _stem
        self._checked: list[Spec] = []
        admit(agents)
        self.check(agents)

    def check(self, agents: LineUp, setup: Setup | None = None) -> None:
        """Seat agents before anyone plays, so that a mistake costs no time."""
        Match.seat(setup or self.setup, agents, self._seed)
        self._checked += specs_in(agents)

    def size(self, decisions: float, most: int) -> int:
        return self._games or Effort(self.setup, self.agents).games(decisions, most)

    def _option_flags(self) -> Iterator[Flag]:
        for name, value in self.setup.option_values.items():
            if name in self.setup.options.model_fields_set and value is not None:
                yield "-o", f"{name}={value if isinstance(value, str) else json.dumps(value)}"

    def _command(self, games: int, flags: Sequence[Flag]) -> str:
        # A sweep gives no verdicts, so its command has no --margin.
        usual_margin = self._margin == MARGIN or self._kind == "sweep"
        shared: list[Flag] = [
            ("--agents", line_up_name(self.agents)),
            ("--games", games),
            ("--seed", self._seed),
            ("--margin", None if usual_margin else f"{100 * self._margin:.12g}"),
        ]
        pack = [("--content", self._content), *set_flags(self.changes)]
        given = (*self._option_flags(), *pack, *flags, *shared)
        words = (str(word) for flag in given if flag[1] is not None for word in flag)
        return shlex.join(["meeplegym", "balance", self._kind, spec_of(self.setup.game), *words])

    def run(
        self,
        games: int,
        flags: Sequence[Flag],
        experiment: Callable[[Lab], Draft],
        identity: Mapping[str, Any] | None = None,
    ) -> Study:
        """`flags` and `identity` are what else tells this experiment from another."""
        head = stamp(f"balance {self._kind}", self.setup, self._seed, self._checked)
        head |= {"games": games, "margin": self._margin}
        asked = [f"{flag} {value}" for flag, value in flags if value is not None]
        players = list(map(fingerprint, specs_in(self.agents)))
        whole = head | {"agents": players, "arguments": asked, **(identity or {})}
        with ExitStack() as holding:
            folder = None if self._out is None else Folder(Path(self._out), whole, holding)
            folder = folder or (Folder.unused(self._stem, whole, holding) if self._stem else None)
            return self._study(folder, head, self._command(games, flags), experiment)

    def _study(
        self,
        folder: Folder | None,
        head: dict[str, Any],
        command: str,
        experiment: Callable[[Lab], Draft],
    ) -> Study:
        if folder and (finished := folder.results()):
            return Study(finished, folder.path)
        with self._running() as runner:
            lab = Lab(self.setup, self.agents, self._seed, self._margin, runner, folder)
            draft = experiment(lab)
        data = head | {
            "pack_name": self.setup.pack.source.name,
            "agents": line_up_name(self.agents),
            "played": lab.played,
            "command": command,
            "summary": draft.summary,
            "findings": list(map(asdict, draft.findings)),
            **draft.extra,
            "digest": draft.digest,
            "limits": draft.limits,
            "tables": draft.tables,
        }
        if folder:
            from meeplegym.balance.pages.page import render

            tables = {f"{name}.csv": as_csv(rows) for name, rows in draft.tables.items()}
            folder.finish(data, {**tables, **draft.files, PAGE: render(draft, data)})
        return Study(data, folder.path if folder else None)
