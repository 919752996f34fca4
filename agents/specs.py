"""Turns what users call an agent into a player, and seats players at a table."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from meeplegym.agents import own
from meeplegym.agents.contest import ITERATION, read_iterations
from meeplegym.agents.heuristics import Style
from meeplegym.agents.levels import load_level
from meeplegym.agents.network.lookahead import DEFAULT_ITERATIONS
from meeplegym.agents.network.maskable import Maskable
from meeplegym.agents.network.neural import Guiding, Neural, shipped_model
from meeplegym.agents.scripted import Automa, Heuristic, Random, or_random
from meeplegym.agents.search import Search
from meeplegym.envs.core.errors import InputError, UnknownName, brief, whole_number
from meeplegym.envs.core.user_code import explained
from meeplegym.envs.runtime.players import AnyPlayer, BatchAgent, CompiledPlayer, EnvAgent, Player
from meeplegym.envs.runtime.setup import Setup

Spec: TypeAlias = str | os.PathLike[str] | AnyPlayer
Agents: TypeAlias = Spec | Sequence[Spec] | Mapping[str, Spec]

_STYLES = {style.name.lower(): style for style in Style}
_GREEDY = ":greedy"
_GUIDED = re.compile(r"(?P<model>.*)\+search(:(?P<iterations>.*))?", re.DOTALL)
_MODEL_COST, _SEARCH_COST = 6, 70
"""Of a model's decision and of one iteration of search, in a heuristic's decisions."""
SPECS = (
    "random",
    "heuristic",
    "heuristic:aggressive",
    "heuristic:cautious",
    "automa",
    "search",
    "search:ITERATIONS",
    "ppo",
    "ppo:greedy",
    "ppo:1",
    "ppo+search",
    "ppo+search:ITERATIONS",
    "level:N",
    "the path of a model file",
    "FILE.py:NAME",
    "FILE.zip",
)
_FILES = (
    "An agent's file is a .safetensors model or the folder of a training run, a MaskablePPO "
    "model as FILE.zip, or FILE.py:NAME with an agent of your own, which may load any weights"
)


def admit(*agents: Agents | None) -> None:
    """Runs the files of agents that the user typed or passed. `load_agent` runs none."""
    specs = (spec for given in agents if given is not None for spec in specs_in(given))
    paths = (os.fspath(spec) for spec in specs if isinstance(spec, str | os.PathLike))
    for spec in filter(own.is_code, dict.fromkeys(paths)):
        own.admit(spec)


def load_agent(spec: Spec, seed: int = 0) -> Any:
    seed = whole_number("seed", seed, 0)
    if isinstance(spec, Player | BatchAgent | EnvAgent):
        if not isinstance(spec, type):
            return spec
        with explained(f"the agent {spec.__name__}"):
            return spec()
    if hasattr(getattr(spec, "policy", None), "get_distribution"):
        return Maskable(spec.policy, seed=seed)  # type: ignore[union-attr]
    if not isinstance(spec, str | os.PathLike):
        raise InputError(f"an agent is a name, a path or has act or act_batch, not {brief(spec)}")
    text = os.fspath(spec)
    if (guided := _GUIDED.fullmatch(text)) and not os.path.exists(text):
        return _guiding(guided["model"], guided["iterations"], seed)
    match text.split(":") if isinstance(spec, str) else None:
        case ["random"]:
            return Random(seed)
        case ["automa"]:
            return Automa(seed)
        case ["heuristic"]:
            return Heuristic(Style.DEFAULT, seed)
        case ["heuristic", style]:
            if style not in _STYLES:
                raise UnknownName("heuristic style", style, _STYLES)
            return Heuristic(_STYLES[style], seed)
        case ["search"]:
            return Search(seed=seed)
        case ["search", iterations]:
            return Search(read_iterations(iterations), seed)
        case ["ppo"] | ["ppo", "greedy"] | ["ppo", "1"] | ["ppo", "1", "greedy"]:
            return Neural(None, text.endswith(_GREEDY), seed, text.removesuffix(_GREEDY))
        case ["level", level]:
            return load_level(level, seed)
    if own.is_code(text):
        agent = own.admitted(text).agent
        return replace(agent, seed=seed) if isinstance(agent, Maskable) else agent
    path = Path(text.removesuffix(_GREEDY))
    if not (text and path.exists()) and not path.suffix and len(path.parts) < 2:
        raise UnknownName("agent", text, SPECS)
    try:
        return Neural.from_file(path, text.endswith(_GREEDY), seed)
    except InputError as error:
        if path.suffix == ".safetensors":
            raise
        raise InputError(f"{error}. {_FILES}") from None


def _guiding(spec: str, iterations: str | None, seed: int) -> Guiding:
    player = None if own.is_code(spec) else load_agent(spec)
    if type(player) is not Neural or player.greedy:
        raise InputError(f"+search follows ppo or the path of a model, not {brief(spec)}")
    count = DEFAULT_ITERATIONS if iterations is None else read_iterations(iterations)
    return Guiding(player.model, count, seed, player.shipped)


def name_of(spec: Spec) -> str:
    if isinstance(spec, str | os.PathLike):
        return os.fspath(spec)
    return (spec if isinstance(spec, type) else type(spec)).__name__


def by_name(agents: Agents) -> dict[str, Spec]:
    """Objects of one class are numbered."""
    if isinstance(agents, Mapping):
        return {str(name): spec for name, spec in agents.items()}
    found: dict[str, Spec] = {}
    for place, spec in enumerate(specs_in(agents), 1):
        name = name_of(spec)
        if name in found and (isinstance(spec, str | os.PathLike) or spec is found[name]):
            raise InputError(f"{name} is entered twice")
        found[f"{name} {place}" if name in found else name] = spec
    return found


def specs_in(agents: Agents) -> list[Spec]:
    if isinstance(agents, Mapping):
        return list(agents.values())
    return list(agents) if isinstance(agents, list | tuple) else [agents]  # type: ignore[list-item]


def decision_cost(spec: Spec) -> float:
    player = load_agent(spec)
    if isinstance(player, Search):
        return _SEARCH_COST * player.iterations
    if isinstance(player, Guiding):
        return _MODEL_COST * ITERATION * player.iterations
    scripted = isinstance(player, CompiledPlayer) and not isinstance(player, Neural)
    return 1 if scripted else _MODEL_COST


def file_hash(spec: Spec) -> str | None:
    """Of the file that an agent was read from, unless that ships with the package."""
    if isinstance(spec, str | os.PathLike) and own.is_code(os.fspath(spec)):
        return own.admitted(os.fspath(spec)).digest
    player = load_agent(spec)
    return player.model.digest if isinstance(player, Neural) and player.model else None


def model_hashes(specs: Iterable[Spec] | Mapping[str, Spec], game: str) -> dict[str, str]:
    """By the agent's name, for each that is read from a file."""
    found = {}
    for name, spec in (
        specs if isinstance(specs, Mapping) else {name_of(s): s for s in specs}
    ).items():
        player = load_agent(spec)
        shipped = isinstance(player, Neural) and not player.model
        if digest := shipped_model(game, player.shipped).digest if shipped else file_hash(spec):
            found[name] = digest
    return found


def seat_players(
    setup: Setup, specs: Spec | Sequence[Spec], agents: Sequence[str], seed: int
) -> dict[int, AnyPlayer]:
    """Players by seat number, from one spec for all the agents or one for each."""
    specs = or_random(specs, setup.game)
    listed: list[Any] = list(specs) if isinstance(specs, list | tuple) else [specs] * len(agents)
    if len(listed) != len(agents):
        seats = ", ".join(agents) or "no seats"
        raise InputError(f"expected one agent, or one each for {seats}; found {len(listed)}")
    loaded: dict[object, AnyPlayer] = {}
    players = {}
    for agent, spec in zip(agents, listed, strict=True):
        key = spec if isinstance(spec, str) else id(spec)
        if key not in loaded:
            loaded[key] = load_agent(spec, seed)
        player = players[setup.seat_of(agent)] = loaded[key]
        if isinstance(player, Player):
            player.prepare(setup, agent)
    return players


def find_seats(setup: Setup, seats: str | Sequence[str]) -> tuple[str, ...]:
    """Agents, in seat order, from names of agents or of teams."""
    groups = {agent: (agent,) for agent in setup.agents} | setup.teams
    names = list(seats) if isinstance(seats, Iterable) and not isinstance(seats, str) else [seats]
    for name in names or [""]:
        if not isinstance(name, str) or name not in groups:
            raise UnknownName("seat", name, groups)
    return tuple(agent for agent in setup.agents if any(agent in groups[name] for name in names))


def seat_opponents(
    setup: Setup, seats: str | Sequence[str], opponents: Spec | Sequence[Spec], seed: int
) -> dict[int, AnyPlayer]:
    """Players for all but the caller's seats."""
    taken = find_seats(setup, seats)
    others = [agent for agent in setup.agents if agent not in taken]
    if not others and not isinstance(opponents, list | tuple):
        load_agent(opponents)  # type: ignore[arg-type]
    return seat_players(setup, opponents, others, seed)
