import dataclasses

import gymnasium
import numpy as np
import pettingzoo
import pytest

import meeplegym as mg
from meeplegym.envs.core.steps import Steps

from support import duel as duel_game
from support.games import registered


def play_out(env, agent="random"):
    agent, totals = mg.load_agent(agent), {}
    for name in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last()
        totals[name] = totals.get(name, 0) + reward
        env.step(None if terminated or truncated else agent.act(env))
    return totals


@pytest.mark.filterwarnings("ignore:.*is out of date")
@pytest.mark.parametrize(("version", "observation"), [("v0", "default"), ("v1", "full")])
def test_every_game_is_in_both_registries(version, observation):
    for game in mg.games():
        id_, made = f"meeplegym/{game}-{version}", mg.make(game, observation=observation)
        env = pettingzoo.make("aec", id_, max_cycles=5)
        assert (env.max_cycles, env.feature_names) == (5, made.feature_names)
        assert gymnasium.spec(id_).kwargs == pettingzoo.spec("aec", id_).kwargs


def test_a_reset_without_a_seed_deals_the_seed_s_next_game(duel):
    env, other = mg.make(duel), mg.make(duel)
    env.reset(seed=4), env.reset(), other.reset(seed=4, options={"game": 1})
    assert env.position.data == other.position.data


def test_each_agent_collects_its_reward_once(duel):
    env, results = mg.make(duel), mg.simulate(duel, "random", 5)
    for game in range(5):
        env.reset(seed=0, options={"game": game})
        assert list(map(play_out(env).get, results.seats)) == results.rewards[game].tolist()
        with pytest.raises(mg.IllegalAction, match="reset"):
            env.step(None)


def test_max_cycles_truncates_every_face_alike(duel):
    env, batch = mg.make(duel, max_cycles=3), mg.make_batch(duel, 2, max_cycles=3)
    env.reset(seed=0)
    now = batch.reset()
    for _ in range(3):
        assert not now.truncated.any() and not any(env.truncations.values())
        env.step(0)
        now = batch.step([0, 0])
    assert all(env.truncations.values()) and not any(env.terminations.values())
    assert now.truncated.all() and not now.terminated.any() and not now.rewards.any()
    assert now.game_ids.tolist() == [2, 3] and set(now.end_reasons) == {"truncated"}
    last = [env.observe(agent)["observation"] for agent in env.agents]
    assert np.array_equal(now.final_observations[0], last)
    single = mg.make_single(duel, opponents="random", max_cycles=2)
    single.reset(seed=0)
    assert [single.step(0)[3] for _ in range(2)] == [False, True]


def test_a_batch_shows_what_the_aec_env_shows(duel):
    env, batch = mg.make(duel), mg.make_batch(duel, 3, seed=2)
    env.reset(seed=2, options={"game": 2})
    now = batch.reset()
    assert np.array_equal(batch.state()[2], env.state()) and env.state() in env.state_space
    assert np.array_equal(batch.observe(1)[2], env.observe("player_1")["observation"])
    assert now.progress[2].tolist() == [env.progress(agent) for agent in env.agents]
    assert not np.array_equal(env.state(), env.resampled(seed=1).state())


@pytest.mark.parametrize("copy", [True, False])
def test_only_copy_false_reuses_arrays(duel, copy):
    batch = mg.make_batch(duel, 4, copy=copy)
    first = batch.reset()
    assert np.shares_memory(first.observations, batch.step([0] * 4).observations) is not copy


def test_threads_change_nothing_in_a_batch(duel):
    seen = []
    for threads in (1, 3):
        batch = mg.make_batch(duel, 600, threads=threads)
        now = batch.reset()
        for _ in range(40):
            now = batch.step(now.masks.shape[1] - 1 - now.masks[:, ::-1].argmax(axis=1))
        seen.append((now.observations.tobytes(), now.game_ids.tolist()))
    assert seen[0] == seen[1]


class Last:
    def act(self, env):
        return np.flatnonzero(env.observe(env.agent_selection)["action_mask"])[-1]


class LastOfBatch:
    def act_batch(self, observations, masks):
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


@pytest.mark.parametrize("opponent", ["heuristic", Last(), LastOfBatch()])
def test_opponents_play_alike_inside_each_face(duel, opponent):
    seated = {"seats": ["player_1"], "opponents": opponent}
    expected = mg.simulate(duel, [opponent, Last()], 1)
    batch, single = mg.make_batch(duel, 1, **seated), mg.make_single(duel, **seated)
    now, (seen, _), over = batch.reset(), single.reset(seed=0), False
    while not over:
        assert now.seats[0] == 1 and np.array_equal(now.observations[0], seen)
        actions = LastOfBatch().act_batch(None, now.masks)
        now, (seen, reward, over, _, _) = batch.step(actions), single.step(actions[0])
    assert now.terminated[0] and reward == now.rewards[0, 1] == expected.rewards[0, 1]


def test_resampling_as_a_game_goes_on_keeps_each_seat_s_own_log(duel):
    env, player = mg.make(duel), mg.load_agent("random")
    env.reset(seed=0)
    while not any(env.terminations.values()):
        agent, world = env.agent_selection, env.resampled(1)
        assert [line.text for line in world.position.log.lines()] == env.log(agent)
        assert not any(line.veiled for line in world.position.log.lines())
        last = env.clone()
        env.step(player.act(env))
    last.position.log.worded = last.position.log.lines()[1:]
    assert last.resampled(1).log(agent) == last.log(agent)


def test_a_custom_agent_is_shown_neither_secrets_nor_the_seed(duel):
    shown = []

    class Spy(Last):
        def act(self, env):
            shown.append(env)
            return super().act(env)

    mg.simulate(duel, [Spy(), "random"], 1, seed=9)
    true = mg.make(duel)
    true.reset(seed=9)
    assert shown[0].log("player_0") == true.log("player_0")
    assert list(shown[0].position.state.deck) != list(true.position.state.deck)
    assert shown[0].position.seed != 9
    assert all("player_1 draws a card" in line for line in shown[0].log("player_1"))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: mg.make("dual"), "Did you mean 'duel'"),
        (lambda game: mg.make(game, player=2), "Valid: automated, content, patch"),
        (lambda game: mg.make(game, automated=["boss"]), "'player_0' or 'player_1'"),
        (lambda game: mg.make(game, automated=["player_0", "player_1"]), "no agent"),
        (lambda game: mg.make(game, render_mode="3d"), "Valid: ansi"),
        (lambda game: mg.make(game, engine="turbo"), "Valid: fast"),
        (lambda game: mg.make(game).step(0), "reset"),
        (lambda game: mg.make(game).reset(seed=-1), "seed must be"),
        (lambda game: mg.make(game).action_space("boss"), "Valid: player_0"),
        (lambda game: mg.make_batch(game, 0), "num_envs must be"),
        (lambda game: mg.make_single(game, seats=[]), "unknown seat"),
        (lambda game: mg.simulate(game, "heuristics"), "Did you mean 'heuristic'"),
        (lambda game: mg.simulate(game, "heuristic:wild"), "aggressive, cautious"),
        (lambda game: mg.simulate(game, ["random"] * 3), "one each for player_0, player_1"),
        (lambda game: mg.simulate(game, max_cycles=9), "'max_cycles' cannot be given here"),
        (lambda game: mg.register(game), "register takes a"),
        (lambda game: mg.simulate(game, 7), "an agent is"),
        (lambda game: mg.simulate(game, games=0), "games must be"),
        (lambda game: mg.simulate(game, games=1.5), "games must be"),
        (lambda game: mg.simulate(game, threads=0), "threads must be"),
        (lambda game: mg.simulate(game, "ppo"), "no ppo model ships"),
    ],
)
def test_a_mistake_is_a_value_error_that_names_the_cause(duel, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(duel)


def draw_for_ever(state, content, frame):
    state.then(duel_game.Op.DRAW, frame.seat)


def draw_twice_for_ever(state, content, frame):
    state.then(duel_game.Op.DRAW, frame.seat)
    state.then(duel_game.Op.DRAW, frame.seat)


@pytest.mark.parametrize(
    ("step", "cause"), [(draw_for_ever, "ran away"), (draw_twice_for_ever, "full")]
)
def test_a_runaway_loop_or_full_stack_names_the_seed(step, cause):
    steps = Steps()
    vars(steps).update(
        vars(duel_game.steps), doers=duel_game.steps.doers | {duel_game.Op.DRAW: step}
    )
    rules = dataclasses.replace(duel_game.GAME.rules, steps=steps)
    game = dataclasses.replace(duel_game.GAME, rules=rules)
    with registered(game), pytest.raises(mg.EngineFault, match=f"{cause}.*seed 5, game 3"):
        mg.simulate(game.name, games=4, seed=5, first_game=3, engine="fast")
