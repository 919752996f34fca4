import dataclasses
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import meeplegym as mg
from meeplegym.agents.network.files import load_model, save_model
from meeplegym.agents.network.neural import shipped_model, shipped_path
from meeplegym.envs.core.files import held
from meeplegym.training.checkpoint import read_checkpoint
from meeplegym.training.learner import Learner
from meeplegym.training.recipe import BASELINES, Recipe, read_recipe
from meeplegym.training.run import Run

from support import models
from support.cli import run

WITH_A_NEW_CARD = Path(__file__).parents[1] / "release" / "format_1" / "pack"
SMALL = [
    f"--tune={setting}" for setting in ("lanes=64", "horizon=16", "hidden=[32]", "minibatch=256")
]


def scores_of(model, observations):
    """On the standard pack, for default observations."""
    folded = model.folded(mg.make(model.game).setup)
    more = len(folded.features) - observations.shape[1]
    return models.scores_of(folded, np.pad(observations, [(0, 0), (0, more)]))


def train(game, out, *more, steps=2000):
    return run("train", game, "--out", out, "--steps", steps, "--threads", 1, *SMALL, *more)


@pytest.mark.parametrize("focus", [0, 8])
def test_a_short_run_beats_random_play_and_leaves_its_files(duel, tmp_path, focus):
    more = "--against", "random,self,past", "--tune", "learning_rate=0.005", "--export-onnx"
    more += "--tune", f"focus={focus}"
    assert train(duel, tmp_path, *more, steps=40_000).status == 0
    assert {"curve.png", "model.onnx", "past", "tensorboard"} < set(os.listdir(tmp_path))
    assert mg.simulate(duel, [tmp_path, "random"], 1000).wins[:, 0].mean() > 0.6
    model, now = load_model(tmp_path / "model.safetensors"), mg.make_batch(duel, 16).reset()
    assert model.about["steps"] >= 40_000 and model.about["warm_started"] is False
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    (odds,) = session.run(
        ["probabilities"], {"observation": now.observations, "action_mask": now.masks}
    )
    best = np.where(now.masks, scores_of(model, now.observations), -np.inf).argmax(axis=1)
    assert np.array_equal(odds.argmax(axis=1), best)


def test_a_run_is_never_overwritten_and_resumes_only_as_it_began(duel, tmp_path):
    train(duel, tmp_path, "--set", "settings.hand_size=4")
    before = (tmp_path / "checkpoint.safetensors").read_bytes()
    for more, cause in (
        ((), "--resume"),
        (("--resume", "--seed", 1), "another seed"),
        (("--resume", "--tune", "entropy=0.5"), "another recipe"),
        (("--resume", "--set", "settings.hand_size=2"), "another pack"),
    ):
        ran = train(duel, tmp_path, *more)
        assert ran.status == 2 and cause in ran.err
    assert (tmp_path / "checkpoint.safetensors").read_bytes() == before
    resumed = Run.resume(duel, tmp_path)
    assert resumed.learner.setup.pack.settings.hand_size == 4
    assert np.array_equal(
        resumed.learner.model().layers[0][0],
        load_model(tmp_path / "model.safetensors").layers[0][0],
    )
    assert len(resumed.learner.optimizer.state) == len(list(resumed.learner.policy.parameters()))
    assert (
        run("train", duel, "--out", tmp_path, "--resume", "--steps", 5000, "--json").json()["steps"]
        >= 5000
    )


def test_a_run_resumes_with_the_focus_that_it_began_with(duel, tmp_path, monkeypatch):
    train(duel, tmp_path, "--tune", "focus=4")
    monkeypatch.setattr("meeplegym.training.names.find_cues", lambda *_: ())
    stored, resumed = load_model(tmp_path / "model.safetensors"), Run.resume(duel, tmp_path)
    assert ("card", "hand:<>") in stored.focus.cues
    seen = mg.make_batch(duel, 4).reset().observations
    assert np.array_equal(scores_of(resumed.learner.model(), seen), scores_of(stored, seen))


def test_a_run_starts_from_the_network_of_another_and_records_it(duel, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    train(duel, first, "--tune", "imitation=1000", "--tune", "focus=4")
    refused = train(duel, second, "--start-from", first, "--tune", "focus=8")
    assert refused.status == 2 and "focus = 4" in refused.err and not second.exists()
    frozen = "--tune", "learning_rate=0", "--against", "self"
    train(duel, second, "--start-from", first, *frozen, steps=1000)
    before, after = (load_model(folder / "model.safetensors") for folder in (first, second))
    seen = mg.make_batch(duel, 4).reset().observations
    assert np.array_equal(scores_of(after, seen), scores_of(before, seen))
    assert after.about["warm_started"] and after.about["steps"] < before.about["steps"]
    assert [run["recipe"] for run in after.about["earlier"]] == [before.about["recipe"]]


def test_a_run_starts_from_the_shipped_model_as_it_was_before_sharpening(tmp_path):
    shipped, setup = shipped_model("boss_battle"), mg.make("boss_battle").setup
    recipe = Recipe(**shipped.about["recipe"] | {"lanes": 16, "sharpen": 1})
    begun = Run.new(setup, recipe, 0, tmp_path, "ppo")
    seen = mg.make_batch("boss_battle", 8).reset().observations
    sharpened = scores_of(begun.learner.model(), seen) * shipped.about["recipe"]["sharpen"]
    np.testing.assert_allclose(sharpened, scores_of(shipped, seen), rtol=1e-3, atol=1e-2)
    assert begun.learner.model().reader and begun.learner.model().critic
    assert begun.progress.earlier[-1]["recipe"] == shipped.about["recipe"]


def test_a_run_starts_from_a_folder_that_is_called_ppo(duel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    train(duel, "ppo", steps=1000)
    assert len(train(duel, "next", "--start-from", "./ppo", "--json").json()["earlier"]) == 1


def test_a_run_from_a_model_file_keeps_its_critic_or_trains_a_new_one_first(duel, tmp_path):
    train(duel, tmp_path / "first", "--tune", "focus=4", "--tune", "sharpen=3")
    model, start = load_model(tmp_path / "first" / "model.safetensors"), tmp_path / "start"
    seen = mg.make_batch(duel, 4).reset().observations
    for critic, steps, kept in (((), 1000, True), ((), 3000, False), (model.critic, 1000, False)):
        save_model(dataclasses.replace(model, critic=critic), start)
        out = tmp_path / f"{steps}-{len(critic)}"
        train(duel, out, "--start-from", start, "--tune", "sharpen=3", steps=steps)
        after = scores_of(load_model(out / "model.safetensors"), seen)
        assert np.allclose(after, scores_of(model, seen), atol=1e-4) == kept
        learned = read_checkpoint(out / "checkpoint.safetensors")[1].tensors
        assert "values.weights/exp_avg" in learned and ("actions/exp_avg" in learned) != kept


def test_mg_train_holds_its_folder_stops_on_time_and_gives_an_agent(duel, tmp_path):
    tune = {"lanes": 64, "horizon": 4, "hidden": [8], "variants": 2}
    with held(tmp_path), pytest.raises(mg.InputError, match="another"):
        mg.train(duel, out=tmp_path, steps=1, tune=tune)
    ran = mg.train(
        duel, out=tmp_path, minutes=0.005, against=["self", "past"], tune=tune, threads=3
    )
    assert ran.progress.recipe.steps is None and ran.progress.seconds >= 0.3
    assert ran.curve[0]["kind"] == "test" and ran.curve[0]["line_up"] == "against heuristic"
    env = mg.make(duel)
    env.reset(seed=0)
    assert 0 < ran.agent.value(env) < 1
    steps = ran.progress.steps + 256
    assert mg.train(duel, out=tmp_path, resume=True, steps=steps).progress.steps == steps


def test_a_run_resumes_by_name_on_a_pack_that_has_gained_a_card(tmp_path):
    tune = {"lanes": 16, "horizon": 16, "hidden": [8], "focus": 4}
    before = mg.train("boss_battle", out=tmp_path, steps=256, tune=tune, threads=1).learner
    grown = mg.make("boss_battle", content=WITH_A_NEW_CARD).setup
    after = Run.resume("boss_battle", tmp_path, grown=grown).learner
    assert set(after.names.actions) - set(before.names.actions) == {"card:old_spark"}
    seen = mg.make_batch("boss_battle", 4).reset().observations
    assert scores_of(after.model(), seen) == pytest.approx(
        scores_of(before.model(), seen), abs=1e-5
    )
    more = {"steps": 512, "resume": True, "content": WITH_A_NEW_CARD, "threads": 1}
    assert "card:old_spark" in mg.train("boss_battle", out=tmp_path, **more).agent.model.actions


def test_it_trains_against_an_agent_that_is_written_in_python(duel, tmp_path):
    agent = "class First:\n    def act_batch(self, seen, masks):\n        return masks.argmax(1)\n"
    (tmp_path / "mine.py").write_text(agent)
    against = "--against", f"{tmp_path / 'mine.py'}:First", "--tune", "learning_rate=0.005"
    assert train(duel, tmp_path / "run", *against, steps=20_000).status == 0
    rivals = [tmp_path / "run", f"{tmp_path / 'mine.py'}:First"]
    assert mg.simulate(duel, rivals, 400).wins[:, 0].mean() > 0.6


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ("ppo", "hidden = [256, 128, 128]"),
        (shipped_path("nemesis"), "plays nemesis, not boss_battle"),
        ("missing.safetensors", "no model file"),
        (__file__, "not a usable model"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(tmp_path, start, cause):
    refused = train("boss_battle", tmp_path / "run", "--start-from", start)
    assert refused.status == 2 and cause in refused.err and not (tmp_path / "run").exists()


def test_a_recipe_is_read_as_a_word_processor_saves_it(tmp_path):
    text = "steps =\u00a0500\r\n[[line_ups]]\r\nagainst = [\u201cself\u201d]\r\n"
    (tmp_path / "recipe.toml").write_bytes(text.encode("utf-16"))
    recipe = read_recipe("nemesis", tmp_path / "recipe.toml", {})
    assert (recipe.steps, recipe.line_ups[0].against) == (500, ("self",))


def test_ctrl_c_saves_the_work_so_far(duel, tmp_path):
    recipe = read_recipe(duel, None, {"lanes": 64, "horizon": 4, "hidden": [8]})
    started = Run.new(mg.make(duel).setup, recipe, 0, tmp_path)
    with pytest.raises(KeyboardInterrupt):
        started.train(1, told=lambda done: signal.raise_signal(signal.SIGINT))
    assert read_checkpoint(tmp_path / "checkpoint.safetensors")[0].steps == 64 * 4


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (("--tune", "entropi=1"), "Did you mean 'entropy'"),
        (("--tune", "gamma=2"), "gamma"),
        (("--against", "nobody"), "unknown agent"),
        (("--seats", "boss"), "unknown seat"),
        (("--recipe", "missing.toml"), "missing.toml: cannot be read"),
        (("--recipe", "baseline:2"), "no recipe baseline:2 ships"),
        (("--resume",), "no run to resume"),
        (("--minutes", "0"), "minutes"),
        (("--device", "abacus"), "cannot use the device 'abacus'"),
    ],
)
def test_a_mistake_is_named_and_leaves_nothing(duel, tmp_path, more, cause):
    ran = train(duel, tmp_path / "run", *more)
    assert ran.status == 2 and cause in ran.err and not (tmp_path / "run").exists()


def test_a_damaged_checkpoint_is_named(duel, tmp_path):
    (tmp_path / "checkpoint.safetensors").write_bytes(b"half a file")
    assert "not a usable checkpoint" in train(duel, tmp_path, "--resume").err


@pytest.mark.parametrize("game", mg.games())
def test_each_baseline_recipe_trains(game):
    small = {"lanes": 16, "horizon": 8, "hidden": [8], "imitation": 1}
    learner = Learner(mg.make(game).setup, read_recipe(game, BASELINES / f"{game}.toml", small), 0)
    imitated = learner.learn(1).model().layers[0][0]
    learner.learn(learner.num_timesteps + 1)
    assert not np.array_equal(learner.model().layers[0][0], imitated)


@pytest.mark.parametrize("game", mg.games())
def test_a_shipped_model_is_small_and_was_made_by_the_shipped_recipes(game):
    about = shipped_model(game).about
    later = sorted(int(path.stem.split("_")[-1]) for path in BASELINES.glob(f"{game}_*.toml"))
    names = ["baseline", *(f"baseline:{number}" for number in later)]
    for name, made in zip(names, [*about.get("earlier", ()), about], strict=True):
        recipe = read_recipe(game, name, {}).model_dump(mode="json")
        assert recipe == recipe | made["recipe"]
        assert made["steps"] >= made["recipe"]["steps"] and made["seconds"] > 0
    assert shipped_path(game).stat().st_size < 3_000_000


def test_without_torch_models_play_and_training_names_its_extra(tmp_path):
    script = (
        "import sys; sys.modules['torch'] = None\n"
        "import meeplegym as mg; print(mg.simulate('boss_battle', 'ppo', 4).games)\n"
        "from meeplegym.cli.main import main; main(['train', 'boss_battle', '--out', 'run'])"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path
    )
    assert (ran.returncode, ran.stdout) == (2, "4\n") and '".[train]"' in ran.stderr


@pytest.mark.parametrize("filler", [b"\xff", b"\0"])
def test_a_damaged_checkpoint_is_refused_and_the_model_kept(duel, tmp_path, filler):
    train(duel, tmp_path, steps=1000)
    file, model = tmp_path / "checkpoint.safetensors", (tmp_path / "model.safetensors").read_bytes()
    file.write_bytes(file.read_bytes()[:-512] + filler * 512)
    ran = train(duel, tmp_path, "--resume")
    assert ran.status == 2 and f"{file} is not a usable checkpoint: it is damaged" in ran.err
    assert (tmp_path / "model.safetensors").read_bytes() == model


def test_the_smallest_minibatch_trains_finite_weights(duel, tmp_path):
    tiny = "--tune=minibatch=2", "--tune=lanes=1", "--tune=horizon=4", "--seats", "player_0"
    assert train(duel, tmp_path, *tiny, "--against", "random", steps=40).status == 0
    assert load_model(tmp_path / "model.safetensors").about["steps"] == 40


def test_a_run_that_diverges_keeps_its_last_finite_weights(duel, tmp_path):
    ran = train(duel, tmp_path, "--tune", "learning_rate=1e30", "--against", "random")
    assert ran.status == 2 and "training diverged" in ran.err
    assert load_model(tmp_path / "model.safetensors").about["steps"] == 0
    assert Run.resume(duel, tmp_path).progress.steps == 0


def test_tensorboard_reads_the_log(duel, tmp_path):
    train(duel, tmp_path)
    log = EventAccumulator(str(tmp_path / "tensorboard")).Reload()
    assert [event.step for event in log.Scalars("train/value_loss")] == [1024, 2048]
    assert [event.step for event in log.Scalars("test/against heuristic")] == [2048]
