"""Users' agents as files and as objects, in every function and command that takes an agent."""

import json
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.agents import own
from meeplegym.agents.network.files import save_model
from meeplegym.agents.network.model import Model
from meeplegym.api import set_up
from meeplegym.table.controller import Controller
from meeplegym.table.saved_games import SavedGames

from support.cli import run

SOURCE = """
from pathlib import Path

Path(__file__).with_name("ran").touch()


class Lowest:
    def act_batch(self, observations, masks):
        return masks.argmax(axis=1)


lowest, number = Lowest(), 3
"""


class Lowest:
    def act_batch(self, observations, masks):
        return masks.argmax(axis=1)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(own, "_admitted", {})
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "mine.py").write_text(SOURCE)
    return tmp_path / "mine.py"


@pytest.mark.parametrize("name", ["Lowest", "lowest"])
def test_a_file_plays_as_its_object_does(duel, file, name):
    spec, expected = f"{file}:{name}", mg.evaluate(duel, Lowest(), games=40)
    data = run("evaluate", duel, "--agent", spec, "--games", 40, "--json").json()
    assert [s["wins"] for s in data["scores"]] == [s["wins"] for s in expected.data["scores"]]
    assert list(data["models"]) == [spec]
    assert data == mg.evaluate(duel, spec, games=40).data


def test_each_command_takes_a_file(duel, file, tmp_path):
    spec = f"{file}:Lowest"
    for words in (
        ("simulate", duel, "--agents", spec),
        ("collect", duel, "--agents", spec, "--out", tmp_path / "data"),
        ("tournament", duel, "--agents", f"{spec},random"),
        ("evaluate", duel, "--against", spec),
        ("score", duel, "--agent", spec),
        ("balance", "compare", duel, "--set", "settings.hand_size=2", "--agents", spec),
    ):
        own._admitted.clear()
        assert spec in run(*words, "--games", 20, "--json").json()["models"]


def test_a_file_is_read_again_once_it_has_changed(duel, file):
    before = mg.simulate(duel, f"{file}:Lowest", 20)
    file.write_text(SOURCE.replace("masks.argmax(axis=1)", "masks.cumsum(axis=1).argmax(axis=1)"))
    after = mg.simulate(duel, f"{file}:Lowest", 20)
    assert before.models != after.models
    assert not np.array_equal(before.decisions, after.decisions)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("mine.py", "as in mine.py:lowest"),
        ("mine.py:Lowst", "Did you mean"),
        ("mine.py:number", "has neither act(env) nor act_batch"),
        ("broken.py:Agent", "ZeroDivisionError: division by zero (*broken.py, line 2)"),
        ("gone.py:Agent", "there is no file gone.py"),
        ("weights.pt", "a .safetensors model*FILE.zip, or FILE.py:NAME"),
        ("empty.zip", "empty.zip is not a MaskablePPO model"),
    ],
)
def test_a_file_that_is_no_agent_is_explained(duel, file, monkeypatch, spec, cause):
    monkeypatch.chdir(file.parent)
    Path("broken.py").write_text("\n1 / 0\n")
    Path("weights.pt").write_bytes(b"PK\3\4 of torch")
    zipfile.ZipFile("empty.zip", "w").close()
    ran = run("simulate", duel, "--agents", spec)
    assert ran.status == 2 and all(part in ran.err for part in cause.split("*"))


@pytest.mark.parametrize("spec", ["mine.py:Lowest", "mine.zip"])
def test_no_stored_file_and_no_page_loads_code(duel, file, monkeypatch, spec):
    monkeypatch.chdir(file.parent)
    monkeypatch.setattr(own.Maskable, "from_file", lambda *_: Path("ran").touch())
    Path("mine.zip").touch()
    seats, host = {"player_0": "human", "player_1": spec}, Controller(SavedGames(Path("saves")))
    env = mg.make(duel)
    env.reset(seed=0)
    env.save("save.json")
    saved = json.dumps(json.loads(Path("save.json").read_text()) | {"notes": {"seats": seats}})
    Path("save.json").write_text(saved)
    Path("recipe.toml").write_text(f"[[line_ups]]\nagainst = ['{spec}']")
    for words in (
        "play --resume save.json --terminal --saves saves",
        "train duel --recipe recipe.toml --out r",
    ):
        ran = run(*words.split())
        assert ran.status == 2 and "code" in ran.err and spec in ran.err
    version = host.start(duel, {}, seats | {"player_1": "random"})["version"]
    for request in (
        lambda: host.start(duel, {}, seats),
        lambda: host.open("save.json", False, saved),
        lambda: host.hint(version, spec),
    ):
        with pytest.raises(mg.InputError, match="code"):
            request()
    assert not Path("ran").exists()


@pytest.mark.parametrize("observation", ["default", "full"])
def test_a_stock_maskable_ppo_model_plays_as_it_predicts(duel, tmp_path, observation):
    from sb3_contrib import MaskablePPO

    env = mg.make_single(duel, observation=observation)
    model = MaskablePPO("MlpPolicy", env, seed=0, device="cpu")
    model.save(tmp_path / "model.zip")

    class Predicts:
        def act_batch(self, observations, masks):
            return model.predict(observations, action_masks=masks, deterministic=True)[0]

    greedy = mg.simulate(duel, f"{tmp_path}/model.zip:greedy", 50)
    assert np.array_equal(
        greedy.decisions, mg.simulate(duel, Predicts(), 50, observation=observation).decisions
    )
    sampled = mg.simulate(duel, tmp_path / "model.zip", 50).decisions
    assert np.array_equal(sampled, mg.simulate(duel, model, 50).decisions)
    assert not np.array_equal(sampled, greedy.decisions)
    with pytest.raises(mg.InputError, match="this pack of boss_battle has"):
        mg.simulate("boss_battle", model)


class Remembers(Lowest):
    def __init__(self):
        self.made, self.patches = {}, set()

    def act_batch(self, observations, masks, context):
        for game, seat, first in zip(context.games, context.seats, context.first, strict=True):
            assert first == ((game, seat) not in self.made)
            self.made[game, seat] = self.made.get((game, seat), 0) + 1
        self.patches |= set(context.patches.tolist())
        return masks.argmax(axis=1)


class ByEnv:
    def __init__(self):
        self.widths = set()

    def act(self, env):
        seen = env.observe(env.agent_selection)
        self.widths.add(len(seen["observation"]))
        return seen["action_mask"].argmax()


@pytest.mark.parametrize("other", ["random", ByEnv()], ids=["in lanes", "one at a time"])
def test_the_context_tells_each_rows_game_seat_and_first_decision(duel, other):
    agent = Remembers()
    results = mg.simulate(duel, [other, agent], 6, first_game=10)
    made = results.outcomes.decisions.view(np.int32)[:, 1]
    assert agent.made == {(10 + row, 1): count for row, count in enumerate(made)}


def test_the_context_tells_each_rows_patch(duel):
    agent, patches = Remembers(), [{"settings.hand_size": size} for size in (2, 3, 4)]
    mg.make_batch(duel, 30, seats="player_1", opponents=agent, patch=patches).reset()
    assert agent.patches == {0, 1, 2}


class Reads:
    def __init__(self):
        self.packs = set()

    def act_batch(self, observations, masks, context):
        self.packs |= {context.card_features[patch].tobytes() for patch in context.patches}
        return masks.argmax(axis=1)


@pytest.mark.parametrize("other", ["random", ByEnv()], ids=["in lanes", "one at a time"])
def test_the_context_has_the_cards_of_the_pack_in_play(duel, other):
    agent, patches = Reads(), mg.variants(duel, 3)
    for patch in patches:
        mg.simulate(duel, [other, agent], 2, patch=patch)
    assert agent.packs == {mg.make(duel, patch=x).card_features.tobytes() for x in patches}
    assert len(agent.packs) > 1


class Measures(Lowest):
    def __init__(self, **wanted):
        vars(self).update(wanted, widths=set())

    def act_batch(self, observations, masks):
        self.widths.add(observations.shape[1])
        return masks.argmax(axis=1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [Measures, ByEnv])
def test_each_agent_reads_the_observation_that_it_names(duel, kind, tmp_path):
    setup, full, plain = set_up(duel), Measures(observation="full"), kind()
    mg.simulate(duel, [full, plain], 3)
    assert (full.widths, plain.widths) == ({setup.full.feature_count}, {setup.feature_count})
    for seen in (setup, setup.full):
        shape = seen.feature_count, len(seen.action_names)
        layer = np.ones(shape, np.float32), np.zeros(shape[1], np.float32)
        save_model(Model(duel, seen.feature_names, seen.action_names, (layer,)), tmp_path / "m")
        for other in (full, plain):
            mg.simulate(duel, [tmp_path / "m", other], 3)
    with pytest.raises(mg.InputError, match='add observation="full"'):
        mg.make_batch(duel, 2, opponents=full).reset()


class Illegal:
    def act_batch(self, observations, masks):
        return np.full(len(masks), -1)


def test_act_batch_may_be_a_compiled_function(duel):
    class Extension:
        @property
        def __signature__(self):
            raise ValueError("no signature found for builtin")

        def __call__(self, observations, masks):
            return masks.argmax(axis=1)

    assert mg.simulate(duel, SimpleNamespace(act_batch=Extension()), 2).games == 2


class IllegalByEnv:
    def act(self, env):
        return "resign"


def test_illegal_moves_are_counted_alike_for_both_kinds_of_agent(duel):
    with pytest.raises(mg.IllegalAction):
        mg.simulate(duel, [Illegal(), "random"], 2)
    lost, replaced = (
        [
            mg.simulate(duel, ["random", agent], 8, on_illegal=answer)
            for agent in (Illegal(), IllegalByEnv())
        ]
        for answer in ("lose", "random")
    )
    for results in lost:
        assert results.illegal.tolist() == [[0, 1]] * 8
        assert results.rewards.tolist() == [[1, -1]] * 8
        assert set(results.end_reasons) == {"illegal_move"}
    for results in replaced:
        assert np.array_equal(
            results.illegal[:, 1], results.outcomes.decisions.view(np.int32)[:, 1]
        )
    assert np.array_equal(replaced[0].rewards, replaced[1].rewards)
    (score,) = mg.evaluate(duel, Illegal(), "random", 10, on_illegal="lose")
    assert (score.illegal, score.opponents_illegal, score.wins.value) == (10, 0, 0)
    (score,) = table = mg.evaluate(duel, "random", Illegal(), 10, on_illegal="lose")
    assert (score.illegal, score.opponents_illegal, score.wins.value) == (0, 10, 1)
    assert "opponents' illegal moves" in str(table)


def test_the_command_line_says_that_an_error_is_the_agents_own(duel, file):
    file.write_text(SOURCE.replace("masks.argmax(axis=1)", "open('no_weights.bin')"))
    ran = run("simulate", duel, "--agents", f"{file}:Lowest")
    assert "no_weights.bin" in ran.err and "The agent raised this FileNotFoundError" in ran.err


def test_the_command_line_reports_illegal_moves(duel, file):
    file.write_text(SOURCE.replace("masks.argmax(axis=1)", "[-1] * len(masks)"))
    words = duel, "--games", 6, "--on-illegal", "lose", "--agents"
    data = run("simulate", *words, f"random,{file}:Lowest", "--json").json()
    assert data["illegal"] == {"player_0": 0, "player_1": 6}
    assert data["end_reasons"]["illegal_move"]["value"] == 1
    assert "illegal moves" in run("evaluate", *words, f"{file}:Lowest").out
