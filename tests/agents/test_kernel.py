"""One kernel plays every model. Its reference here is the same network, written out in torch."""

import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.agents.network.files import load_model, save_model
from meeplegym.agents.network.neural import Neural, shipped_model
from meeplegym.api import set_up
from meeplegym.envs.core.packs.source import Line
from meeplegym.envs.runtime.engine import Mode

from support.models import random_model, scores_of

torch = pytest.importorskip("torch")
KINDS = {
    "one layer": {"hidden": ()},
    "format 1": {"hidden": (70, 9)},
    "tanh": {"hidden": (70, 9), "activation": "tanh"},
    "format 2": {"hidden": (130, 65), "focus": 5},
    "format 3": {"hidden": (130, 65), "focus": 70, "critic": 20, "embedding": 6},
    "format 3 on events": {"hidden": (9,), "critic": 0, "embedding": 6, "observation": "full"},
}


def in_torch(model, setup, observations):
    """Scores and win chances. A card's weights are added by name, one feature at a time."""
    x = torch.tensor(observations[:, : len(model.features)], dtype=torch.float64)
    layers = [[torch.tensor(part).double() for part in layer] for layer in model.layers]
    act = torch.relu if model.activation == "relu" else torch.tanh
    keys = torch.tensor(model.focus.action_weights).double() if model.focus else None

    def perceptron(values, parts, between):
        for number, (weights, biases) in enumerate(parts):
            values = between(values) if number else values
            values = values @ torch.as_tensor(weights).double() + torch.as_tensor(biases)
        return values

    if reader := model.reader:
        cards = setup.cards
        traits = cards.traits[:, [cards.trait_names.index(name) for name in reader.traits]]
        embedded = perceptron(torch.tensor(traits).double(), reader.embedding, torch.relu)

        def shared(part, name, card):
            pattern = name.replace(f":{cards.names[card].split('.')[1]}", ":<>")
            return (
                embedded[card] @ torch.tensor(part.weights[part.patterns.index(pattern)]).double()
            )

        for index in np.flatnonzero(cards.of_features >= 0):
            layers[0][0][index] += shared(
                reader.features, model.features[index], cards.of_features[index]
            )
        settings = [cards.setting_trait_names.index(name) for name in reader.settings]
        layers[0][1] += torch.tensor(cards.setting_traits[settings] @ reader.setting_weights)
        for index in np.flatnonzero(cards.of_actions >= 0):
            added = shared(reader.actions, model.actions[index], cards.of_actions[index])
            width = len(layers[-1][0])
            layers[-1][0][:, index] += added[:width]
            layers[-1][1][index] += added[width]
            if model.focus:
                keys[index] += added[width + 1 :]
    scores = perceptron(x, layers, act)
    if focus := model.focus:
        context = perceptron(x, [*layers[:-1], (focus.weights, focus.biases)], act)
        shift, query = context.chunk(2, dim=1)
        for action, name in enumerate(model.actions):
            kind, _, label = name.partition(":")
            key = keys[action] + shift
            for (own, pattern), weights in zip(focus.cues, focus.cue_weights, strict=True):
                if own == kind and (cue := pattern.replace("<>", label)) in model.features:
                    key = key + x[:, model.features.index(cue), None] * torch.tensor(weights)
            scores[:, action] += (key.relu() * query).sum(dim=1)
    wins = perceptron(x, [layers[0], *model.critic], act)[:, 0].sigmoid() if model.critic else None
    return scores, wins


def midgame(game, lanes=12, **options):
    batch, player = mg.make_batch(game, lanes, **options), mg.load_agent("random")
    now = batch.reset()
    for _ in range(15):
        now = batch.step(player.advise(batch))
    return batch, now


def assert_agrees(agent, model, batch, now):
    scores, wins = in_torch(model, batch.setup, now.observations)
    expected = scores.masked_fill(torch.tensor(now.masks == 0), -np.inf).softmax(dim=1)
    np.testing.assert_allclose(agent.probabilities(batch), expected, atol=2e-5)
    if wins is not None:
        np.testing.assert_allclose(agent.value(batch), wins, atol=1e-5)
    return scores


@pytest.mark.parametrize("kind", KINDS)
def test_the_kernel_agrees_with_torch_on_every_format(duel, kind, tmp_path):
    model = random_model(duel, **KINDS[kind])
    save_model(model, tmp_path / "m.safetensors")
    batch, now = midgame(duel, observation=KINDS[kind].get("observation", "default"))
    scores = assert_agrees(mg.load_agent(tmp_path / "m.safetensors"), model, batch, now)
    for mode in (Mode.FAST, Mode.INTERPRETED):
        found = scores_of(model.folded(batch.setup), now.observations[:3], mode)
        np.testing.assert_allclose(found, scores[:3], atol=1e-4)
    greedy = Neural(model, greedy=True)
    best = np.where(now.masks, scores, -np.inf).argmax(axis=1).tolist()
    assert greedy.advise(batch).tolist() == best
    assert greedy.act_batch(now.observations, now.masks).tolist() == best


@pytest.mark.parametrize("game", mg.games())
@pytest.mark.parametrize("name", ["ppo", "ppo:1"])
def test_the_kernel_agrees_with_torch_on_the_shipped_models(game, name):
    full = shipped_model(game, name).reads_full(set_up(game))
    batch, now = midgame(game, 6, observation="full" if full else "default")
    assert_agrees(mg.load_agent(name), shipped_model(game, name), batch, now)
    chosen = mg.load_agent(name).act_batch(now.observations, now.masks)
    assert now.masks[np.arange(6), chosen].all()


def test_each_block_of_lanes_is_played_with_the_weights_of_its_own_pack(duel):
    model = random_model(duel, **KINDS["format 3"])
    patches = [{"cards.jab.effect": f"damage({amount})"} for amount in (1, 9, 4)]
    batch, now = midgame(duel, 6, patch=patches)
    found = Neural(model).probabilities(batch)
    for lane, block in enumerate(batch.lane_patches):
        setup = set_up(duel, patch=patches[block])
        scores = in_torch(model, setup, now.observations[lane : lane + 1])[0][0]
        expected = scores.masked_fill(torch.tensor(now.masks[lane] == 0), -np.inf).softmax(dim=0)
        np.testing.assert_allclose(found[lane], expected, atol=2e-5)


def test_a_new_card_is_played_by_its_traits_and_a_changed_card_differently(duel):
    model = random_model(duel, **KINDS["format 3"])
    layers = [[part.copy() for part in layer] for layer in model.layers]
    keys, jab = model.focus.action_weights.copy(), model.actions.index("card:jab")
    layers[0][0][[name.endswith(":jab") for name in model.features]] = 0
    layers[-1][0][:, jab] = layers[-1][1][jab] = keys[jab] = 0
    model = replace(model, layers=tuple(layers), focus=replace(model.focus, action_weights=keys))
    source = set_up(duel).pack.source.copy()
    old = source.tables["cards"][0]
    source.tables["cards"][0] = Line(old.where, old.cells | {"id": "poke"})
    found = []
    for options in ({}, {"content": source}, {"patch": {"cards.jab.effect": "heal(3)"}}):
        env = mg.make(duel, **options)
        env.reset(seed=1)
        found.append(Neural(model).probabilities(env))
    assert found[0] == pytest.approx(found[1], abs=1e-6) and abs(found[0] - found[2]).max() > 0.01


def test_moves_are_drawn_as_often_as_their_probabilities_say(duel):
    env, agent = mg.make(duel), Neural(random_model(duel, (8,)))
    env.reset(seed=0)
    seen = env.last()[0]
    rows = (np.tile(seen[part], (20_000, 1)) for part in ("observation", "action_mask"))
    shares = np.bincount(agent.act_batch(*rows), minlength=len(env.action_names)) / 20_000
    assert shares == pytest.approx(agent.probabilities(env), abs=0.012) and shares.max() < 0.9


@pytest.mark.parametrize("kind", ["format 3", "format 3 on events"])
def test_a_game_is_the_same_alone_in_any_batch_and_on_any_threads(duel, kind):
    agent = Neural(random_model(duel, **KINDS[kind]), seed=3)
    results = mg.simulate(duel, agent, 300, seed=3, threads=1)
    again = mg.simulate(duel, pickle.loads(pickle.dumps(agent)), 300, seed=3, threads=3)
    assert np.array_equal(results.decisions, again.decisions) and results.decisions.std() > 1
    for lanes, threads in ((1, 1), (300, 2)):
        batch = mg.make_batch(duel, lanes, seed=3, threads=threads, observation="full")
        batch.reset()
        lengths = np.zeros(lanes, int)
        for step in range(1, results.decisions.max() + 1):
            lengths[batch.step(agent.advise(batch)).terminated & (lengths == 0)] = step
        assert np.array_equal(lengths, results.decisions[:lanes])
    env = mg.make(duel)
    env.reset(seed=3, options={"game": 7})
    while not env.terminations[env.agent_selection]:
        env.step(agent.act(env))
    assert len(env.position.actions) == results.decisions[7]


def test_a_fault_in_the_game_is_reported_as_the_games_own(duel):
    env = mg.make(duel, engine="checked")
    env.reset(seed=0)
    env.position.state.players[0].hand[0] = 100
    with pytest.raises(mg.EngineFault, match=r"off its axis.*duel\.py"):
        Neural(random_model(duel, (8,))).act(env)


def test_a_model_is_told_what_it_cannot_do(duel):
    plain, env = Neural(random_model(duel, (8,))), mg.make(duel)
    listening = Neural(random_model(duel, **KINDS["format 3 on events"]))
    env.reset(seed=0)
    batch, now = midgame(duel)
    for mistake, cause in (
        (lambda: plain.value(env), "no critic"),
        (lambda: plain.advise(env), "takes a batch"),
        (lambda: plain.advise(mg.make_batch(duel, 2)), "reset"),
        (lambda: plain.probabilities("env"), "an env or a batch"),
        (lambda: plain.act_batch(now.observations[:, 1:], now.masks), "takes observations"),
        (lambda: plain.act_batch(now.observations, now.masks * 0), "row 0 has no legal action"),
        (lambda: listening.advise(batch), 'observation="full"'),
        (lambda: mg.make_batch(duel, 2, opponents=listening).reset(), 'observation="full"'),
    ):
        with pytest.raises(mg.InputError, match=cause):
            mistake()


def test_onnx_gives_what_a_reading_model_does_on_its_pack(duel, tmp_path):
    onnxruntime = pytest.importorskip("onnxruntime")
    from meeplegym.agents.network.onnx_file import export_onnx

    model = random_model(duel, **KINDS["format 3"])
    batch, now = midgame(duel, patch={"cards.jab.effect": "damage(9)"})
    export_onnx(model, batch.setup, tmp_path / "m.onnx")
    inputs = {"observation": now.observations, "action_mask": now.masks}
    found = onnxruntime.InferenceSession(tmp_path / "m.onnx").run(
        ["probabilities", "value"], inputs
    )
    np.testing.assert_allclose(found[0], Neural(model).probabilities(batch), atol=1e-5)
    np.testing.assert_allclose(found[1], Neural(model).value(batch), atol=1e-5)


def test_a_reader_of_the_wrong_shape_is_refused(duel, tmp_path):
    model = random_model(duel, **KINDS["format 3"])
    reader = replace(model.reader, setting_weights=np.zeros((1, 1)))
    save_model(replace(model, reader=reader), tmp_path / "m.safetensors")
    with pytest.raises(mg.InputError, match="reader has the wrong shape"):
        load_model(tmp_path / "m.safetensors")


def test_a_model_and_its_search_play_without_torch():
    script = "import sys, meeplegym as mg; mg.simulate('boss_battle', 'ppo+search:1', 1)\n"
    script += "print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
