"""What all experiments share: their arguments, where they play and what they leave behind."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from meeplegym.agents.heuristics import USUAL
from meeplegym.agents.scripted import or_random
from meeplegym.agents.specs import Spec, admit, specs_in
from meeplegym.balance.adaptation import Adaptation, Trainer
from meeplegym.balance.effort import FEWEST_GAMES, Effort, trained_agents
from meeplegym.balance.folder import PAGE, Folder
from meeplegym.balance.lab import Flag, Lab, LineUp, fingerprint, line_up_name
from meeplegym.balance.pages.draft import Draft
from meeplegym.balance.pages.page import render
from meeplegym.balance.pages.spreadsheet import as_csv
from meeplegym.balance.study import Study
from meeplegym.balance.versions import Versions, option_flags, split
from meeplegym.benchmarks.simulation.cluster import runner_for
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.benchmarks.simulation.stamp import stamp
from meeplegym.envs.core.errors import InputError, given_path, whole_number
from meeplegym.envs.core.option_text import option_text
from meeplegym.envs.packfiles.loading import PathLike, read_patch
from meeplegym.envs.registry import GameSpec, load_game, spec_of
from meeplegym.envs.runtime.setup import Setup

Running = Callable[[int | None, str | None], AbstractContextManager[Runner]]
MARGIN = 0.03


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_text, value))
    return option_text(value) if isinstance(value, bool | None) else str(value)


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
        found = load_game(game)
        self.changes, as_paths = split(read_patch(patch, found.schema))
        options |= as_paths
        self.setup = Setup(found, content, self.changes, **options)
        self.versions = Versions(self.setup, frozenset(options))
        agents = or_random(agents, self.setup.game)
        self.agents, self._seed = agents, whole_number("seed", seed, 0)
        self._games = None if games is None else whole_number("games", games, FEWEST_GAMES)
        self._kind, self._margin, self._content = kind, float(margin), content
        self._running = partial(_running, threads, cluster)
        self._out = None if out is None else given_path("out", out)
        self._stem, self._threads = _stem, threads
        self._adaptation: Adaptation | None = None
        self._checked: list[Spec] = []
        admit(agents)
        self.check(agents)

    def check(self, agents: LineUp, setup: Setup | None = None) -> None:
        """Seat agents before anyone plays, so that a mistake costs no time."""
        Match.seat(setup or self.setup, agents, self._seed)
        self._checked += specs_in(agents)

    def adapt(self, train: Trainer | None, steps: int) -> None:
        """Players go on from the model that is seated, or else from the shipped one."""
        if train is None:
            return
        if not callable(train):
            raise InputError("adapt takes the function that trains: pass adapt=meeplegym.train")
        if not self.setup.agents:
            raise InputError("every seat is automated, so nobody can adapt")
        seated = isinstance(self.agents, str | Path) and str(self.agents).endswith(".safetensors")
        start = str(self.agents) if seated else next(iter(trained_agents(self.setup)), None)
        if start:
            self.check(start)
        steps = whole_number("adapt_steps", steps, 1)
        self._adaptation = Adaptation(train, steps, start, self._threads)

    def size(self, decisions: float, most: int) -> int:
        return self._games or Effort(self.setup, self.agents).games(decisions, most)

    def _command(self, games: int, flags: Sequence[Flag]) -> str:
        # A sweep gives no verdicts, so its command has no --margin.
        usual_margin = self._margin == MARGIN or self._kind == "sweep"
        shared: list[Flag] = [
            ("--agents", line_up_name(self.agents)),
            ("--games", games),
            ("--seed", self._seed),
            ("--margin", None if usual_margin else f"{100 * self._margin:.12g}"),
        ]
        return self._line(self._kind, [*flags, *shared])

    def _next(self, kind: str, flags: Sequence[Flag]) -> str:
        agents = line_up_name(self.agents)
        said = kind == "show" or agents == USUAL or "--agents" in dict(flags)
        return self._line(kind, [*flags, ("--agents", None if said else agents)])

    def _line(self, kind: str, flags: Sequence[Flag]) -> str:
        options = [] if kind == "show" else option_flags(self.versions.options)
        given = (*options, ("--content", self._content), *set_flags(self.changes), *flags)
        said = (flag[:1] if flag[1] is True else flag for flag in given if flag[1] is not None)
        words = (str(word) for flag in said for word in flag)
        group = "content" if kind == "show" else "balance"
        return shlex.join(["meeplegym", group, kind, spec_of(self.setup.game), *words])

    def run(
        self,
        games: int,
        flags: Sequence[Flag],
        experiment: Callable[[Lab], Draft],
        identity: Mapping[str, Any] | None = None,
    ) -> Study:
        """`flags` and `identity` are what else tells this experiment from another."""
        if self._adaptation:
            flags = [*flags, ("--adapt", True), ("--adapt-steps", self._adaptation.steps)]
        head = stamp(f"balance {self._kind}", self.setup, self._seed, self._checked)
        head |= {"games": games, "margin": self._margin}
        asked = [f"{flag} {value}" for flag, value in flags if value is not None]
        players = list(map(fingerprint, specs_in(self.agents)))
        whole = head | {"agents": players, "arguments": asked, **(identity or {})}
        with ExitStack() as holding:
            folder = None if self._out is None else Folder(self._out, whole, holding)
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
            lab = Lab(
                self.versions, self.agents, self._seed, self._margin, runner, self._next, folder
            )
            draft = experiment(lab)
            if self._adaptation:
                draft = self._adaptation.extend(lab, draft, head["games"])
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
            tables = {f"{name}.csv": as_csv(rows) for name, rows in draft.tables.items()}
            folder.finish(data, {**tables, **draft.files, PAGE: render(draft, data)})
        return Study(data, folder.path if folder else None)
