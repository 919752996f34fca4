from dataclasses import replace

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.benchmarks.evaluation import evaluate
from meeplegym.envs.core.setup import Setup

from support import duel as rules
from support.games import registered


def gain(setup, agent, baseline, games):
    return evaluate(setup, [agent], [baseline], games, baseline=baseline)[-1].gain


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
    searched, plain = (mg.simulate(duel, agent, 200) for agent in ("search:2", "heuristic"))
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


@pytest.mark.parametrize("budget", [1, 2, 7, 20])
def test_a_decision_keeps_to_its_playouts(budget):
    playouts = []

    def progress(state, content, seat):
        playouts.append(seat)
        return rules.progress(state, content, seat)

    game = replace(rules.GAME, rules=replace(rules.GAME.rules, progress=progress))
    with registered(game) as name:
        env = next(positions(name, 1, engine="interpreted"))
        mg.load_agent(f"search:{budget}").act(env)
    assert budget // 2 <= len(playouts) <= budget


@pytest.mark.parametrize("count", ["0", "-3", "many", "1.5", "", "100001", "9" * 5000])
def test_a_bad_budget_is_refused(count):
    with pytest.raises(mg.InputError, match="number of playouts from 1 to 100000"):
        mg.load_agent(f"search:{count}")
