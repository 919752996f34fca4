"""The PettingZoo face of every game."""

import copy
import os
import secrets
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from meeplegym.envs.core.errors import IllegalAction, InputError, UnknownName, whole_number
from meeplegym.envs.core.records import NONE
from meeplegym.envs.drawing.images import picture
from meeplegym.envs.interfaces import common
from meeplegym.envs.interfaces.labels import Labels
from meeplegym.envs.interfaces.metadata import METADATA
from meeplegym.envs.interfaces.starts import next_deal, read_start
from meeplegym.envs.narration.description import describe
from meeplegym.envs.runtime import saves
from meeplegym.envs.runtime.position import OnIllegal, Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.snapshot import state_size

_PER_AGENT = ("rewards", "_cumulative_rewards", "terminations", "truncations")


class GameEnv(Labels, AECEnv):  # type: ignore[misc]
    """Only real choices reach the caller. `max_cycles` truncates after that many of them."""

    def __init__(
        self,
        setup: Setup,
        render_mode: str | None = None,
        max_cycles: int | None = None,
        on_illegal: str = "raise",
    ) -> None:
        common.require_agents(setup)
        self.setup = setup
        self.render_mode = common.checked_render_mode(render_mode)
        self.max_cycles = common.checked_max_cycles(max_cycles)
        self.on_illegal = OnIllegal.read(on_illegal)
        self._counts_illegal = self.on_illegal is not OnIllegal.RAISE
        self.metadata = METADATA | {
            "name": f"{setup.game.name}_v0",
            "is_parallelizable": False,
        }
        self.possible_agents = list(setup.agents)
        self._seats = dict(zip(setup.agents, setup.agent_seats, strict=True))
        self._spaces: dict[tuple[str, str], Any] = {}
        self._position: Position | None = None
        self._dealt: tuple[int, int] | None = None
        self._cycles = 0

    @classmethod
    def at(cls, position: Position, cycles: int = 0, **settings: Any) -> Self:
        env = cls(position.setup, **settings)
        env._dealt = position.seed, position.game
        env._begin(position, cycles)
        return env

    @property
    def position(self) -> Position:
        if self._position is None:
            raise InputError("call reset() first")
        return self._position

    def _seat(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except (KeyError, TypeError):
            raise UnknownName("agent", agent, self._seats) from None

    # Spaces, built when first asked for so that clones stay cheap

    @property
    def action_names(self) -> tuple[str, ...]:
        return self.setup.action_names

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.setup.feature_names

    def observation_space(self, agent: str) -> spaces.Dict:
        self._seat(agent)
        if ("observation", agent) not in self._spaces:
            mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
            parts = {"observation": common.unit_box(self.setup.feature_count), "action_mask": mask}
            self._spaces["observation", agent] = spaces.Dict(dict(parts))
        space: spaces.Dict = self._spaces["observation", agent]
        return space

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        self._seat(agent)
        if ("action", agent) not in self._spaces:
            self._spaces["action", agent] = spaces.Discrete(len(self.action_names))
        space: spaces.Discrete[Any] = self._spaces["action", agent]
        return space

    @property
    def observation_spaces(self) -> dict[str, spaces.Dict]:
        return {agent: self.observation_space(agent) for agent in self.possible_agents}

    @property
    def action_spaces(self) -> "dict[str, spaces.Discrete[Any]]":
        return {agent: self.action_space(agent) for agent in self.possible_agents}

    @property
    def state_space(self) -> spaces.Box:
        if ("state", "") not in self._spaces:
            self._spaces["state", ""] = common.unit_box(state_size(self.setup))
        space: spaces.Box = self._spaces["state", ""]
        return space

    # Playing

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        start = read_start(self.setup, options)
        deal = next_deal(self._dealt, seed, start.game, lambda: secrets.randbits(63))
        if (position := start.position) is None:
            position = Position(self.setup)
            position.reset(*deal)
        if self._position:
            position.lock = self._position.lock
        with position.lock:
            self._dealt = deal
            self._begin(position, 0)
        if self.render_mode == "human":
            self.render()

    def _begin(self, position: Position, cycles: int) -> None:
        self._position, self._cycles = position, cycles
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {a: {"end_reason": ""} for a in self.agents}
        self._running = True
        self._pass_the_turn(position)

    def step(self, action: Any) -> None:
        with (self._position or self.position).lock:
            position: Any = self._position  # a reset in another thread hands the lock on
            if self._running:
                position.step(action, self.on_illegal)
                self._cycles += 1
                self._pass_the_turn(position)
                if self.render_mode == "human":
                    self.render()
            elif action is None and self.agents:
                self._dismiss(self.agent_selection)
            else:
                advice = "step with None" if self.agents else "call reset()"
                raise IllegalAction(f"the game is over: {advice}")

    def agent_iter(self, max_iter: int = 1 << 63) -> Any:
        if self._position is None:
            raise InputError("call reset() first")
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._position is None or not self.agents:
            raise InputError("call reset() first")
        agent = self.agent_selection
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def _pass_the_turn(self, position: Position) -> None:
        seat = position.seat
        if self._counts_illegal:
            for agent, own in self._seats.items():
                self.infos[agent] = {"end_reason": "", "illegal_moves": position.illegal.count(own)}
        if seat != NONE and self._cycles != self.max_cycles:
            self.agent_selection = self.setup.seat_names[seat]
            return
        self._running, self.agent_selection = False, self.agents[0]
        rewards, ending = position.rewards, {"end_reason": position.end_reason or "truncated"}
        for agent, own in self._seats.items():
            self.terminations[agent], self.truncations[agent] = seat == NONE, seat != NONE
            self.rewards[agent] = self._cumulative_rewards[agent] = float(rewards[own])
            self.infos[agent] = self.infos[agent] | ending

    def _dismiss(self, agent: str) -> None:
        self.agents.remove(agent)
        for name in (*_PER_AGENT, "infos"):
            del getattr(self, name)[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0] if self.agents else agent

    # Looking

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        values, mask = (self._position or self.position).observe(self._seat(agent))
        if not self._running:
            mask[:] = 0
        return {"observation": values, "action_mask": mask}

    def state(self) -> np.ndarray:
        return common.state_vector(self.position)

    def progress(self, agent: str) -> float:
        return float(self.position.progress()[self._seat(agent)])

    def log(self, agent: str) -> list[str]:
        with self.position.lock:
            return self.position.log.read_by(self._seat(agent))

    def describe(self, agent: str | None = None) -> str:
        """The table, the question and the moves as text, by default for the selected agent."""
        with self.position.lock:
            seat = self._seat(self.agent_selection if agent is None else agent)
            return describe(self.position, seat, stopped=not self._running)

    def render(self) -> Any:
        """The table as the selected agent sees it."""
        return common.render(self.position, self._seats[self.agent_selection], self.render_mode)

    def _repr_svg_(self) -> str | None:
        """A notebook shows the same view."""
        if self._position is None:
            return None
        return picture(self._position, self._seats[self.agent_selection])

    def close(self) -> None:
        pass

    # Copies

    def _with(self, position: Position | None) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin._position, twin._spaces = position, {}
        twin.possible_agents = self.possible_agents.copy()
        if position:
            for name in (*_PER_AGENT, "agents"):
                setattr(twin, name, getattr(self, name).copy())
            twin.infos = {agent: info.copy() for agent, info in self.infos.items()}
        return twin

    def clone(self) -> Self:
        if self._position is None:
            return self._with(None)
        with self._position.lock:
            return self._with(self._position.clone())

    __copy__ = clone

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = self.clone()
        twin.metadata = copy.deepcopy(self.metadata, memo)
        # These hold the generators that `sample` draws from.
        twin._spaces = {
            k: copy.deepcopy(v, memo) for k, v in self._spaces.items() if k[0] == "action"
        }
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return vars(self.clone()) | {"_spaces": self._spaces}

    def resampled(self, seed: int = 0) -> Self:
        """A clone in which all that the seat to act cannot know is dealt afresh."""
        twin = self._with(self.position.resampled(whole_number("seed", seed, 0)))
        twin._dealt = twin.position.seed, twin.position.game
        if self.max_cycles is None:
            twin._cycles = 0
        return twin

    def save(self, path: str | os.PathLike[str]) -> None:
        policy = None if self.on_illegal is OnIllegal.RAISE else self.on_illegal.value
        more = {"max_cycles": self.max_cycles, "cycles": self._cycles, "on_illegal": policy}
        saves.save(self.position.clone(), path, **more)

    @classmethod
    def load(cls, path: str | os.PathLike[str], render_mode: str | None = None) -> Self:
        position, saved = saves.load(path)
        cycles = min(saved.cycles, saved.max_cycles or saved.cycles)
        settings = {"max_cycles": saved.max_cycles, "on_illegal": saved.on_illegal or "raise"}
        return cls.at(position, cycles, render_mode=render_mode, **settings)
