"""An experiment's folder: what it is an experiment of, the games played so far, the results."""

import io
import itertools
import json
import os
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from meeplegym.balance.study import Study
from meeplegym.benchmarks.simulation.stamp import RESULT_FORMAT
from meeplegym.envs.core.errors import InputError, given_path
from meeplegym.envs.core.files import held, names_in, write_atomically
from meeplegym.envs.runtime.drivers import Outcomes

EXPERIMENT, RESULTS, PAGE, SHARDS = "experiment.json", "results.json", "report.html", "shards"


def load(folder: str | os.PathLike[str]) -> Study:
    """The results of a finished experiment, whichever release and pack made them."""
    path = given_path("folder", folder) / RESULTS
    if not path.is_file():
        raise InputError(f"{folder} holds no finished experiment")
    data = _read(path)
    if not str(data.get("kind")).startswith("balance ") or data.get("format") != RESULT_FORMAT:
        raise InputError(f"{path} is not a balance experiment of format {RESULT_FORMAT}")
    return Study(data, path.parent)


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from None


class Folder:
    """Nothing is written until there are games to keep, so a mistake leaves no trace."""

    def __init__(self, path: Path, experiment: Mapping[str, Any], holding: ExitStack) -> None:
        """Until `holding` closes, no other run can write to an unfinished folder."""
        self.path, self._experiment = path, json.loads(json.dumps(experiment))
        with ExitStack() as stack:
            if not (path / RESULTS).exists():
                stack.enter_context(held(path))
            self._check()
            holding.push(stack.pop_all())

    @classmethod
    def unused(cls, stem: Path, experiment: Mapping[str, Any], holding: ExitStack) -> "Folder":
        """The first of stem, stem-2, ... that is new or holds this experiment, stopped."""
        for number in itertools.count(1):
            path = stem.with_name(f"{stem.name}-{number}") if number > 1 else stem
            try:
                if not (path / RESULTS).exists():
                    return cls(path, experiment, holding)
            except InputError:
                continue
        raise AssertionError

    def _check(self) -> None:
        way_out = "choose another --out, or remove it"
        if not (self.path / EXPERIMENT).is_file():
            if names_in(self.path):
                raise InputError(f"{self.path} is not an empty folder: {way_out}")
            return
        wanted = self._experiment
        # The first release recorded neither of these.
        own = {"rules_revision": 1, "models": wanted["models"]} | _read(self.path / EXPERIMENT)
        # The rules revision, and not the package's version, says whether games still go the same.
        keys = (key for key in wanted | own if key != "version")
        if differing := [key for key in keys if own.get(key) != wanted.get(key)]:
            key = differing[0]
            how = f"its {key} is {own.get(key)!r}, not {wanted.get(key)!r}"
            raise InputError(f"{self.path} holds a different experiment ({how}): {way_out}")

    def _write(self, name: str, data: bytes | str) -> None:
        if not (self.path / EXPERIMENT).exists():
            write_atomically(self.path / EXPERIMENT, json.dumps(self._experiment, indent=1) + "\n")
        write_atomically(self.path / name, data)

    def results(self) -> dict[str, Any] | None:
        return _read(self.path / RESULTS) if (self.path / RESULTS).exists() else None

    def keep(self, job: str, first: int, outcomes: Outcomes) -> None:
        data = io.BytesIO()
        np.savez(data, **outcomes._asdict())
        self._write(f"{SHARDS}/{job}-{first}.npz", data.getvalue())

    def kept(self, job: str, first: int) -> Iterator[tuple[int, Outcomes]]:
        """Consecutive shards from `first`. A damaged one ends them, and is played again."""
        while True:
            try:
                with (self.path / SHARDS / f"{job}-{first}.npz").open("rb") as file:
                    arrays = np.load(file, allow_pickle=False)
                    outcomes = Outcomes(*(arrays[name] for name in Outcomes._fields))
            except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
                return
            yield first, outcomes
            first += len(outcomes.ends)

    def finish(self, results: Mapping[str, Any], files: Mapping[str, bytes | str]) -> None:
        """The results come last, as they mark the experiment done."""
        for name, data in files.items():
            self._write(name, data)
        self._write(RESULTS, json.dumps(results, indent=1) + "\n")
        shutil.rmtree(self.path / SHARDS, ignore_errors=True)
