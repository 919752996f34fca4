"""A mistake gets one short `InputError` and changes nothing, whoever made it."""

import json
import struct

import numpy as np
import pytest

import meeplegym as mg
from meeplegym import balance
from meeplegym.agents.network.files import LARGEST_MODEL, save_model
from meeplegym.agents.network.model import Model
from meeplegym.envs.core.chance import MAX_SEED, derive
from meeplegym.envs.runtime.saves import LARGEST_SAVE

from support.cli import run
from support.faces import FACES, play, started

DEEP, LOOP = [], []
for _ in range(3000):
    DEEP = [DEEP]
LOOP += [LOOP, LOOP]
ODD = {
    "deep": DEEP,
    "loop": LOOP,
    "long": [0] * 2_000_000,
    "text": "x" * 2_000_000,
    "number": 10**5000,
    "array": np.zeros((2, 2), int),
}
CALLS = {
    "game": lambda game, odd: mg.make(odd),
    "option": lambda game, odd: mg.make(game, automated=odd),
    "patch": lambda game, odd: mg.make(game, patch={"settings.health": odd}),
    "engine": lambda game, odd: mg.make(game, engine=odd),
    "render_mode": lambda game, odd: mg.make(game, render_mode=odd),
    "max_cycles": lambda game, odd: mg.make(game, max_cycles=odd),
    "seed": lambda game, odd: mg.make(game).reset(seed=odd),
    "options": lambda game, odd: mg.make(game).reset(options=odd),
    "agent": lambda game, odd: started("aec", game).observe(odd),
    "action": lambda game, odd: started("aec", game).step(odd),
    "actions": lambda game, odd: started("batch", game).step(odd),
    "num_envs": lambda game, odd: mg.make_batch(game, odd),
    "seats": lambda game, odd: mg.make_single(game, seats=odd),
    "path": lambda game, odd: mg.load(odd),
}


@pytest.mark.parametrize("call", CALLS)
def test_an_odd_value_gets_a_short_refusal(duel, call):
    for name, odd in ODD.items():
        if (call, name) != ("actions", "loop"):
            with pytest.raises(mg.InputError) as refusal:
                CALLS[call](duel, odd)
            assert len(str(refusal.value)) < 2000, name


class Needy:
    def __init__(self, weights): ...

    def act(self, env): ...


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: mg.load_agent("random").act(started("batch", game)), "goes to advise"),
        (lambda game: mg.evaluate(game, Needy), "Needy.*weights"),
        (lambda game: mg.collect(game, out=None), "out must be a path"),
        (lambda game: mg.train(game, out=None), "out must be a path"),
        (lambda game: mg.train(game, out="unmade", tune=[1]), "tune maps"),
        (lambda game: balance.load(None), "folder must be a path"),
        (lambda game: balance.cards(game, out=3), "out must be a path"),
        (lambda game: balance.cards(game, None), "unknown card"),
        (lambda game: balance.cards(game, side=["player_0"]), "unknown side"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(duel, call, message):
    with pytest.raises(mg.InputError, match=message):
        call(duel)


def test_names_and_indices_may_stand_in_one_list(duel):
    batch, twin = (mg.make_batch(duel, 3, on_illegal="random") for _ in range(2))
    first, second, _ = batch.reset().masks.argmax(axis=1).tolist()
    twin.reset()
    mixed = batch.step([first, batch.action_names[second], None])
    plain = twin.step([first, second, -1])
    assert mixed.illegal_moves.sum(axis=1).tolist() == [0, 0, 1]
    assert np.array_equal(mixed.observations, plain.observations)
    legal = mixed.masks.argmax(axis=1).tolist()
    assert not batch.step([*legal[:2], batch.action_names[legal[2]]]).illegal_moves.any()


@pytest.mark.parametrize("method", ["agent_iter", "last", "state", "render"])
def test_an_env_asks_to_be_reset_first(duel, method):
    with pytest.raises(mg.InputError, match="reset"):
        getattr(mg.make(duel, render_mode="ansi"), method)()


def test_a_refused_reset_changes_nothing(duel):
    batch, untouched = started("batch", duel), started("batch", duel)
    with pytest.raises(mg.InputError, match="first_game"):
        batch.reset(seed=5, first_game=-1)
    assert batch.seed == 3 and play(batch, 5) == play(untouched, 5)


class Fickle:
    """Plays its first legal action, unless it has been given something else to do once."""

    def __init__(self, slip=None):
        self.slip = slip

    def act_batch(self, observations, masks):
        slip, self.slip = self.slip, None
        return slip(masks) if slip else masks.argmax(axis=1)


SLIPS = {
    "illegal": (lambda masks: [-1] * len(masks), mg.IllegalAction),
    "nothing": (lambda masks: None, mg.IllegalAction),
    "a pair": (lambda masks: (masks.argmax(axis=1), None), mg.IllegalAction),
    "its own error": (lambda masks: 1 / 0, ZeroDivisionError),
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("face", ["single", "batch with opponents", "vector"])
def test_an_opponent_s_error_undoes_the_step(duel, face, slip):
    opponent, seen = Fickle(), []
    env, untouched = (started(FACES[face](duel, opponents=x)) for x in (opponent, Fickle()))
    opponent.slip, error = SLIPS[slip]
    with pytest.raises(error):
        for _ in range(10):
            seen += play(env, 1)
    assert seen + play(env, 30) == play(untouched, len(seen) + 30)


@pytest.mark.parametrize("face", ["single", "batch with opponents", "vector"])
def test_an_opponent_s_error_undoes_a_reset(duel, face):
    opponents = Fickle(), Fickle()
    env, untouched = (started(FACES[face](duel, seats="player_1", opponents=x)) for x in opponents)
    opponents[0].slip = SLIPS["illegal"][0]
    with pytest.raises(mg.IllegalAction):
        env.reset(seed=9)
    assert play(env, 30) == play(untouched, 30)


def test_an_interrupted_batch_never_lets_the_caller_move_for_an_opponent(duel, monkeypatch):
    batch = started("batch with opponents", duel)

    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(batch.lanes, "_ask_players", interrupt)
    with pytest.raises(KeyboardInterrupt):
        play(batch, 1)
    with pytest.raises(mg.InputError, match="call reset"):
        play(batch, 1)
    assert play(started(batch), 5) == play(started("batch with opponents", duel), 5)


def unmix(word):
    """SplitMix64's mixing, backwards."""
    for shift, factor in ((31, 0x94D049BB133111EB), (27, 0xBF58476D1CE4E5B9), (30, 1)):
        word = (word ^ word >> shift ^ word >> 2 * shift) * pow(factor, -1, 1 << 64) % (1 << 64)
    return word


def keys_under(derived, number):
    """Both keys that `derive(key, number)`, with its top bit dropped, can have come from."""
    step = (number + 1) * 0x9E3779B97F4A7C15
    return [unmix((unmix(derived | top) - step) % (1 << 64)) for top in (0, 1 << 63)]


def test_no_key_in_an_agent_s_clone_leads_back_to_the_seed(duel):
    shown, seed = [], 0x1234_5678_9ABC_DEF0

    class Spy:
        def act(self, env):
            shown.append(env.position)
            return env.position.legal_actions()[0]

    env = mg.make_single(duel, seats="player_1", opponents=Spy())
    env.reset(seed=seed)
    secret, world = ~seed % (1 << 64), shown[0]
    assert secret in keys_under(env.position.noise, 0), "the method finds a true game's seed"
    assert secret not in keys_under(world.noise, 0)
    assert world.seed != world.call("decision_key", env.position.noise, 0)
    assert world.noise != derive(~seed, 0) & MAX_SEED


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)
    return path


def test_a_wrong_field_of_a_save_is_not_quoted_whole(duel, tmp_path):
    started("aec", duel).save(path := tmp_path / "game.json")
    for field in ("turn", "x" * 100_000):
        saved = json.loads(path.read_text())
        saved["state"][field] = [0] * 100_000
        (tmp_path / "edited.json").write_text(json.dumps(saved))
        with pytest.raises(mg.InputError) as refusal:
            mg.load(tmp_path / "edited.json")
        assert len(str(refusal.value)) < 2000


def model_with(path, change):
    layer = np.zeros((1, 1), np.float32), np.zeros(1, np.float32)
    save_model(Model("duel", ("feature",), ("pass",), (layer,)), path)
    data = path.read_bytes()
    end = 8 + struct.unpack("<Q", data[:8])[0]
    head = json.loads(data[8:end])
    head["__metadata__"]["meeplegym"] = change(json.loads(head["__metadata__"]["meeplegym"]))
    text = json.dumps(head).encode()
    path.write_bytes(struct.pack("<Q", len(text)) + text + data[end:])
    return path


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        (lambda path: sparse(path, LARGEST_MODEL + 1), "at most 1 GiB"),
        (lambda path: model_with(path, lambda m: json.dumps(m | {"actions": [0]})), "not text"),
        (lambda path: model_with(path, lambda m: json.dumps(m | {"features": [[]]})), "not text"),
        (lambda path: model_with(path, lambda m: "[" * 100_000), "not a usable model"),
    ],
)
def test_an_odd_model_is_one_message_on_the_command_line(duel, tmp_path, agent, cause):
    ran = run("simulate", duel, "--games", 1, "--agents", agent(tmp_path / "model.safetensors"))
    assert (ran.status, cause in ran.err, ran.err.count("\n")) == (2, True, 1)


def test_oversized_input_is_one_message_on_the_command_line(duel, tmp_path, monkeypatch):
    save = sparse(tmp_path / "game.json", 100 * LARGEST_SAVE)
    ran = run("replay", save, "--terminal", "--saves", tmp_path)
    assert (ran.status, "at most 16 MiB" in ran.err) == (2, True)
    ran = run("simulate", duel, "--first-game", 10**30)
    assert (ran.status, "first_game must be" in ran.err) == (2, True)
    monkeypatch.setattr("meeplegym.envs.runtime.memory.table", lambda *_: bytearray(1 << 62))
    ran = run("simulate", duel)
    assert (ran.status, "more memory" in ran.err) == (2, True)
    with pytest.raises(mg.InputError, match="do not fit in memory"):
        mg.make_batch(duel).reset()
