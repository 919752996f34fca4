"""What every game must satisfy. Each check takes a set-up and raises if it does not hold.

`effort` scales the number of games and sampled positions.
"""

import copy
import pickle
import random
import tempfile
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from meeplegym.agents.scripted import best_scripted
from meeplegym.agents.specs import load_agent, seat_opponents
from meeplegym.benchmarks.conformance import inspection
from meeplegym.benchmarks.conformance.play import Staller, mixes, require, sample
from meeplegym.benchmarks.conformance.views import fields_apart
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.errors import EngineFault, IllegalAction
from meeplegym.envs.core.records import NONE
from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.interfaces.asking import decide
from meeplegym.envs.interfaces.batch import BatchEnv
from meeplegym.envs.interfaces.single import SingleEnv
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_MOST_DECISIONS = 50_000
_APART = "an env, a batch and a simulation play one seed differently"


def plays_whole_games(setup: Setup) -> None:
    """The rules compile, and scripted players finish games without a fault."""
    checked = setup.variant(engine="checked")
    for agents in mixes(setup):
        specs = [agents] * len(setup.agents) if isinstance(agents, str) else agents
        players = dict(zip(setup.agent_seats, map(load_agent, specs), strict=True))
        for game in range(3):
            position = Position(checked)
            position.reset(0, game)
            while position.seat != NONE:
                endless = f"a game of {agents} players never ends: give the rules a round limit"
                require(len(position.actions) < _MOST_DECISIONS, endless)
                position.step(players[position.seat].action(position))
                position.call("check")
        Match.seat(checked, agents, 0).run(100, threads=1)


def passes_library_tests(setup: Setup, effort: int) -> None:
    """PettingZoo's and Gymnasium's own tests pass."""
    with warnings.catch_warnings(action="ignore"), redirect_stdout(StringIO()):
        api_test(GameEnv(setup), num_cycles=20 * effort)
        seed_test(lambda: GameEnv(setup), num_cycles=10 * effort)
        if effort > 1:
            render_test(lambda render_mode=None: GameEnv(setup, render_mode))
        opponents = seat_opponents(setup, setup.agents[0], "random", 0)
        check_env(SingleEnv(setup, opponents), skip_render_check=True)


def _same_views(first: Position, second: Position, seat: int) -> bool:
    pairs = zip(first.observe(seat), second.observe(seat), strict=True)
    return all(np.array_equal(a, b) for a, b in pairs)


def interprets_as_it_compiles(setup: Setup, effort: int) -> None:
    """The rules do the same in Python as in machine code."""
    slow = setup.variant(engine="interpreted")
    dealt, twin = Position(setup), Position(slow)
    dealt.reset(3, 1)
    twin.reset(3, 1)
    require(dealt.data == twin.data, f"the deals differ in {fields_apart(dealt, twin)}")
    for position, action in sample(setup, 10 * effort):
        twin = Position(slow, bytes(position.data))
        twin.noise, heuristic = position.noise, best_scripted(setup)
        require(_same_views(position, twin, position.seat), f"views differ in {position.where}")
        require(np.array_equal(position.progress(), twin.progress()), "progress differs")
        require(position.metrics() == twin.metrics(), "metrics differ")
        require(position.resampled(1).data == twin.resampled(1).data, "resampling differs")
        require(heuristic.action(position) == heuristic.action(twin), "the heuristic differs")
        inspection.step_alike(position, [twin], action)
    if effort > 1:
        inspection.replay(Match.seat(setup, mixes(setup)[-1], seed=7), 0, ask_each=False)


def keeps_its_invariants(setup: Setup, effort: int) -> None:
    """`check` holds after every step, and every view of a position can be made."""
    checked = setup.variant(engine="checked")
    for agents in mixes(setup):
        results = Match.seat(checked, agents, 1).run(15 * effort, threads=1)
        fast = Match.seat(setup, agents, 1).run(15 * effort, threads=1)
        require(np.array_equal(results.outcomes.metrics, fast.outcomes.metrics), "engines differ")
    require("rounds" in results.metrics, "every game needs the metric `rounds`")
    for name, labels in results.labels.items():
        low, high = results.metrics[name].min(), results.metrics[name].max()
        require(NONE <= low <= high < len(labels), f"the metric {name} is off its categories")
    for position, _ in sample(checked, 10 * effort):
        require(position.prompt(), "`prompt` gives no text")
        require(position.render(NONE), "`render` gives no text")
        require(all(line.text for line in position.log.lines()), "a line of the log is empty")
        require(all(map(position.caption, position.legal_actions())), "`caption` gives no text")
        inspection.observe(position)
    require(len(set(setup.action_names)) == len(setup.action_names), "action names repeat")
    require(len(set(setup.feature_names)) == setup.feature_count, "feature names repeat")


def ends_among_stallers(setup: Setup, effort: int, most_decisions: int = _MOST_DECISIONS) -> None:
    """Games end even if every seat always takes its first action, or its last."""
    for last in (False, True):
        batch = BatchEnv(setup.variant(engine="checked"), {}, 4, 0, 1, False, most_decisions)
        now, ended = batch.reset(), np.zeros(4, bool)
        while not ended.all():
            now = batch.step(Staller(last).act_batch(now.observations, now.masks))
            require(not now.truncated.any(), "stallers never finish: give the rules a round limit")
            ended |= now.terminated


def has_spaces_of_the_pack_alone(setup: Setup, effort: int) -> None:
    """Options change neither the actions nor the features."""
    default = Setup(setup.game)
    require(setup.action_names == default.action_names, "options change the actions")
    require(setup.feature_names == default.feature_names, "options change the features")


def _refuses(step: Callable[[Any], object], action: Any) -> None:
    try:
        step(action)
    except IllegalAction:
        return
    raise EngineFault(f"the illegal action {action!r} was taken")


def takes_legal_actions_only(setup: Setup, effort: int) -> None:
    """Every action on offer can be taken, and any other is refused."""
    count, luck = len(setup.action_names), random.Random(0)
    for position, _ in sample(setup.variant(engine="checked"), 8 * effort):
        env, before = GameEnv.at(position), bytes(position.data)
        masks = {agent: env.observe(agent)["action_mask"] for agent in env.agents}
        mask = masks.pop(env.agent_selection)
        require(mask.sum() > 1, "an action is offered twice")
        require(not any(other.any() for other in masks.values()), "two seats have legal actions")
        for legal in position.legal_actions():
            twin = position.clone()
            twin.step(legal)
            twin.call("check")
        barred = np.flatnonzero(mask == 0).tolist()
        barred = barred if effort > 1 else luck.sample(barred, min(20, len(barred)))
        for action in [*barred, None, -1, count, 1 << 70, float(mask.argmax()), "0", True]:
            _refuses(env.step, action)
        require(bytes(position.data) == before, "a refused action changed the game")
    batch = BatchEnv(setup, {}, 8, 0, 1)
    now = batch.reset()
    good, states = now.masks.argmax(axis=1), batch.lanes.tables.states.copy()
    wrong = [*np.flatnonzero(now.masks[-1] == 0)[:1], -1, count]
    for actions in [*([*good[:-1], x] for x in wrong), good.astype(float), good[:-1], None]:
        _refuses(batch.step, actions)
    require(np.array_equal(batch.lanes.tables.states, states), "a refused batch changed a game")


def _global_generators() -> bytes:
    return pickle.dumps((random.getstate(), np.random.get_state()))


def plays_alike_through_every_face(setup: Setup, effort: int) -> None:
    """A seed gives the same game in an env, a batch and a simulation, on any threads."""
    games, seed, agents = 1 + effort, 5, mixes(setup)[-1]
    generators = _global_generators()
    match = Match.seat(setup, agents, seed)
    results = match.run(16, threads=1)
    for other in (match.run(16, threads=3), Match.seat(setup, agents, seed).run(16, threads=2)):
        require(np.array_equal(results.outcomes.metrics, other.outcomes.metrics), "threads matter")
    later = match.run(6, first=10).decisions
    require(np.array_equal(later, results.decisions[10:]), "a game depends on those before it")
    dealt = [Match.seat(setup, agents, number).record(0).digest() for number in (seed, seed + 1)]
    require(dealt[0] != dealt[1], "the seed is ignored")
    envs = [GameEnv(setup) for _ in range(games)]
    for game, env in enumerate(envs):
        env.reset(seed, {"game": game})
    batch, steps, running = BatchEnv(setup, {}, games, seed, 1), 0, set(range(games))
    now = batch.reset()
    while running:
        actions, steps = now.masks.argmax(axis=1), steps + 1
        for game in running:
            env, seen = envs[game], envs[game].last()[0]
            require(env.agent_selection == batch.possible_agents[now.seats[game]], _APART)
            require(np.array_equal(seen["observation"], now.observations[game]), _APART)
            require(np.array_equal(seen["action_mask"], now.masks[game]), _APART)
            actions[game] = decide(match.players[env.position.seat], env.position)
            env.step(actions[game])
        now = batch.step(actions)
        for game in [game for game in running if now.terminated[game]]:
            rewards = list(envs[game].rewards.values())
            require(
                all(envs[game].terminations.values()) and steps == results.decisions[game], _APART
            )
            require(rewards == now.rewards[game].tolist() == results.rewards[game].tolist(), _APART)
            require(now.end_reasons[game] == results.end_reasons[game], _APART)
            running.remove(game)
    require(generators == _global_generators(), "the game draws from `random` or `numpy.random`")


def copies_continue_alike(setup: Setup, effort: int) -> None:
    """A clone, a pickle and a saved game each go on as the original does."""
    for position, _ in sample(setup, 2 * effort):
        env = GameEnv.at(position)
        with tempfile.TemporaryDirectory() as folder:
            env.save(Path(folder, "game.json"))
            loaded = GameEnv.load(Path(folder, "game.json"))
        copies = [env.clone(), copy.deepcopy(env), pickle.loads(pickle.dumps(env)), loaded]
        start, agent, endings = bytes(position.data), load_agent("random"), set()
        for twin in [*copies, env]:
            require(bytes(position.data) == start, "a copy moved its original")
            if twin.position.data != start:
                apart = fields_apart(twin.position, position)
                raise EngineFault(f"a copy differs in {apart}: offering must change nothing")
            for _ in range(40):
                if twin.position.seat != NONE:
                    twin.step(agent.act(twin))
            endings.add((twin.position.digest(), *twin.log(twin.possible_agents[0])))
        require(len(endings) == 1, "copies went separate ways")
