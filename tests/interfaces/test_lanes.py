"""Chosen lanes and chosen positions behave as single envs do, and so do blocks of patches."""

import json

import gymnasium
import numpy as np
import pytest

import meeplegym as mg
from meeplegym.envs.interfaces.lanes import nth_legal
from meeplegym.envs.runtime.engine import Mode

from support.faces import play, started

COPY = pytest.mark.parametrize("copy", [True, False])
HARD_JAB = {"cards.jab.effect.damage.amount": 9}


def midgame(game, count, **options):
    envs = [mg.make(game, **options) for _ in range(count)]
    for seed, env in enumerate(envs):
        env.reset(seed=seed)
        play(env, 2 + seed)
    return envs


def assert_shows(batch, now, envs):
    for lane, env in enumerate(envs):
        seen = env.observe(env.agent_selection)
        assert batch.possible_agents[now.seats[lane]] == env.agent_selection
        assert np.array_equal(now.observations[lane], seen["observation"])
        assert np.array_equal(now.masks[lane], seen["action_mask"])
        assert now.progress[lane].tolist() == [env.progress(agent) for agent in env.agents]
        assert np.array_equal(batch.state()[lane], env.state())


@COPY
@pytest.mark.parametrize("game", mg.games())
def test_lanes_load_copy_resample_and_step_as_envs_do(game, copy):
    batch, (first, second) = mg.make_batch(game, 4, copy=copy), midgame(game, 2)
    batch.load([0, 1, 2], first)
    assert_shows(batch, batch.load(3, second), [first, first, first, second])
    envs = [first.clone(), second.clone(), first.clone(), first.clone()]
    assert_shows(batch, batch.copy_lanes([3, 1], [1, 3]), envs)
    envs[1:3] = envs[1].resampled(5), envs[2].resampled(2**63 - 1)
    assert_shows(batch, now := batch.resample(slice(1, 3), [5, 2**63 - 1]), envs)
    for _ in range(8):
        actions = now.masks[[2, 0]].argmax(axis=1)
        envs[2].step(actions[0]), envs[0].step(actions[1])
        assert_shows(batch, now := batch.step(actions, lanes=[2, 0]), envs)


class Watcher:
    """Its move depends on all that it is shown."""

    def act_batch(self, observations, masks):
        return nth_legal(masks, (1000 * np.abs(observations).sum(axis=1)).astype(int))


@COPY
@pytest.mark.parametrize("opponents", [None, Watcher()], ids=["alone", "against a user's agent"])
def test_a_call_that_observes_catches_up_with_those_that_did_not(duel, copy, opponents):
    seen, unseen = (mg.make_batch(duel, 4, copy=copy, opponents=opponents) for _ in range(2))
    calls = [("load", [0, 1], midgame(duel, 1)), ("copy_lanes", 0, 2), ("resample", [1, 2], 7)]
    for name, *given in [*calls, ("step",), ("step",), *calls]:
        given = given or [seen.step([], []).masks[1:].argmax(axis=1), [1, 2, 3]]
        full, bare = getattr(seen, name)(*given), getattr(unseen, name)(*given, observe=False)
        assert bare.observations.shape == bare.progress.shape == (4, 0)
        assert np.array_equal(bare.masks, full.masks) and np.array_equal(bare.seats, full.seats)
        full, late = (batch.clone().copy_lanes(1, 0) for batch in (seen, unseen))
        assert np.array_equal(late.observations, full.observations)
        assert np.array_equal(late.progress, full.progress)


def test_one_seed_deals_each_lane_another_world(duel):
    batch = mg.make_batch(duel, 8)
    before = batch.load(range(8), midgame(duel, 1))
    twin, other = batch.clone(), batch.clone()
    now = batch.resample(range(8), 3)
    twin.resample(np.ones(8, bool), 3), other.resample(range(8), 4)
    assert np.array_equal(now.observations, before.observations)
    assert np.array_equal(batch.state(), twin.state())
    assert len(np.unique([*batch.state(), *other.state()], axis=0)) == 16


def test_arrays_that_were_handed_out_are_the_caller_s(duel):
    batch, untouched = started("batch", duel), started("batch", duel)
    now = batch.step([], lanes=[])
    now.observations[:], now.masks[:] = 7, 0
    now.observations[1] = 8
    assert np.array_equal(*(env.copy_lanes(0, 1).observations for env in (batch, untouched)))
    assert (now.observations[1] == 8).all()


def test_a_loaded_game_keeps_what_was_heard_for_the_full_observation(duel):
    (env,), (full,) = midgame(duel, 1), midgame(duel, 1, observation="full")
    batch = mg.make_batch(duel, 1, observation="full")
    assert_shows(batch, batch.load(0, env), [full])


def test_a_lane_that_was_given_a_game_reports_its_end_and_goes_on_to_its_own_next(duel):
    env, agent = mg.make(duel), mg.load_agent("heuristic")
    env.reset(seed=1)
    while not any(env.terminations.values()):
        last = env.clone()
        env.step(agent.act(env))
    waiting = next(name for name in env.agents if name != last.agent_selection)
    batch = mg.make_batch(duel, 3, seats=waiting)
    now = batch.load(1, last)
    assert now.terminated.tolist() == [False, True, False] and now.game_ids.tolist() == [0, 4, 2]
    assert now.rewards[1].tolist() == list(env.rewards.values())


def test_an_edited_save_never_meets_the_fast_engine(duel, tmp_path):
    (env,), path = midgame(duel, 1, engine="fast"), tmp_path / "game.json"
    env.save(path)
    saved = json.loads(path.read_text())
    saved["state"]["players"][0]["health"] = 1
    path.write_text(json.dumps(saved))
    batch = mg.make_batch(duel, 2, engine="fast")
    batch.load(0, env)
    assert batch.lanes.setup.mode is Mode.FAST
    assert_shows(batch, batch.load(1, path), [env, mg.load(path)])
    assert batch.lanes.setup.mode is batch.clone().lanes.setup.mode is not Mode.FAST
    env.reset(options={"position": path})
    assert env.position.setup.mode is not Mode.FAST and env.position.state.players[0].health == 1
    env.reset(), batch.reset()
    assert env.position.setup.mode is batch.lanes.setup.mode is Mode.FAST


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda batch, env: batch.step([0], lanes=[5]), "lanes from 0 to 4"),
        (lambda batch, env: batch.step([0], lanes=[-1]), "lanes from 0 to 4"),
        (lambda batch, env: batch.step([0, 0], lanes=[1, 1]), "lane 1 twice"),
        (lambda batch, env: batch.step([0, 0], lanes=[1]), "expected 1 whole-number"),
        (lambda batch, env: batch.step([0, -1], lanes=[1, 3]), "lane 3"),
        (lambda batch, env: batch.copy_lanes([0, 1], [2, 3, 4]), "one for each of 3"),
        (lambda batch, env: batch.copy_lanes(0, [2.5]), "target must be lanes"),
        (lambda batch, env: batch.resample([0, 1], [1]), "one for each of 2"),
        (lambda batch, env: batch.resample([0, 1], -1), "seed must be"),
        (lambda batch, env: batch.load([0, 1], [env(), 3]), "a position is an env"),
        (lambda batch, env: batch.load([0, 1], [env(), mg.make("duel")]), "reset"),
        (lambda batch, env: batch.load(0, env(patch=HARD_JAB)), "other cards"),
        (lambda batch, env: batch.load(0, env(automated="player_1")), "automated=.'player_1'"),
        (lambda batch, env: batch.load(0, midgame("boss_battle", 1)), "of boss_battle, not duel"),
    ],
)
def test_a_mistake_moves_no_lane(duel, call, cause):
    batch, untouched = started("batch", duel), started("batch", duel)
    with pytest.raises(mg.InputError, match=cause):
        call(batch, lambda **options: midgame(duel, 1, **options)[0])
    assert play(batch, 5) == play(untouched, 5)


@pytest.mark.parametrize("face", [mg.make, mg.make_single])
def test_reset_starts_from_a_position_and_then_goes_on_with_its_own_games(duel, face):
    source, env, plain = midgame(duel, 1)[0], face(duel), face(duel)
    while source.agent_selection != "player_0":
        play(source, 1)
    before = bytes(source.position.data)
    env.reset(seed=6, options={"position": source})
    assert env.position.data == before and env.position.log.read_by(0) == source.log("player_0")
    play(env, 1), env.reset(), plain.reset(seed=6, options={"game": 1})
    assert source.position.data == before and env.position.data == plain.position.data


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("automated", r"make\('duel', automated=...\)"),
        ("Automate", r"make\('duel', automated=...\)"),
        ("patch", r"make\('duel', patch=...\)"),
        ("postion", "did you mean 'position'"),
        ("seed", r"reset\(seed=...\)"),
    ],
)
def test_an_option_that_reset_ignores_is_a_warning(duel, key, advice):
    with pytest.warns(UserWarning, match=advice) as caught:
        mg.make(duel).reset(options={key: 1, "options": 1, 3: 4})
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("opponents", [None, "heuristic"])
def test_each_block_of_lanes_plays_as_a_batch_of_its_patch_alone(duel, opponents):
    patches = [{}, HARD_JAB, {"settings.health": [3, 5]}]
    mixed = mg.make_batch(duel, 7, patch=patches, opponents=opponents)
    assert mixed.lane_patches.tolist() == [0, 0, 0, 1, 1, 2, 2]
    batches = [mixed, *(mg.make_batch(duel, 7, patch=x, opponents=opponents) for x in patches)]
    for batch in batches:
        batch.reset(), play(batch, 40)
    states = np.array([batch.state() for batch in batches[1:]])
    assert np.array_equal(mixed.clone().state(), states[mixed.lane_patches, range(7)])
    assert len(np.unique(states, axis=0)) == 3
    with pytest.raises(mg.InputError, match="lanes 0 and 6 have different patches"):
        mixed.copy_lanes(0, [1, 6])


def test_a_model_is_told_each_block_s_pack():
    patches = [{"settings.level_spaces": [2, 3]}, {}]
    batches = [
        mg.make_batch("boss_battle", 4, patch=x, opponents="ppo") for x in (patches, *patches)
    ]
    for batch in batches:
        batch.reset(), play(batch, 30)
    mixed, first, second = (batch.state() for batch in batches)
    assert np.array_equal(mixed, [*first[:2], *second[2:]]) and not np.array_equal(first, second)


def test_patches_that_cannot_share_a_batch_are_refused(duel):
    with pytest.raises(mg.InputError, match=r"patch\[1\].*Did you mean 'jab'"):
        mg.make_batch(duel, patch=[{}, {"cards.jabb.copies": 1}])
    with pytest.raises(mg.InputError, match="empty list"):
        mg.make_batch(duel, patch=[])
    with pytest.raises(mg.InputError, match="3 patches need as many lanes"):
        mg.make_batch(duel, 2, patch=[{}] * 3)
    with pytest.raises(mg.InputError, match=r"same spaces.*patch\[1\]"):
        mg.make_batch(duel, patch=[{}, {"cards.jab.id": "poke"}])


def test_variants_share_the_full_spaces_and_each_block_has_its_cards_traits():
    patches = mg.variants("boss_battle", 4, seed=0)
    envs = gymnasium.make_vec("meeplegym/boss_battle-v1", 4, patch=patches, opponents="random")
    own = [mg.make("boss_battle", patch=patch).card_features for patch in patches]
    assert np.array_equal(envs.patch_card_features, own) and (own[0] != own[1]).any()


def test_one_lane_takes_one_action(duel):
    alone, listed = started("batch", duel), started("batch", duel)
    action = alone.step([], []).masks[1].argmax()
    assert np.array_equal(alone.step(action, 1).masks, listed.step([action], [1]).masks)
