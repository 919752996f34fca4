import numpy as np
import pytest

import meeplegym as mg
from meeplegym.agents.model import Model, load_model, save_model
from meeplegym.agents.neural import UnmatchedNames, draw
from meeplegym.envs.core.packs.source import Line


@pytest.fixture
def path(duel, tmp_path):
    env, luck = mg.make(duel), np.random.default_rng(0)
    shapes = (len(env.feature_names), 8), (8, len(env.action_names))
    layers = tuple((luck.normal(size=shape), luck.normal(size=shape[1])) for shape in shapes)
    save_model(Model(duel, env.feature_names, env.action_names, layers), tmp_path / "m.safetensors")
    return tmp_path / "m.safetensors"


def test_sampling_follows_the_softmax_of_the_legal_actions():
    scores = np.tile(np.log([1, 100, 3, 4], dtype=np.float32), (800, 1))
    masks = np.tile(np.array([1, 0, 1, 1], np.int8), (800, 1))
    actions, log_probs = draw(scores, masks, (np.arange(800) + 0.5) / 800)
    assert np.bincount(actions).tolist() == [100, 0, 300, 400]
    assert np.exp(log_probs) == pytest.approx(np.array([1, 0, 3, 4])[actions] / 8)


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
                m.scores(np.array([name == "hand:cut" for name in m.features])),
                strict=True,
            )
        )
        for m in (old, new)
    )
    assert after.pop("card:kick") == pytest.approx(np.mean(list(before.values())[1:]), abs=1e-5)
    assert after == pytest.approx(before, abs=1e-5)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-9], "not a usable model"),
        (lambda data: b"text", "not a usable model"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged"),
        (lambda data: data.replace(b'format\\": 1', b'format\\": 7'), "its format is 7"),
        (lambda data: data.replace(b"duel", b"dual"), "plays dual, not duel"),
    ],
)
def test_a_wrong_model_file_is_refused_with_the_cause(duel, path, damage, cause):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(mg.InputError, match=cause):
        mg.simulate(duel, path, 1)
