import re
from dataclasses import replace

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.agents.network.files import load_model, save_model
from meeplegym.agents.network.focus import Focus
from meeplegym.agents.network.model import Model
from meeplegym.agents.network.neural import UnmatchedNames
from meeplegym.agents.network.sampling import draw
from meeplegym.envs.core.packs.source import Line

from support.models import scores_of


@pytest.fixture(params=["plain", "with a focus"])
def path(duel, tmp_path, request):
    env, luck = mg.make(duel), np.random.default_rng(0)
    shapes = (len(env.feature_names), 8), (8, len(env.action_names))
    layers = tuple((luck.normal(size=shape), luck.normal(size=shape[1])) for shape in shapes)
    model = Model(duel, env.feature_names, env.action_names, layers)
    if request.param != "plain":
        shapes = (1, 4), (len(env.action_names), 4), (8, 8), (8,)
        parts = (luck.normal(size=shape) for shape in shapes)
        model = replace(model, focus=Focus((("card", "hand:<>"),), *parts))
    save_model(model, tmp_path / "m.safetensors")
    return tmp_path / "m.safetensors"


def test_sampling_follows_the_softmax_of_each_run_of_scores():
    scores = np.tile(np.log([1, 3, 4], dtype=np.float32), 800)
    places, log_probs = draw(scores, np.arange(801) * 3, (np.arange(800) + 0.5) / 800)
    assert (places // 3).tolist() == list(range(800))
    assert np.bincount(places % 3).tolist() == [100, 300, 400]
    assert np.exp(log_probs) == pytest.approx(np.array([1, 3, 4])[places % 3] / 8)


def test_a_focus_scores_each_action_by_its_own_cues_and_so_knows_a_new_one():
    features, actions = ("gold:a", "gold:b", "round"), ("pass", "go:a", "go:b")
    layers = (np.eye(3), np.zeros(3)), (np.zeros((3, 3)), np.zeros(3))
    shift, query = [0.0, 0.0, -1.0], [0.0, 0.0, 10.0]
    parts = [[4.0]], np.zeros((3, 1)), np.array([shift, query]).T, np.zeros(2)
    focus = Focus((("go", "gold:<>"),), *map(np.array, parts))
    model = Model("game", features, actions, layers, focus=focus)
    assert scores_of(model, np.array([0.5, 0.125, 1])).tolist() == [0, (2 - 1) * 10, 0]
    wider = model.mapped(("gold:c", *features), (*actions, "go:c", "go:d"))
    assert scores_of(wider, np.array([1, 0.5, 0.125, 1])).tolist() == [0, 10, 0, (4 - 1) * 10, 0]


def test_a_focus_of_the_wrong_shape_is_refused(path):
    model = load_model(path)
    save_model(replace(model, focus=Focus((), *np.zeros((4, 2)))), path)
    with pytest.raises(mg.InputError, match="focus has the wrong shape"):
        load_model(path)


@pytest.mark.parametrize("suffix", ["", ":greedy"])
def test_a_model_plays_the_same_alone_and_in_batches(duel, path, suffix):
    results = mg.simulate(duel, f"{path}{suffix}", 30, seed=3)
    env, agent = mg.make(duel), mg.load_agent(f"{path}{suffix}", seed=3)
    for game in range(0, 30, 7):
        env.reset(seed=3, options={"game": game})
        while not env.terminations[env.agent_selection]:
            env.step(agent.act(env))
        assert len(env.position.actions) == results.decisions[game]


def test_a_model_maps_by_name_onto_a_pack_with_another_card(duel, path):
    source = mg.make(duel).setup.pack.source.copy()
    added = {"id": "kick", "name": "Kick", "kind": "attack", "effect": "damage(1)"}
    source.tables["cards"].insert(0, Line("a test", added))
    with pytest.warns(UnmatchedNames, match="1 actions that it never learned, such as card:kick"):
        assert mg.simulate(duel, path, 5, content=source).games == 5
    old, env = load_model(path), mg.make(duel, content=source)
    new = old.mapped(env.feature_names, env.action_names)
    before, after = (
        dict(
            zip(
                m.actions,
                scores_of(m, np.array([name == "hand:cut" for name in m.features])),
                strict=True,
            )
        )
        for m in (old, new)
    )
    kick = after.pop("card:kick")
    if not old.focus:
        assert kick == pytest.approx(np.mean(list(before.values())[1:]), abs=1e-5)
    assert after == pytest.approx(before, abs=1e-5)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-9], "not a usable model"),
        (lambda data: b"text", "not a usable model"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged"),
        (lambda data: re.sub(rb'(?<=format\\": )\d', b"7", data), "its format is 7"),
        (lambda data: data.replace(b"duel", b"dual"), "plays dual, not duel"),
    ],
)
def test_a_wrong_model_file_is_refused_with_the_cause(duel, path, damage, cause):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(mg.InputError, match=cause):
        mg.simulate(duel, path, 1)
