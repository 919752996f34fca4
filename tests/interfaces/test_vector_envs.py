"""The native vector envs give what each library's own vectoriser gives over `make_single`."""

import io
import json
import pickle
import zipfile
from base64 import b64decode

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import meeplegym as mg

from support.faces import started

ID = "meeplegym/duel-v1"
SETTINGS = [
    {"seats": "player_1", "shaping": 0.5},
    {"opponents": "random", "max_cycles": 4, "shaping": 1},
    {"on_illegal": "random"},
    {"on_illegal": "lose", "shaping": 0.5},
]


def assert_alike(ours, theirs):
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key, value in theirs.items():
            given = theirs.get(f"_{key}") if not isinstance(value, dict) else None
            assert_alike(*((x[key] if given is None else x[key][given]) for x in (ours, theirs)))
    elif isinstance(theirs, tuple | list) or np.asarray(theirs).dtype == object:
        for pair in zip(ours, theirs, strict=True):
            assert_alike(*pair)
    else:
        assert ours == pytest.approx(theirs, abs=1e-6)


def choose(masks, luck, sloppy):
    """Sometimes illegal, if the env forgives that."""
    return (luck.random(masks.shape) + masks * (0.5 if sloppy else 1)).argmax(axis=1)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("mode", AutoresetMode)
def test_make_vec_equals_gymnasium_s_own_vectoriser(duel, mode, settings):
    ours = gymnasium.make_vec(ID, 3, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(ID, 3, "sync", {"autoreset_mode": mode}, **settings)
    assert not isinstance(ours, gymnasium.vector.SyncVectorEnv)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    luck, endings = np.random.default_rng(0), 0
    for seed in (7, None, [5, None, 1]):
        assert_alike(ours.reset(seed=seed), theirs.reset(seed=seed))
        for _ in range(25):
            actions = choose(ours.action_masks(), luck, "on_illegal" in settings)
            assert_alike(step := ours.step(actions), theirs.step(actions))
            assert_alike(ours.call("state"), theirs.call("state"))
            endings += (over := step[2] | step[3]).sum()
            if mode is AutoresetMode.DISABLED and over.any():
                with pytest.raises(mg.IllegalAction, match="is over"):
                    ours.step(actions)
                assert_alike(*(envs.reset(options={"reset_mask": over}) for envs in (ours, theirs)))
    assert endings > 5


@pytest.mark.filterwarnings("ignore:.*is out of date")
def test_version_0_is_vectorised_by_gymnasium_and_takes_its_arguments(duel):
    more = {"wrappers": [gymnasium.wrappers.TimeAwareObservation], "vector_kwargs": {"copy": False}}
    envs = gymnasium.make_vec("meeplegym/duel-v0", 2, max_episode_steps=9, **more)
    assert isinstance(envs, gymnasium.vector.SyncVectorEnv)
    assert envs.reset(seed=0)[0].shape == (2, len(mg.make(duel).feature_names) + 1)


def test_the_usual_random_loop_runs_under_gymnasium_s_wrappers(duel):
    envs = gymnasium.make_vec(ID, 4, opponents="random", render_mode="ansi")
    envs = wrappers.NormalizeObservation(statistics := wrappers.RecordEpisodeStatistics(envs))
    envs.reset(seed=0), envs.action_space.seed(0)
    drawn = set()
    for _ in range(200):
        drawn.update(actions := envs.action_space.sample())
        envs.step(actions)
    assert {-1, 1} <= set(statistics.return_queue) <= {-1, 0, 1} and len(drawn) > 3
    envs.step(mg.load_agent("heuristic").advise(envs))
    assert len(envs.render()) == 4 and "Legal moves" in "".join(envs.unwrapped.describe())


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_np_random_is_the_source_of_chance(duel, make):
    def deals(env, seed):
        env.np_random = np.random.default_rng(seed)
        return [(env.reset(), env.unwrapped.state().tobytes())[1] for _ in range(2)]

    env = make(ID)
    assert deals(env, 1) == deals(make(ID), 1) == deals(env, 1) != deals(env, 2)
    assert len(set(deals(env, 1))) == 2


def test_shaping_adds_changes_of_progress_that_sum_to_minus_the_first(duel):
    shaped, plain = (mg.make_single(duel, seats="player_1", shaping=x) for x in (0.5, 0))
    (_, info), over, total = shaped.reset(seed=2), False, 0
    plain.reset(seed=2)
    first = info["progress"]
    while not over:
        before, action = info["progress"], info["action_mask"].argmax()
        (_, reward, over, _, info), result = shaped.step(action), plain.step(action)[1]
        assert over or reward == pytest.approx(0.5 * (shaped.progress() - before))
        total += reward
    assert first and total == pytest.approx(result - 0.5 * first)
    assert shaped.state() in shaped.state_space
    with pytest.raises(mg.InputError, match="shaping must be"):
        mg.make_single(duel, shaping=float("nan"))


def test_an_attribute_is_set_for_all_lanes_at_once(duel):
    envs = gymnasium.make_vec(ID, 2)
    envs.set_attr("shaping", 0.25)
    envs.set_attr("shaping", [0.5, 0.5])
    with pytest.raises(mg.InputError, match="share shaping"):
        envs.set_attr("shaping", [0, 1])
    assert envs.get_attr("shaping") == (0.5, 0.5)


def test_gymnasium_renders_lists_of_frames_and_on_reset(duel, capsys):
    env = gymnasium.make(ID, render_mode="ansi_list")
    env.step(env.reset(seed=0)[1]["action_mask"].argmax())
    first, _ = env.render()
    gymnasium.make(ID, render_mode="human").reset(seed=0)
    assert capsys.readouterr().out == first + "\n"
    with pytest.warns(UserWarning, match="render_mode"):
        assert started("aec", duel).render() is None


@pytest.mark.filterwarnings("ignore:.*sampled before reset")
def test_gymnasium_s_checker_passes_with_every_render_mode():
    check_env(gymnasium.make("meeplegym/boss_battle-v1", opponents="random").unwrapped)


def test_an_illegal_sample_is_never_replaced_in_silence(duel):
    env = mg.make_single(duel)
    mask = env.reset(seed=0)[1]["action_mask"]
    fresh = mg.make_single(duel)
    while mask[action := fresh.action_space.sample()]:
        pass
    fresh.reset(seed=0)
    with pytest.raises(mg.IllegalAction):
        fresh.step(action)
    while mask[action := env.action_space.sample()]:
        env.reset()
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="sampled before reset"):
        env.step(action)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_make_sb3_equals_sb3_s_own_vectoriser(duel, settings):
    vec_env = pytest.importorskip("stable_baselines3.common.vec_env")
    ours = mg.make_sb3(duel, 1, **settings)
    theirs = vec_env.DummyVecEnv([lambda: mg.make_single(duel, **settings)])
    ours.seed(4), theirs.seed(4)
    luck, endings = np.random.default_rng(0), 0
    assert_alike(ours.reset(), theirs.reset())
    for _ in range(100):
        masks = np.stack(ours.env_method("action_masks"))
        assert np.array_equal(masks, theirs.env_method("action_masks"))
        actions = choose(masks, luck, "on_illegal" in settings)
        assert_alike(step := ours.step(actions), theirs.step(actions))
        assert_alike(ours.reset_infos, theirs.reset_infos)
        endings += step[2].sum()
    assert endings > 3


def test_make_sb3_deals_a_batch_s_games_and_keeps_none_of_its_arrays(duel):
    pytest.importorskip("stable_baselines3")
    env = mg.make_sb3(duel, 5, seed=8)
    batch = mg.make_batch(duel, 5, seed=8, opponents=mg.load_agent("heuristic", seed=0))
    seen, now = env.reset(), batch.reset()
    for _ in range(40):
        assert np.array_equal(seen, now.observations)
        kept, actions = seen, now.masks.argmax(axis=1)
        (seen, rewards, _, _), now = env.step(actions), batch.step(actions)
        assert np.array_equal(rewards, now.rewards[:, 0]) and not np.shares_memory(kept, seen)
    assert now.game_ids.min() >= 5
    env.set_options({"position": (start := started("aec", duel))})
    env.reset()
    single = mg.make_single(duel)
    single.reset(options={"position": start})
    assert np.array_equal(env.state(), [single.state()] * 5)


def test_maskable_ppo_learns_under_the_usual_wrappers_and_callbacks(duel, tmp_path):
    sb3_contrib = pytest.importorskip("sb3_contrib")
    from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
    from stable_baselines3.common.vec_env import VecCheckNan, VecMonitor, VecNormalize

    def make():
        env = mg.make_sb3(duel, 8, opponents="random", shaping=0.5, max_cycles=6)
        return VecNormalize(VecCheckNan(VecMonitor(env), raise_exception=True))

    model = sb3_contrib.MaskablePPO("MlpPolicy", make(), n_steps=16, n_epochs=1, seed=0)
    scoring = MaskableEvalCallback(make(), eval_freq=16, n_eval_episodes=8, verbose=0)
    model.learn(256, callback=scoring)
    assert len(model.ep_info_buffer) > 20 and np.isfinite(scoring.last_mean_reward)
    model.get_env().save(tmp_path / "statistics.pkl")


def test_a_saved_model_loads_without_this_package(duel):
    sb3_contrib = pytest.importorskip("sb3_contrib")

    sb3_contrib.MaskablePPO("MlpPolicy", mg.make_single(duel), n_steps=64).save(
        file := io.BytesIO()
    )
    space = json.loads(zipfile.ZipFile(file).read("data"))["action_space"]
    assert b"meeplegym" not in b64decode(space[":serialized:"]) and "._" not in space[":type:"]
    assert type(pickle.loads(b64decode(space[":serialized:"]))) is gymnasium.spaces.Discrete
