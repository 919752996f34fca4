"""What every game must satisfy. Each check takes a set-up and raises if it does not hold.

`effort` scales the number of games and sampled positions.
"""

import copy
import pickle
import random
import tempfile
import warnings
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import meeplegym as mg
from meeplegym.agents.specs import seat_opponents
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.records import NONE
from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.interfaces.batch import BatchEnv
from meeplegym.envs.interfaces.single import SingleEnv
from meeplegym.envs.runtime.position import Position

from conformance.play import Staller, mixes, positions, sample


def passes_library_tests(setup, effort):
    with warnings.catch_warnings(action="ignore"), redirect_stdout(StringIO()):
        api_test(GameEnv(setup), num_cycles=20 * effort)
        seed_test(lambda: GameEnv(setup), num_cycles=10 * effort)
        if effort > 1:
            render_test(lambda render_mode=None: GameEnv(setup, render_mode))
        opponents = seat_opponents(setup, setup.agents[0], "random", 0)
        check_env(SingleEnv(setup, opponents), skip_render_check=True)


def _same_views(first, second, seat):
    pairs = zip(first.observe(seat), second.observe(seat), strict=True)
    return all(np.array_equal(a, b) for a, b in pairs)


def interprets_as_it_compiles(setup, effort):
    """With effort, every step of a whole game is compared. Otherwise a sample is."""
    slow = setup.variant(engine="interpreted")
    dealt, twin = Position(setup), Position(slow)
    dealt.reset(3, 1), twin.reset(3, 1)
    assert dealt.data == twin.data, "the deals differ"
    steps = sample(setup, 10 * effort)
    for position, _ in steps:
        twin = Position(slow, bytes(position.data))
        twin.noise, heuristic = position.noise, mg.load_agent("heuristic")
        assert _same_views(position, twin, position.seat), f"views differ in {position.where}"
        assert np.array_equal(position.progress(), twin.progress()), "progress differs"
        assert position.metrics() == twin.metrics(), "metrics differ"
        assert position.resampled(1).data == twin.resampled(1).data, "resampling differs"
        assert heuristic.action(position) == heuristic.action(twin), "the heuristic differs"
    if effort > 1:
        steps += positions(setup, mixes(setup)[-1], 0)
    for position, action in steps:
        twin = Position(slow, bytes(position.data))
        position.step(action), twin.step(action)
        assert position.data == twin.data, f"a step differs in {position.where}"


def keeps_its_invariants(setup, effort):
    """The checked engine runs the game's invariants after every step."""
    checked = setup.variant(engine="checked")
    for agents in mixes(setup):
        results = Match.seat(checked, agents, 1).run(15 * effort, threads=1)
        assert set(results.rewards.flat) <= {-1, 0, 1}
        fast = Match.seat(setup, agents, 1).run(15 * effort, threads=1)
        assert np.array_equal(results.outcomes.metrics, fast.outcomes.metrics), "engines differ"
    assert "rounds" in results.metrics
    for name, labels in results.labels.items():
        assert NONE <= results.metrics[name].min() <= results.metrics[name].max() < len(labels)
    for position, _ in sample(checked, 10 * effort):
        assert position.prompt() and position.render(NONE)
        assert all(line.text for line in position.log.lines())
        assert all(position.caption(action) for action in position.legal_actions())
        for seat in range(len(setup.seat_names)):
            assert np.abs(position.observe(seat)[0]).max() <= 1, "an observation is out of range"
    assert len(set(setup.action_names)) == len(setup.action_names), "action names repeat"
    assert len(set(setup.feature_names)) == setup.feature_count, "feature names repeat"


def ends_among_stallers(setup, effort, most_decisions=50_000):
    for last in (False, True):
        batch = BatchEnv(setup.variant(engine="checked"), {}, 4, 0, 1, False, most_decisions)
        now, ended = batch.reset(), np.zeros(4, bool)
        while not ended.all():
            now = batch.step(Staller(last).act_batch(now.observations, now.masks))
            assert not now.truncated.any(), "stalling players never finish"
            ended |= now.terminated


def has_spaces_of_the_pack_alone(setup, effort):
    default = type(setup)(setup.game)
    assert setup.action_names == default.action_names, "options change the actions"
    assert setup.feature_names == default.feature_names, "options change the features"


def takes_legal_actions_only(setup, effort):
    count, luck = len(setup.action_names), random.Random(0)
    for position, _ in sample(setup.variant(engine="checked"), 8 * effort):
        env, before = GameEnv.at(position), bytes(position.data)
        masks = {agent: env.observe(agent)["action_mask"] for agent in env.agents}
        mask = masks.pop(env.agent_selection)
        assert mask.sum() > 1 and not any(other.any() for other in masks.values())
        for action in np.flatnonzero(mask):
            twin = position.clone()
            twin.step(action)
            twin.call("check")
        barred = np.flatnonzero(mask == 0).tolist()
        barred = barred if effort > 1 else luck.sample(barred, min(20, len(barred)))
        for action in [*barred, None, -1, count, 1 << 70, float(mask.argmax()), "0", True]:
            with pytest.raises(mg.IllegalAction):
                env.step(action)
        assert bytes(position.data) == before, "a refused action changed the game"
    batch = BatchEnv(setup, {}, 8, 0, 1)
    now = batch.reset()
    good, before = now.masks.argmax(axis=1), batch.lanes.tables.states.copy()
    wrong = [*np.flatnonzero(now.masks[-1] == 0)[:1], -1, count]
    for actions in [*([*good[:-1], x] for x in wrong), good.astype(float), good[:-1], None]:
        with pytest.raises(mg.IllegalAction):
            batch.step(actions)
    assert np.array_equal(batch.lanes.tables.states, before), "a refused batch changed a game"


def plays_alike_through_every_face(setup, effort):
    games, seed, agents = 1 + effort, 5, mixes(setup)[-1]
    generators = random.getstate(), np.random.get_state()[1].tolist()
    match = Match.seat(setup, agents, seed)
    results = match.run(16, threads=1)
    for other in (match.run(16, threads=3), Match.seat(setup, agents, seed).run(16, threads=2)):
        assert np.array_equal(results.outcomes.metrics, other.outcomes.metrics), "threads matter"
    assert np.array_equal(match.run(6, first=10).decisions, results.decisions[10:])
    dealt = [Match.seat(setup, agents, number).record(0).digest() for number in (seed, seed + 1)]
    assert dealt[0] != dealt[1], "the seed is ignored"
    envs = [GameEnv(setup) for _ in range(games)]
    for game, env in enumerate(envs):
        env.reset(seed, {"game": game})
    batch, steps, running = BatchEnv(setup, {}, games, seed, 1), 0, set(range(games))
    now = batch.reset()
    while running:
        actions, steps = now.masks.argmax(axis=1), steps + 1
        for game in running:
            env, seen = envs[game], envs[game].last()[0]
            assert env.agent_selection == batch.possible_agents[now.seats[game]]
            assert np.array_equal(seen["observation"], now.observations[game])
            assert np.array_equal(seen["action_mask"], now.masks[game])
            actions[game] = match.players[env.position.seat].act(env)
            env.step(actions[game])
        now = batch.step(actions)
        for game in [game for game in running if now.terminated[game]]:
            rewards = list(envs[game].rewards.values())
            assert all(envs[game].terminations.values()) and steps == results.decisions[game]
            assert rewards == now.rewards[game].tolist() == results.rewards[game].tolist()
            assert now.end_reasons[game] == results.end_reasons[game]
            running.remove(game)
    assert generators == (random.getstate(), np.random.get_state()[1].tolist())


def copies_continue_alike(setup, effort):
    for position, _ in sample(setup, 2 * effort):
        env = GameEnv.at(position)
        with tempfile.TemporaryDirectory() as folder:
            env.save(Path(folder, "game.json"))
            loaded = mg.load(Path(folder, "game.json"))
        copies = [env.clone(), copy.deepcopy(env), pickle.loads(pickle.dumps(env)), loaded]
        start, agent, endings = bytes(position.data), mg.load_agent("random"), set()
        for twin in [*copies, env]:
            assert bytes(position.data) == start, "a copy moved its original"
            assert bytes(twin.position.data) == start, "a copy differs from its original"
            for _ in range(40):
                if twin.position.seat != NONE:
                    twin.step(agent.act(twin))
            endings.add((twin.position.digest(), *twin.log(twin.possible_agents[0])))
        assert len(endings) == 1, "copies went separate ways"
