from dataclasses import replace

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.benchmarks.evaluation.scores import evaluate
from meeplegym.envs.runtime.setup import Setup

from support import duel as rules
from support.games import registered


def gain(setup, agent, baseline, games):
    return evaluate(setup, [agent], [baseline], games, baseline=baseline).scores[-1].gain


def positions(name, games, **options):
    env, player = mg.make(name, **options), mg.load_agent("random")
    for game in range(games):
        env.reset(seed=game)
        while not env.terminations[env.agent_selection]:
            yield env
            env.step(player.act(env))


@pytest.mark.parametrize("options", [{}, {"automated": ["player_1"]}])
def test_search_wins_more_than_the_heuristic_that_guides_it(options):
    assert gain(Setup(rules.GAME, **options), "search:64", "heuristic", 400).low > 0.05


def test_search_needs_no_heuristic():
    setup = Setup(replace(rules.GAME, heuristic=None))
    assert gain(setup, "search:16", "random", 200).low > 0.25


def test_without_evidence_search_plays_as_the_heuristic(duel):
    searched, plain = (mg.simulate(duel, agent, 200) for agent in ("search:1", "heuristic"))
    assert (searched.rewards == plain.rewards).all()
    assert (searched.decisions == plain.decisions).all()


def peek(state, content, style, noise):
    secret = sum(card for card in state.players[1 - state.flow.seat].hand)
    return state.flow.options[secret % len(state.flow.options)]


def test_search_is_blind_to_secrets_even_if_its_heuristic_peeks():
    search, cheat = mg.load_agent("search:12"), mg.load_agent("heuristic")
    swayed = 0
    with registered(replace(rules.GAME, heuristic=peek)) as name:
        for env in positions(name, 5):
            twin = env.resampled(seed=1)
            assert search.act(twin) == search.act(env)
            swayed += cheat.act(twin) != cheat.act(env)
    assert swayed > 10


def test_thinking_leaves_the_game_as_it_was(duel):
    search = mg.load_agent("search:12")
    for env in positions(duel, 2):
        before = env.position.digest()
        assert env.observe(env.agent_selection)["action_mask"][search.act(env)]
        assert env.position.digest() == before


def test_threads_and_engines_change_no_game(duel):
    def played(games, **settings):
        results = mg.simulate(duel, ["search:10", "heuristic"], games, **settings)
        return np.column_stack([results.decisions, results.metrics["health"]])

    expected = played(200, threads=1)
    assert (played(200, threads=3) == expected).all()
    assert (played(200, engine="checked") == expected).all()
    assert (played(1, engine="interpreted") == expected[:1]).all()


def test_another_seed_searches_other_worlds(duel):
    first, second = (mg.load_agent("search:12", seed) for seed in (0, 1))
    assert any(first.act(env) != second.act(env) for env in positions(duel, 3))


@pytest.mark.parametrize("iterations", [2, 12])
def test_a_decision_passes_its_budget_by_less_than_one_world(iterations):
    simulated = []

    def heuristic(state, content, style, noise):
        simulated.append(state.turn)
        return rules.heuristic(state, content, style, noise)

    with registered(replace(rules.GAME, heuristic=heuristic)) as name:
        env = next(positions(name, 1, engine="interpreted"))
        mg.load_agent(f"search:{iterations}").act(env)
    longest_game = 2 * env.setup.content.turn_limit
    assert 0 < len(simulated) < 80 * iterations + 2 * longest_game


@pytest.mark.parametrize("count", ["0", "-3", "many", "1.5", "", "100001", "9" * 5000])
def test_a_bad_budget_is_refused(count):
    with pytest.raises(mg.InputError, match="number of iterations from 1 to 100000"):
        mg.load_agent(f"search:{count}")
