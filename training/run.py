"""A training run and its folder."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from stable_baselines3.common.logger import Logger

from meeplegym.agents.network.files import load_model, save_model
from meeplegym.agents.network.model import Model
from meeplegym.agents.network.neural import MODEL_FILE, SHIPPED_FOLDERS, Neural
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import names_in
from meeplegym.envs.core.version import VERSION
from meeplegym.envs.interfaces.lanes import thread_count
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.board import Board
from meeplegym.training.checkpoint import Point, Progress, read_checkpoint, write_checkpoint
from meeplegym.training.curve import draw_curve
from meeplegym.training.learner import Learner
from meeplegym.training.recipe import Recipe
from meeplegym.training.start import fitted, history, read_model, shape_of, stored_model
from meeplegym.training.stored import Stored, restore, stored_of

CHECKPOINT_FILE, CURVE_FILE, PAST_FOLDER = "checkpoint.safetensors", "curve.png", "past"
_POINTS, _GAMES_A_POINT = 100, 100
_TESTS, _TEST_SHARE, _LEAST_TESTED = 20, 0.04, 250_000
"""A test plays that share of the decisions since the last one, which are at least so many."""
_GAMES_A_TEST = 50
_PAST_MODELS, _ROLLOUTS_A_PAST = 12, 4
_CRITIC_SHARE, _CRITIC_STEPS = 0.03, 100_000
"""A new critic first trains alone: for that share of a run, or so long in a timed one."""
_ONWARD_RATE, _ONWARD_ENTROPY = 1e-3, 0.01
_SHAPE = {"hidden", "critic", "focus", "reader", "hears"}
_LIMITS = {"steps", "minutes"}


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


def _read_run(game: str, folder: Path) -> tuple[Progress, Stored]:
    progress, stored = read_checkpoint(folder / CHECKPOINT_FILE)
    if progress.game != game:
        raise InputError(f"the run in {folder} is of {progress.game}, not {game}")
    return progress, stored


class Run:
    """Whoever makes one holds its folder's lock until it has trained."""

    def __init__(
        self, setup: Setup, progress: Progress, folder: Path, device: str, stored: Stored | None
    ) -> None:
        self.progress, self.folder = progress, folder
        names = stored.names if stored else None
        self.learner = learner = Learner(setup, progress.recipe, progress.seed, names, device)
        learner.num_timesteps, learner.seconds = progress.steps, progress.seconds
        learner.stage, learner.critic_steps = len(progress.earlier), progress.critic_steps
        learner.past, self._past_draws = self._past_model, 0
        self._load = lru_cache(maxsize=1)(load_model)
        # A checkpoint brings its own scales, except for the features that are new.
        if not stored or stored.has("first.mean"):
            learner.standardise(keep=False)
        if stored:
            restore(learner, stored)
            if not stored.has("first.mean"):
                learner.standardise(keep=True)
            if progress.recipe.variants and not stored.names.traits:
                learner.ascribe_to_traits()

    @classmethod
    def new(
        cls,
        setup: Setup,
        recipe: Recipe,
        seed: int,
        folder: Path,
        start: str | None = None,
        device: str = "cpu",
    ) -> Self:
        """`start` has the network to go on training: a run's folder, a model file or `ppo`."""
        if names_in(folder):
            raise InputError(f"{folder} is not an empty folder: add --resume, or choose another")
        stored, earlier, full, critic_steps = None, [], False, 0
        if start is not None and start not in SHIPPED_FOLDERS and Path(start).is_dir():
            before, stored = _read_run(setup.game.name, Path(start))
            recipe = fitted(recipe, before.recipe.model_dump(include=_SHAPE), start)
            earlier, full = history(before.about()), before.recipe.observation == "full"
        elif start is not None:
            model = read_model(setup.game.name, start)
            recipe, earlier = fitted(recipe, shape_of(model), start), history(model.about)
            stored, full = stored_model(model, setup), model.reads_full(setup)
            if not stored.has("critic.weights"):
                share = math.ceil(recipe.steps * _CRITIC_SHARE) if recipe.steps else _CRITIC_STEPS
                critic_steps = min(share, _CRITIC_STEPS) if recipe.minutes else share
        if stored:
            recipe = recipe.unless_named(learning_rate=_ONWARD_RATE, entropy=_ONWARD_ENTROPY)
        if recipe.critic_only:
            if not stored:
                raise InputError("critic_only needs a trained policy: add --start-from")
            recipe = recipe.unless_named(sharpen=earlier[-1].get("recipe", {}).get("sharpen", 1))
        progress = Progress(
            version=VERSION,
            game=setup.game.name,
            options=setup.option_values,
            pack_hash=setup.pack.hash,
            rules_revision=setup.game.revision,
            seed=seed,
            recipe=recipe.unless_named(observation="full") if full else recipe,
            earlier=earlier,
            critic_steps=critic_steps,
            pack=setup.pack.source.to_json(),
        )
        return cls(setup, progress, folder, device, stored)

    @classmethod
    def resume(
        cls,
        game: str,
        folder: Path,
        limits: dict[str, Any] | None = None,
        grown: Setup | None = None,
        device: str = "cpu",
    ) -> Self:
        """Go on with the run's own recipe, and its own pack or one that has gained cards."""
        progress, stored = _read_run(game, folder)
        if limits:
            progress.recipe = progress.recipe.model_copy(update=dict.fromkeys(_LIMITS) | limits)
        setup = progress.setup(folder)
        if grown and grown.pack.hash != progress.pack_hash:
            if not set(grown.cards.names) > set(setup.cards.names):
                raise changed(folder, "pack")
            setup = setup.variant(content=grown.pack)
            progress.pack, progress.pack_hash = setup.pack.source.to_json(), setup.pack.hash
        progress.rules_revision = setup.game.revision
        return cls(setup, progress, folder, device, stored)

    @property
    def agent(self) -> Neural:
        return Neural.from_file(self.folder, greedy=False, seed=0)

    @property
    def curve(self) -> list[dict[str, Any]]:
        """Win rates as rows for a data frame: in tests, and in the games that it trained on."""
        kinds = ("test", self.progress.tests), ("training", self.progress.curve)
        return [
            point.model_dump() | {"kind": kind, "win_rate": point.wins / point.games}
            for kind, points in kinds
            for point in points
        ]

    def train(
        self, threads: int | None = None, told: Callable[[float], None] | None = None
    ) -> None:
        """`told` hears what part is done. Ctrl-C saves a checkpoint before it raises."""
        learner, progress = self.learner, self.progress
        learner.threads = thread_count(threads)
        self._save()  # first, so that the folder is either empty or can be resumed
        learner.set_logger(Logger(None, [Board(self.folder / "tensorboard")]))
        saved, done = time.monotonic(), learner.done(progress.steps)

        def after_update(*_: object) -> bool:
            nonlocal saved, done
            progress.steps, progress.seconds = learner.num_timesteps, learner.seconds
            before, done = done, learner.done(progress.steps)
            if done >= 1 or int(done * _TESTS) > int(before * _TESTS):
                self._test(last=done >= 1)
            if int(done * _POINTS) > int(before * _POINTS):
                self._log()
            if time.monotonic() - saved >= progress.recipe.checkpoint_seconds:
                self._save()
                saved = time.monotonic()
            if told:
                told(done)
            return not interrupted.is_set()

        with _interrupts_between_updates() as interrupted:
            learner.learn(callback=after_update)
            self._save()
        if interrupted.is_set():
            raise KeyboardInterrupt

    def _test(self, last: bool) -> None:
        steps, tests = self.progress.steps, self.progress.tests
        since = steps - (tests[-1].steps if tests else 0)
        if since >= _LEAST_TESTED or last:
            tallies = self.learner.arena.test(
                self.learner.model(), since * _TEST_SHARE, _GAMES_A_TEST
            )
            for label, tally in tallies.items():
                tests.append(Point(steps=steps, line_up=label, games=tally.games, wins=tally.wins))
                self.learner.logger.record(f"test/{label}", tally.wins / tally.games)

    def _log(self) -> None:
        logger, steps = self.learner.logger, self.progress.steps
        for label, tally in self.learner.arena.tallies.items():
            if tally.games >= _GAMES_A_POINT:
                point = Point(steps=steps, line_up=label, games=tally.games, wins=tally.wins)
                self.progress.curve.append(point)
                logger.record(f"wins/{label}", tally.wins / tally.games)
                tally.games, tally.wins = 0, 0
        logger.record("time/steps_per_second", steps / max(self.progress.seconds, 1e-9))
        logger.dump(steps)

    def _save(self) -> None:
        progress = self.progress
        model = self.learner.model(**progress.about())
        write_checkpoint(self.folder / CHECKPOINT_FILE, progress, stored_of(self.learner))
        save_model(model, self.folder / MODEL_FILE)
        if self.learner.arena.meets_past:
            save_model(
                model, self.folder / PAST_FOLDER / f"{progress.steps:012}.safetensors", "float16"
            )
            for path in self._past_models()[:-_PAST_MODELS]:
                path.unlink()
            self._past_draws = 0
        draw_curve(progress, self.folder / CURVE_FILE)

    def _past_models(self) -> list[Path]:
        return sorted((self.folder / PAST_FOLDER).glob("[0-9]" * 12 + ".safetensors"))

    def _past_model(self) -> Model:
        """Loading and folding one takes a part of a rollout's time, so it stays for a few."""
        if not self._past_draws % _ROLLOUTS_A_PAST:
            paths = self._past_models()
            self._past_path = paths[self.learner.luck.integers(len(paths))]
        self._past_draws += 1
        return self._load(self._past_path)


def changed(folder: Path, what: str) -> InputError:
    return InputError(
        f"the run in {folder} has another {what}: only --steps and --minutes may change, "
        "and the pack may gain cards"
    )
