"""The top-level functions. Each imports what it needs, so that importing the package is quick."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from meeplegym.agents.heuristics import USUAL
from meeplegym.envs.core.errors import InputError, brief, given_path, needs_extra, whole_number
from meeplegym.envs.interfaces.metadata import METADATA
from meeplegym.envs.registry import GameSpec, add_game, available_names, load_game

if TYPE_CHECKING:
    from meeplegym.agents.specs import Agents, Spec
    from meeplegym.benchmarks.conformance.suite import Checked
    from meeplegym.benchmarks.datasets.collect import Dataset
    from meeplegym.benchmarks.evaluation.protocol import Scorecard
    from meeplegym.benchmarks.evaluation.scores import Evaluation
    from meeplegym.benchmarks.evaluation.tournament import Standings
    from meeplegym.benchmarks.simulation.results import Results
    from meeplegym.envs.core.game import Game
    from meeplegym.envs.interfaces.aec import GameEnv
    from meeplegym.envs.interfaces.batch import BatchEnv
    from meeplegym.envs.interfaces.sb3 import GameVecEnv
    from meeplegym.envs.interfaces.single import SingleEnv
    from meeplegym.envs.interfaces.vector import GameVectorEnv
    from meeplegym.envs.runtime.players import AnyPlayer
    from meeplegym.envs.runtime.setup import Setup
    from meeplegym.training.run import Run


def games() -> tuple[str, ...]:
    return available_names()


def set_up(game: GameSpec, **options: Any) -> "Setup":
    from meeplegym.envs.runtime.setup import Setup

    return Setup(load_game(game), **options)


def make(
    game: GameSpec,
    *,
    render_mode: str | None = None,
    max_cycles: int | None = None,
    on_illegal: str = "raise",
    **options: Any,
) -> "GameEnv":
    """A PettingZoo AEC env. `options` are the game's own, `content`, `patch` and `engine`."""
    from meeplegym.envs.interfaces.aec import GameEnv

    return GameEnv(set_up(game, **options), render_mode, max_cycles, on_illegal)


def _set_up_blocks(game: GameSpec, options: dict[str, Any]) -> list["Setup"]:
    """A set-up for each block of lanes: several if `patch` is a list."""
    from meeplegym.envs.interfaces.common import patched

    if not isinstance(patches := options.get("patch"), list | tuple):
        return [set_up(game, **options)]
    return patched(set_up(game, **options | {"patch": None}), patches)


def _opponents(setup: "Setup", seats: Any, opponents: Any, seed: int) -> dict[int, "AnyPlayer"]:
    from meeplegym.agents.specs import admit, seat_opponents
    from meeplegym.envs.interfaces.common import require_agents

    require_agents(setup)
    admit(opponents)
    return seat_opponents(setup, setup.agents[0] if seats is None else seats, opponents, seed)


def make_batch(
    game: GameSpec,
    num_envs: int = 1024,
    *,
    seed: int = 0,
    threads: int | None = None,
    copy: bool = True,
    seats: str | Sequence[str] | None = None,
    opponents: "Spec | Sequence[Spec] | None" = None,
    max_cycles: int | None = None,
    on_illegal: str = "raise",
    **options: Any,
) -> "BatchEnv":
    """Many games at once. The caller plays every seat, unless `seats` or `opponents` is given."""
    from meeplegym.envs.interfaces.batch import BatchEnv

    setups, players = _set_up_blocks(game, options), {}
    if seats is not None or opponents is not None:
        players = _opponents(setups[0], seats, USUAL if opponents is None else opponents, seed)
    return BatchEnv(setups, players, num_envs, seed, threads, copy, max_cycles, on_illegal)


def make_single(
    game: GameSpec,
    *,
    seats: str | Sequence[str] | None = None,
    opponents: "Spec | Sequence[Spec]" = USUAL,
    render_mode: str | None = None,
    max_cycles: int | None = None,
    shaping: float = 0.0,
    on_illegal: str = "raise",
    **options: Any,
) -> "SingleEnv":
    """A Gymnasium env in which the caller plays `seats`, by default the first."""
    from meeplegym.envs.interfaces.single import SingleEnv

    setup = set_up(game, **options)
    players = _opponents(setup, seats, opponents, seed=0)
    return SingleEnv(setup, players, render_mode, max_cycles, shaping, on_illegal)


# `gymnasium.make` looks here for the modes that it can add, such as rgb_array_list.
vars(make_single)["metadata"] = METADATA


def make_vector(
    game: GameSpec,
    num_envs: int = 1,
    *,
    seats: str | Sequence[str] | None = None,
    opponents: "Spec | Sequence[Spec]" = USUAL,
    render_mode: str | None = None,
    max_cycles: int | None = None,
    max_episode_steps: int | None = None,
    shaping: float = 0.0,
    on_illegal: str = "raise",
    threads: int | None = None,
    autoreset_mode: Any = "NextStep",
    **options: Any,
) -> "GameVectorEnv":
    """What `gymnasium.make_vec` calls. `max_episode_steps` is its name for `max_cycles`."""
    from meeplegym.envs.interfaces.episodes import Episodes
    from meeplegym.envs.interfaces.vector import GameVectorEnv

    setups = _set_up_blocks(game, options)
    episodes = Episodes(
        setups,
        _opponents(setups[0], seats, opponents, seed=0),
        num_envs,
        one_seed=False,
        threads=threads,
        max_cycles=max_cycles if max_episode_steps is None else max_episode_steps,
        shaping=shaping,
        on_illegal=on_illegal,
        render_mode=render_mode,
    )
    return GameVectorEnv(episodes, autoreset_mode)


def make_sb3(
    game: GameSpec,
    num_envs: int = 256,
    *,
    seats: str | Sequence[str] | None = None,
    opponents: "Spec | Sequence[Spec]" = USUAL,
    seed: int | None = None,
    render_mode: str | None = None,
    max_cycles: int | None = None,
    shaping: float = 0.0,
    on_illegal: str = "raise",
    threads: int | None = None,
    **options: Any,
) -> "GameVecEnv":
    """A stable-baselines3 VecEnv for MaskablePPO, with the game of `make_single` in each lane."""
    from meeplegym.envs.interfaces.episodes import Episodes

    with needs_extra("train"):
        from meeplegym.envs.interfaces.sb3 import GameVecEnv

    setups = _set_up_blocks(game, options)
    episodes = Episodes(
        setups,
        _opponents(setups[0], seats, opponents, seed=0),
        num_envs,
        one_seed=True,
        threads=threads,
        max_cycles=max_cycles,
        shaping=shaping,
        on_illegal=on_illegal,
        render_mode=render_mode,
    )
    return GameVecEnv(episodes, seed)


def rules(game: GameSpec, **options: Any) -> str:
    """The rules, and the settings and cards of the pack, as Markdown."""
    from meeplegym.envs.narration.description import rulebook

    return rulebook(set_up(game, **options))


def load(
    path: str | os.PathLike[str], *, render_mode: str | None = None, game: GameSpec | None = None
) -> "GameEnv":
    """Resume a saved game. A file imports nothing, so name `game` if it is one of your own."""
    from meeplegym.envs.interfaces.aec import GameEnv

    named = None if game is None else load_game(game).name
    env = GameEnv.load(path, render_mode)
    if named not in (None, env.setup.game.name):
        raise InputError(f"{path} is a game of {env.setup.game.name}, not {named}")
    return env


def variants(
    game: GameSpec, count: int = 16, *, seed: int = 0, share: float = 0.3, **options: Any
) -> list[dict[str, int]]:
    """Valid patches that each change about `share` of the cards' numbers, and some settings."""
    from meeplegym.envs.runtime.variants import variants

    return list(variants(set_up(game, **options), count, seed, share))


def load_agent(spec: "Spec", seed: int = 0) -> Any:
    """An object whose `act(env)` gives an action for `env.agent_selection`."""
    from meeplegym.agents import specs

    specs.admit(spec)
    return specs.load_agent(spec, seed)


def simulate(
    game: GameSpec,
    agents: "Spec | Sequence[Spec]" = USUAL,
    games: int = 1000,
    *,
    seed: int = 0,
    first_game: int = 0,
    threads: int | None = None,
    on_illegal: str = "raise",
    start: "GameEnv | str | os.PathLike[str] | None" = None,
    **options: Any,
) -> "Results":
    """Play whole games. Game i is the same whatever the thread count or `first_game`."""
    from meeplegym.agents.specs import admit
    from meeplegym.benchmarks.simulation.match import Match
    from meeplegym.envs.interfaces.starts import find_position

    position = None if start is None else find_position(start)
    if position and (own := position.setup).game.name == load_game(game).name:
        pack = {} if {"content", "patch"} & options.keys() else {"content": own.pack}
        options = own.option_values | pack | {"engine": own.mode} | options
    admit(agents)
    match = Match.seat(set_up(game, **options), agents, seed, on_illegal=on_illegal, start=position)
    return match.run(games, first_game, threads)


def collect(
    game: GameSpec,
    agents: "Spec | Sequence[Spec]" = USUAL,
    games: int = 1000,
    *,
    out: str | os.PathLike[str],
    seed: int = 0,
    first_game: int = 0,
    threads: int | None = None,
    **options: Any,
) -> "Dataset":
    """Store every decision of the games that `simulate` would play, as compressed arrays."""
    from meeplegym.agents.specs import admit
    from meeplegym.benchmarks.datasets import collect as collecting

    admit(agents)
    setup = set_up(game, **options)
    return collecting.collect(
        setup, agents, games, given_path("out", out), seed, first_game, threads
    )


def evaluate(
    game: GameSpec,
    agents: "Agents" = USUAL,
    against: "Agents | None" = None,
    games: int = 2000,
    *,
    seed: int = 0,
    seats: str | Sequence[str] | None = None,
    baseline: "Spec | None" = None,
    on_illegal: str = "raise",
    threads: int | None = None,
    cluster: str | None = None,
    **options: Any,
) -> "Evaluation":
    """Each agent's win rate against each opponent: by default, random play and the heuristic."""
    from meeplegym.agents.scripted import or_random
    from meeplegym.agents.specs import admit
    from meeplegym.benchmarks.evaluation import scores
    from meeplegym.benchmarks.simulation.cluster import runner_for

    setup = set_up(game, **options)
    admit(agents, against, baseline)
    usual = {name: name for name in ("random", or_random(USUAL, setup.game))}
    line_up = or_random(agents, setup.game), usual if against is None else against
    with runner_for(threads, cluster) as runner:
        return scores.evaluate(setup, *line_up, games, seed, seats, baseline, runner, on_illegal)


def tournament(
    game: GameSpec,
    agents: "Agents",
    games: int = 1000,
    *,
    seed: int = 0,
    threads: int | None = None,
    cluster: str | None = None,
    **options: Any,
) -> "Standings":
    """Every pair of agents plays `games` deals from both sides, and each gets a rating."""
    from meeplegym.agents.specs import admit
    from meeplegym.benchmarks.evaluation import tournament as contest
    from meeplegym.benchmarks.simulation.cluster import runner_for

    setup = set_up(game, **options)
    admit(agents)
    with runner_for(threads, cluster) as runner:
        return contest.tournament(setup, agents, games, seed, runner)


def score(
    agent: "Spec",
    game: GameSpec,
    *,
    games: int | None = None,
    on_illegal: str = "raise",
    threads: int | None = None,
    cluster: str | None = None,
) -> "Scorecard":
    """An agent on the fixed protocol. The result prints as a table to cite."""
    from meeplegym.agents.specs import admit
    from meeplegym.benchmarks.evaluation import protocol
    from meeplegym.benchmarks.simulation.cluster import runner_for

    found = load_game(game)
    admit(agent)
    with runner_for(threads, cluster) as runner:
        return protocol.score(agent, found, runner, games, on_illegal)


def train(
    game: GameSpec,
    *,
    out: str | os.PathLike[str],
    steps: int | None = None,
    minutes: float | None = None,
    seats: str | Sequence[str] | None = None,
    against: "str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None" = None,
    recipe: str | os.PathLike[str] | None = None,
    tune: Mapping[str, Any] | None = None,
    start_from: str | os.PathLike[str] | None = None,
    resume: bool = False,
    seed: int | None = None,
    device: str = "auto",
    threads: int | None = None,
    **options: Any,
) -> "Run":
    """Train a PPO agent in the folder `out`. The result has its `agent` and its `curve`."""
    from meeplegym.agents.specs import admit, specs_in
    from meeplegym.envs.core.files import held

    with needs_extra("train"):
        from meeplegym.training.request import Request

    admit(against)
    opponents = [] if against is None else specs_in(against)
    if not all(isinstance(spec, str | os.PathLike) for spec in opponents):
        raise InputError("a run stores its opponents, so against takes names and paths")
    if not isinstance(tune, Mapping | None):
        raise InputError(f"tune maps a recipe's settings to values, not {brief(tune)}")
    request = Request(
        set_up(game, **options),
        given_path("out", out),
        steps,
        minutes,
        seats=[seats] if isinstance(seats, str) else seats or (),
        against=list(map(str, opponents)),
        recipe=Path(recipe) if isinstance(recipe, os.PathLike) else recipe,
        tune=tune or {},
        seed=None if seed is None else whole_number("seed", seed, 0),
        start_from=None if start_from is None else os.fspath(start_from),
        resume=resume,
        device=device,
        options_given=bool(options.keys() - {"content", "patch", "engine"}),
        pack_given=bool(options.keys() & {"content", "patch"}),
    )
    with held(request.out):
        run = request.run()
        run.train(threads)
    return run


def check(game: GameSpec, setups: Sequence[str] | None = None) -> "Checked":
    """Run the conformance suite. The result is true if no check fails, and prints as a report."""
    from meeplegym.benchmarks.conformance.suite import Checked, verdicts

    found = load_game(game)
    return Checked(
        found.name, list(verdicts(found, [setups] if isinstance(setups, str) else setups))
    )


def register(game: "Game") -> None:
    """Add a game of your own to every function, agent and registry."""
    from meeplegym.envs.core.game import Game

    if not isinstance(game, Game):
        raise InputError(f"register takes a meeplegym.envs.core.game.Game, not {brief(game)}")
    add_game(game)
    announce(game.name)


def announce(name: str) -> None:
    """Enter a game in PettingZoo's and Gymnasium's registries."""
    import gymnasium
    import pettingzoo

    # An id with a vector entry point refuses `wrappers` and `vector_kwargs`, which v0 must take.
    versions = {
        "v0": ({"game": name, "content": "standard-1"}, None),
        "v1": (
            {"game": name, "content": "standard-2", "observation": "full"},
            "meeplegym.api:make_vector",
        ),
    }
    for version, (given, vector) in versions.items():
        if (id_ := f"meeplegym/{name}-{version}") not in gymnasium.registry:
            pettingzoo.register("aec", id_, entry_point="meeplegym:make", kwargs=given)
            gymnasium.register(
                id_, entry_point="meeplegym:make_single", vector_entry_point=vector, kwargs=given
            )
