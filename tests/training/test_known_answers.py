"""The trainer on games whose right play is known."""

import dataclasses

import kuhn_poker as kuhn
import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy as spiel_policy
from open_spiel.python.algorithms import exploitability

import meeplegym as mg
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.steps import Steps
from meeplegym.training.learner import Learner
from meeplegym.training.recipe import LineUp, Recipe
from meeplegym.training.rollout import Rollout

from support.games import registered
from support.models import scores_of

SELF_PLAY = {"line_ups": [LineUp(against=["self"])], "hidden": [32, 32], "bfloat16": False}


def trained(game, **settings):
    recipe = Recipe(**SELF_PLAY | settings)
    with registered(game):
        learner = Learner(mg.make(game.name).setup, recipe, seed=0)
    learner.standardise(keep=False)
    return learner.learn().model()


def chance_of_betting(model, card, moves):
    seen = {f"card:{card.name.lower()}", *(f"move:{n}:{act}" for n, act in enumerate(moves))}
    assert seen <= set(model.features)
    passing, betting = scores_of(
        model, np.array([name in seen for name in model.features], np.float32)
    )
    return 1 / (1 + np.exp(float(passing - betting)))


def draw_or_blunder(state, content, frame, act, item):
    """Seat 0 draws by passing. If it bets, seat 1 wins whatever it does."""
    state.moves.push(act)
    if frame.seat == 1:
        state.finish(kuhn.End.SHOWDOWN, winners=1 << frame.seat)
    elif act == kuhn.Act.PASS:
        state.finish(kuhn.End.FOLD, winners=0, drawers=EVERYONE)
    else:
        state.ask(1)


def test_it_takes_the_draw_and_not_the_move_that_lets_the_other_seat_win():
    steps = Steps()
    steps.offerers, steps.takers = kuhn.steps.offerers, {kuhn.Op.TURN: draw_or_blunder}
    game = dataclasses.replace(kuhn.GAME, rules=dataclasses.replace(kuhn.GAME.rules, steps=steps))
    model = trained(game, steps=40_000, lanes=128, horizon=8, minibatch=256, learning_rate=3e-3)
    assert all(chance_of_betting(model, card, []) < 0.05 for card in kuhn.Card)


def test_self_play_on_kuhn_poker_is_nearly_unexploitable():
    model = trained(
        kuhn.GAME,
        steps=800_000,
        horizon=8,
        minibatch=1024,
        epochs=2,
        learning_rate=1e-3,
        keep=0.25,
        focus=0,
        entropy=0.17,
        gae_lambda=1,
    )
    game = pyspiel.load_game("kuhn_poker")
    table = spiel_policy.TabularPolicy(game)
    assert exploitability.exploitability(game, table) > 0.4
    for key in table.state_lookup:
        moves = ["bet" if letter == "b" else "pass" for letter in key[1:]]
        betting = chance_of_betting(model, kuhn.Card(int(key[0])), moves)
        table.policy_for_key(key)[:] = 1 - betting, betting
    found = exploitability.exploitability(game, table)
    print(f"exploitability {found:.4f}")
    assert found < 0.05


def test_a_warm_start_learns_the_heuristic():
    model = trained(kuhn.GAME, steps=60_000, imitation=60_000, lanes=128, horizon=8, minibatch=128)
    bets = [chance_of_betting(model, card, []) for card in kuhn.Card]
    assert bets == pytest.approx([0, 0, 1], abs=0.02)


def test_guidance_holds_the_learner_to_the_heuristic():
    model = trained(kuhn.GAME, steps=60_000, guidance=5, lanes=128, horizon=8, minibatch=128)
    bets = [chance_of_betting(model, card, []) for card in kuhn.Card]
    assert bets == pytest.approx([0, 0, 1], abs=0.02)


@pytest.mark.parametrize(("shaping_steps", "paid"), [(None, [2, 2]), (16, [2, 0])])
def test_shaping_stops_when_the_recipe_says(monkeypatch, shaping_steps, paid):
    weights, estimate = [], Rollout.estimate_advantages

    def noted(rollout, gamma, gae_lambda, shaping, team_spirit):
        weights.append(shaping)
        estimate(rollout, gamma, gae_lambda, shaping, team_spirit)

    monkeypatch.setattr(Rollout, "estimate_advantages", noted)
    trained(kuhn.GAME, steps=32, lanes=4, horizon=4, shaping=2, shaping_steps=shaping_steps)
    assert weights == paid
