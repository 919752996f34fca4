"""Runs every check on every set-up of a game, and gathers what each found."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from meeplegym.benchmarks.conformance import checks, coverage, leaks, recollection, twins
from meeplegym.benchmarks.conformance.play import Remark
from meeplegym.envs.compiler.values import CompileError
from meeplegym.envs.core.errors import EngineFault, InputError, UnknownName
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.packs.source import Findings
from meeplegym.envs.packfiles.toml_file import read_toml
from meeplegym.envs.runtime.setup import Setup

THOROUGH, BRIEF = 5, 1
"""The effort for a game's first set-up, and for each of the others."""
CHECKS: tuple[Callable[[Setup, int], None], ...] = (
    checks.passes_library_tests,
    checks.interprets_as_it_compiles,
    checks.keeps_its_invariants,
    checks.ends_among_stallers,
    checks.has_spaces_of_the_pack_alone,
    checks.takes_legal_actions_only,
    checks.plays_alike_through_every_face,
    checks.copies_continue_alike,
    leaks.hides_what_it_resamples,
    leaks.passes_in_silence,
    recollection.observes_all_that_it_is_told,
    recollection.hears_only_words,
)
NOTES_FILE = "conformance.toml"
_LIBRARIES = {"meeplegym", *sys.stdlib_module_names}


class Notes(BaseModel):
    """A game's conformance.toml. Each exception maps a pattern of names to its reason."""

    model_config = ConfigDict(extra="forbid")
    secrets: list[str] = []
    never_used: dict[str, str] = {}
    never_legal: dict[str, str] = {}
    never_varies: dict[str, str] = {}


def notes_of(game: Game) -> Notes:
    """The file lies beside the one that defines the game's state."""
    source = getattr(inspect.getmodule(game.rules.state), "__file__", None)
    if source is None or not (path := Path(source).with_name(NOTES_FILE)).exists():
        return Notes()
    try:
        return Notes.model_validate(read_toml(path, Findings()))
    except ValidationError as error:
        detail = error.errors()[0]
        where = ".".join(map(str, detail["loc"]))
        keys = ", ".join(Notes.model_fields)
        raise InputError(f"{path}, {where}: {detail['msg']}. The file holds {keys}") from None


class Status(StrEnum):
    PASSED = "passed"
    NOTE = "note"
    """Worth a look, but the game works."""
    FAILED = "failed"


@dataclass(frozen=True)
class Verdict:
    check: str
    meaning: str
    setup: str | None
    """None for a check of all set-ups together."""
    status: Status
    cause: str = ""

    def __str__(self) -> str:
        return f"{self.check}{f' (set-up {self.setup})' if self.setup else ''}: {self.cause}"


@dataclass(frozen=True)
class Checked:
    """What the suite found. It is true if no check failed."""

    game: str
    verdicts: list[Verdict]

    @property
    def failures(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.status is Status.FAILED]

    @property
    def notes(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.status is Status.NOTE]

    def __bool__(self) -> bool:
        return not self.failures

    def __str__(self) -> str:
        lines = [*(f"Note: {v}" for v in self.notes), *(f"Failed: {v}" for v in self.failures)]
        names, failed = ({v.check for v in found} for found in (self.verdicts, self.failures))
        if failed:
            return "\n".join([*lines, f"{self.game} fails {len(failed)} of {len(names)} checks."])
        return "\n".join([*lines, f"{self.game} passes all {len(names)} checks."])


def _cause(error: Exception) -> str:
    """An error from the game's own Python is given with the line that raised it."""
    if isinstance(error, CompileError):
        return f"CompileError: {error}"
    if isinstance(error, EngineFault | InputError) and error.__cause__ is None:
        return str(error)
    frames = list(traceback.walk_tb((error.__cause__ or error).__traceback__))
    ours = [(f, n) for f, n in frames if f.f_globals["__name__"].split(".")[0] not in _LIBRARIES]
    frame, line = (ours or frames)[-1]
    kind = "" if isinstance(error, EngineFault) else f"{type(error).__name__}: "
    return f"{kind}{error} ({frame.f_code.co_filename}, line {line}, in {frame.f_code.co_name})"


def _verdict(check: Callable[..., None], setup: str | None, *arguments: Any) -> Verdict:
    found = partial(Verdict, check.__name__, (check.__doc__ or "").partition("\n")[0], setup)
    try:
        check(*arguments)
    except Remark as remark:
        return found(Status.NOTE, str(remark))
    except Exception as error:  # a game's views are plain Python, and may raise anything
        return found(Status.FAILED, _cause(error))
    return found(Status.PASSED)


def verdicts(game: Game, names: Sequence[str] | None = None) -> Iterator[Verdict]:
    """Of the set-ups named, by default all. They stop early if the game cannot be played."""
    for name in names or ():
        if name not in game.setups:
            raise UnknownName(f"set-up of {game.name}", name, game.setups)
    if not game.setups:
        raise InputError(f"{game.name} has no set-ups: leave `setups` out, or name at least one")
    notes = notes_of(game)
    setups = {
        name: Setup(game, engine="fast", **game.setups[name]) for name in names or game.setups
    }
    for name, setup in setups.items():
        # The fast engine tests nothing, so it gets only rules that the checked one has played.
        yield (played := _verdict(checks.plays_whole_games, name, setup))
        if played.status is Status.FAILED:
            return
    for place, (name, setup) in enumerate(setups.items()):
        for check in (*CHECKS, twins.resamples_every_secret):
            yield _verdict(check, name, setup, BRIEF if place else THOROUGH)
    every = list(setups.values())
    yield _verdict(coverage.honours_bans, next(iter(setups)), every[0])
    if setups.keys() == game.setups.keys():
        yield _verdict(leaks.varies_each_secret, None, every, notes.secrets)
        yield _verdict(coverage.uses_every_card, None, every, notes.never_used)
        spaces = notes.never_legal, notes.never_varies
        yield _verdict(coverage.uses_every_action_and_feature, None, every, *spaces)
