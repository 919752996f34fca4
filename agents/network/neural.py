"""The players that a model makes: the model alone, and search that it guides."""

import threading
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self
from weakref import WeakKeyDictionary

import numpy as np

from meeplegym.agents.network.files import load_model
from meeplegym.agents.network.kernel import Memory, memory_size, network_for
from meeplegym.agents.network.layout import Weights, kernel_unit
from meeplegym.agents.network.lookahead import DEFAULT_ITERATIONS, Guided
from meeplegym.agents.network.model import Model
from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.errors import IllegalAction, InputError, brief
from meeplegym.envs.core.intrinsics import address_of, at, copy
from meeplegym.envs.core.recollection import COMMON_FEATURES
from meeplegym.envs.core.records import NONE, size_of
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.players import Chooser, CompiledPlayer
from meeplegym.envs.runtime.setup import Setup

SHIPPED = Path(__file__).parents[1] / "weights"
SHIPPED_FOLDERS = {"ppo": SHIPPED, "ppo:1": SHIPPED / "1"}
MODEL_FILE = "model.safetensors"
"""The name of the model in the folder of a training run."""
_NAMED = 5
_PACKS_KEPT = 32


class UnmatchedNames(UserWarning):
    """A model plays on spaces other than those that it was trained on."""


def shipped_path(game: str, name: str = "ppo") -> Path:
    return SHIPPED_FOLDERS[name] / f"{game}.safetensors"


def shipped_model(game: str, name: str = "ppo") -> Model:
    return _shipped(game, shipped_path(game, name))


@cache
def _shipped(game: str, path: Path) -> Model:
    if not path.exists():
        raise InputError(f"no ppo model ships for {game}: train one, and give its path")
    return load_model(path)


_LAID_OUT: WeakKeyDictionary[Model, dict[str, Weights]] = WeakKeyDictionary()
_LAYING_OUT = threading.Lock()


def _weights(model: Model, setup: Setup) -> Weights:
    """Folding takes milliseconds, so the last few packs' weights are kept with the model."""
    if model.game != setup.game.name:
        raise InputError(f"this model plays {model.game}, not {setup.game.name}")
    with _LAYING_OUT:
        kept = _LAID_OUT.setdefault(model, {})
        if setup.pack.hash not in kept:
            if len(kept) == _PACKS_KEPT:
                del kept[next(iter(kept))]
            # A copy, or the model would be kept alive by its own entry.
            kept[setup.pack.hash] = Weights(replace(model.folded(setup)))
        return kept[setup.pack.hash]


class Neural(CompiledPlayer):
    """Without a model of its own, it plays each game's shipped one of the name `shipped`."""

    iterations = 0
    _entries: ClassVar = {n: n for n in ("choose", "choose_by_key", "choose_with_chance", "weigh")}

    def __init__(
        self, model: Model | None, greedy: bool = False, seed: int = 0, shipped: str = "ppo"
    ) -> None:
        self.greedy, self.seed, self.shipped = greedy, seed, shipped
        self._luck = np.random.default_rng(seed)
        self.swap(model)

    @classmethod
    def from_file(cls, path: Path, greedy: bool, seed: int) -> Self:
        return cls(load_model(path / MODEL_FILE if path.is_dir() else path), greedy, seed)

    def swap(self, model: Model | None) -> None:
        """Lanes that seat this player take the change when they next `use` their set-ups."""
        self.model = model
        self._choosers: WeakKeyDictionary[Setup, Chooser] = WeakKeyDictionary()
        self._warned: set[str] = set()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_choosers"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _choosers=WeakKeyDictionary())

    def _model(self, setup: Setup) -> Model:
        return self.model or shipped_model(setup.game.name, self.shipped)

    def temperature(self, setup: Setup) -> float:
        return 0 if self.greedy else 1

    def weights(self, setup: Setup) -> Weights:
        weights = _weights(self._model(setup), setup)
        if setup.pack.hash not in self._warned:
            self._warned.add(setup.pack.hash)
            _report_unmatched(self._model(setup), weights.model)
        return weights

    def prepare(self, setup: Setup, agent: str) -> None:
        if setup not in self._choosers:
            self.weights(setup)

    def sees(self, setup: Setup) -> Setup:
        """The kernel observes for itself, but only a full set-up keeps what seats have heard."""
        return setup.full if self._model(setup).hears else setup

    def chooser(self, setup: Setup) -> Chooser:
        if (known := self._choosers.get(setup)) is None:
            known = self._choosers[setup] = self._chooser([setup])
        return known

    def chooser_for(self, setups: Sequence[Setup], one_game: bool = False) -> Chooser:
        if len(setups) > 1:
            return self._chooser(setups)
        shared = self.chooser(setups[0])
        if not one_game:
            return shared
        own, memory = Guided(), Memory()
        copy(own, at(Guided, shared.setting))
        network = network_for(shared.setting, setups[0].content)
        space = np.zeros(memory_size(network), np.int8)
        memory.lay_out(network, space.ctypes.data)
        own.memory = address_of(memory)
        return Chooser(shared.unit, address_of(own), (shared, own, memory, space))

    def _chooser(self, setups: Sequence[Setup]) -> Chooser:
        game, unit, hears = setups[0].game, setups[0].unit, self._model(setups[0]).hears
        kept: list[Any] = []
        addresses = []
        for setup in sorted(setups, key=lambda setup: setup.content_address):
            weights = self.weights(setup)
            full = len(weights.model.features) > setup.default_feature_count
            shown = (setup.full if full else setup).content
            content = type(shown).from_buffer(bytearray(bytes(shown)))
            content.layout.full, content.layout.hears = full, hears
            network = weights.copy_of_network(self.temperature(setup))
            network.observe, network.hears = unit.addresses["observe_on_zeros"], hears
            network.content = address_of(content)
            kept += weights, content, network
            addresses.append((setup.content_address, address_of(network)))
        table, guided = np.array(addresses, np.int64).T.copy(), Guided()
        guided.count = len(setups)
        guided.contents, guided.networks = (row.ctypes.data for row in table)
        for entry in ("take", "resample", "progress", "measure"):
            setattr(guided.game, entry, unit.addresses[entry])
        guided.game.rounds_column = game.metrics.rounds_column
        guided.game.state_size, guided.iterations = size_of(game.rules.state), self.iterations
        player = kernel_unit().calling(unit, self._entries)
        return Chooser(player, address_of(guided), (kept, table, guided))

    # What a caller may ask of a model

    def act_batch(self, observations: Any, masks: Any, env: Any = None) -> np.ndarray:
        """An action for each row. `env` says which pack they are of, if not the standard one."""
        observations, masks = np.asarray(observations), np.asarray(masks)
        setup = _setup_of(env) if env is not None else self._standard(masks)
        weights = self.weights(setup)
        features, actions = len(weights.model.features), len(weights.model.actions)
        if (
            observations.ndim != 2
            or observations.dtype.kind not in "fiub"
            or observations.shape[1] < features
            or masks.shape != (len(observations), actions)
        ):
            raise InputError(
                f"this model takes observations [rows, {features}] and masks [rows, {actions}], "
                f"not {observations.shape} and {masks.shape}: give act_batch the env that they "
                'come from, with observation="full" if the model was trained on that'
            )
        chosen, keys = np.full(len(masks), NONE), self._luck.integers(MAX_SEED, size=len(masks))
        weights.run(observations, masks, self.temperature(setup), keys=keys, actions=chosen)
        if (chosen == NONE).any():
            raise IllegalAction(f"row {np.argmin(chosen)} has no legal action")
        return chosen

    def _standard(self, masks: np.ndarray) -> Setup:
        """A shipped model is known by the number of its game's actions."""
        if self.model:
            return _standard_setup(self.model.game)
        for path in sorted(SHIPPED.glob("*.safetensors")):
            if masks.shape[-1:] == (len(shipped_model(path.stem).actions),):
                return _standard_setup(path.stem)
        raise InputError(f"masks of shape {masks.shape} fit no standard pack: give act_batch env")

    def probabilities(self, env: Any) -> np.ndarray:
        """Of each action for the seat to act. A batch has a row for each lane."""
        return self._weighed(env, len(_setup_of(env).action_names), value=False)

    def value(self, env: Any) -> Any:
        """The chance that the seat to act wins, from what it knows. A batch has one a lane."""
        if not self._model(_setup_of(env)).critic:
            raise InputError("this model has no critic: one comes with each that is trained now")
        return self._weighed(env, 1, value=True)[..., 0][()]

    def _weighed(self, env: Any, width: int, value: bool) -> np.ndarray:
        env = getattr(env, "unwrapped", env)
        if lanes := getattr(env, "lanes", None):
            with lanes.lock:
                chooser, asked = lanes.chooser_of(self), np.flatnonzero(lanes.tables.seats != NONE)
                rows = np.zeros((lanes.count, width), np.float32)
                out = rows.ctypes.data + asked * rows.strides[0]
                chances, values = (0, out) if value else (out, 0)
                lanes.call_each("weigh", asked, chooser.setting, chances, values, unit=chooser.unit)
            return rows
        position, row = env.position, np.zeros(width, np.float32)
        chooser, words = self.chooser(position.setup), [0, 0]
        words[value] = row.ctypes.data
        with position.lock:
            if position.seat == NONE:
                raise IllegalAction("the game is over, so no seat is to act")
            at = position.address, position.setup.content_address
            if (fault := chooser.unit.calls["weigh"](*at, chooser.setting, *words)) < 0:
                chooser.unit.fail(fault, position.where)
        return row


class Guiding(Neural):
    """`MODEL+search`. Its `probabilities` and `value` are the model's own."""

    _entries: ClassVar = {"choose": "search", "weigh": "weigh"}

    def __init__(
        self,
        model: Model | None,
        iterations: int = DEFAULT_ITERATIONS,
        seed: int = 0,
        shipped: str = "ppo",
    ) -> None:
        super().__init__(model, seed=seed, shipped=shipped)
        self.iterations = iterations

    def act_batch(self, observations: Any, masks: Any, env: Any = None) -> np.ndarray:
        raise InputError("search needs the games themselves: call advise(batch) or act(env)")


@cache
def _standard_setup(game: str) -> Setup:
    return Setup(find_game(game))


def _setup_of(env: Any) -> Setup:
    setup = getattr(getattr(env, "unwrapped", env), "setup", None)
    if not isinstance(setup, Setup):
        raise InputError(f"expected an env or a batch, not {brief(env)}")
    return setup


def _report_unmatched(model: Model, played: Model) -> None:
    """Cards that come and go are no gap to a model that reads them, nor a field that it skips."""
    read = (*model.reader.features.patterns, *model.reader.actions.patterns) if model.reader else ()
    fine = {pattern.partition(":")[0] for pattern in read} | (
        {field.name for field in COMMON_FEATURES} - model.fields
    )
    gaps = {
        "features that it ignores": set(played.features) - set(model.features),
        "actions that it never learned": set(played.actions) - set(model.actions),
        "features that it misses": set(model.features) - set(played.features),
        "actions that are gone": set(model.actions) - set(played.actions),
    }
    parts = [
        f"{len(names)} {what}, such as {', '.join(names[:_NAMED])}"
        for what, gap in gaps.items()
        if (names := sorted(name for name in gap if name.partition(":")[0] not in fine))
    ]
    if parts:
        message = f"the model was trained on other spaces: {'; '.join(parts)}"
        warnings.warn(message, UnmatchedNames, stacklevel=2)
