"""A training run and its folder."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import torch
from stable_baselines3.common.logger import Logger

from meeplegym.agents.network.files import load_model, save_model
from meeplegym.agents.network.neural import MODEL_FILE
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import names_in
from meeplegym.envs.core.packs.source import Source
from meeplegym.envs.core.version import VERSION
from meeplegym.envs.interfaces.lanes import thread_count
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.board import Board
from meeplegym.training.checkpoint import (
    Point,
    Progress,
    read_checkpoint,
    restore,
    write_checkpoint,
)
from meeplegym.training.curve import draw_curve
from meeplegym.training.learner import Learner
from meeplegym.training.recipe import Recipe
from meeplegym.training.start import SHIPPED, adopt, check_shape, history, read_model, shape_of

CHECKPOINT_FILE, CURVE_FILE, PAST_FOLDER = "checkpoint.safetensors", "curve.png", "past"
_POINTS, _GAMES_A_POINT = 100, 100
_PAST_MODELS = 12
_CRITIC_SHARE = 0.03


@contextmanager
def _interrupts_between_updates() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event, so that an update ends whole. A second acts at once."""
    asked = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield asked
        return

    def note(*_: object) -> None:
        asked.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, note)
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, usual)


def _read_run(game: str, folder: Path) -> tuple[Progress, dict[str, torch.Tensor]]:
    progress, tensors = read_checkpoint(folder / CHECKPOINT_FILE)
    if progress.game != game:
        raise InputError(f"the run in {folder} is of {progress.game}, not {game}")
    return progress, tensors


class Run:
    def __init__(self, setup: Setup, progress: Progress, folder: Path) -> None:
        self.progress, self.folder = progress, folder
        self.learner = Learner(setup, progress.recipe, progress.seed, progress.cues)
        if focus := self.learner.policy.focus:
            progress.cues = focus.cues

    @classmethod
    def new(
        cls, setup: Setup, recipe: Recipe, seed: int, folder: Path, start: str | None = None
    ) -> Self:
        """`start` has the network to go on training: a run's folder, a model file or `ppo`."""
        if names_in(folder):
            raise InputError(f"{folder} is not an empty folder: add --resume, or choose another")
        progress = Progress(
            version=VERSION,
            game=setup.game.name,
            options=setup.option_values,
            pack_hash=setup.pack.hash,
            rules_revision=setup.game.revision,
            seed=seed,
            recipe=recipe,
            pack=setup.pack.source.to_json(),
        )
        if start is None:
            return cls(setup, progress, folder)
        if start != SHIPPED and Path(start).is_dir():
            earlier, tensors = _read_run(setup.game.name, Path(start))
            check_shape(recipe, earlier.recipe.model_dump(include={"hidden", "focus"}), start)
            progress.cues, progress.earlier = earlier.cues, history(earlier.about())
            run = cls(setup, progress, folder)
            restore(run.learner.policy, tensors)
            return run
        model = read_model(setup.game.name, start)
        check_shape(recipe, shape_of(model), start)
        progress.cues = model.focus.cues if model.focus else ()
        progress.earlier = history(model.about)
        progress.critic_steps = math.ceil(recipe.steps * _CRITIC_SHARE)
        run = cls(setup, progress, folder)
        adopt(run.learner, model)
        return run

    @classmethod
    def resume(cls, game: str, folder: Path, steps: int | None = None) -> Self:
        """Go on with the run's own pack and recipe, to its own number of steps or a new one."""
        progress, tensors = _read_run(game, folder)
        if steps is not None:
            progress.recipe = progress.recipe.model_copy(update={"steps": steps})
        source = Source.from_json(progress.pack, f"the pack in {folder}")
        run = cls(Setup(find_game(game), source, **progress.options), progress, folder)
        progress.rules_revision = find_game(game).revision
        restore(run.learner.policy, tensors)
        return run

    def train(self, threads: int | None = None, told: Callable[[int], None] | None = None) -> None:
        """Ctrl-C saves a checkpoint before it raises."""
        learner, progress, recipe = self.learner, self.progress, self.progress.recipe
        torch.set_num_threads(thread_count(threads))
        learner.begin(progress.steps, stage=len(progress.earlier))
        self._save()  # first, so that the folder is either empty or can be resumed
        learner.set_logger(Logger(None, [Board(self.folder / "tensorboard")]))
        start, saved = time.monotonic() - progress.seconds, time.monotonic()
        with _interrupts_between_updates() as interrupted:
            while progress.steps < recipe.steps and not interrupted.is_set():
                self._seat_past_models()
                learner.policy.hold_actor(progress.steps < progress.critic_steps)
                learner.improve()
                parts = (
                    n * _POINTS // recipe.steps for n in (progress.steps, learner.num_timesteps)
                )
                progress.steps, progress.seconds = learner.num_timesteps, time.monotonic() - start
                if len(set(parts)) > 1:
                    self._log()
                if time.monotonic() - saved >= recipe.checkpoint_seconds:
                    self._save()
                    saved = time.monotonic()
                if told:
                    told(progress.steps)
            self._save()
        if interrupted.is_set():
            raise KeyboardInterrupt

    def _log(self) -> None:
        logger, steps = self.learner.logger, self.progress.steps
        for label, tally in self.learner.arena.tallies.items():
            if tally.games >= _GAMES_A_POINT:
                point = Point(steps=steps, line_up=label, games=tally.games, wins=tally.wins)
                self.progress.curve.append(point)
                logger.record(f"wins/{label}", tally.wins / tally.games)
                tally.games, tally.wins = 0, 0
        logger.record("time/steps_per_second", steps / self.progress.seconds)
        logger.dump(steps)

    def _save(self) -> None:
        progress = self.progress
        model = self.learner.model(**progress.about())
        write_checkpoint(self.folder / CHECKPOINT_FILE, progress, self.learner.policy)
        save_model(model, self.folder / MODEL_FILE)
        if any(table.past for table in self.learner.arena.tables):
            save_model(
                model, self.folder / PAST_FOLDER / f"{progress.steps:012}.safetensors", "float16"
            )
            for path in self._past_models()[:-_PAST_MODELS]:
                path.unlink()
        draw_curve(progress, self.folder / CURVE_FILE)

    def _past_models(self) -> list[Path]:
        return sorted((self.folder / PAST_FOLDER).glob("[0-9]" * 12 + ".safetensors"))

    def _seat_past_models(self) -> None:
        tables = [table for table in self.learner.arena.tables if table.past]
        if tables and (paths := self._past_models()):
            model = load_model(paths[self.learner.luck.integers(len(paths))])
            for table in tables:
                table.seat(model)
