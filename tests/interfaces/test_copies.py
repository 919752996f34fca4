"""Every env copies and pickles whole, and survives being used from two threads."""

import copy
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.envs.runtime.position import Position

from support.faces import FACES, play, started

COPIERS = [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


@pytest.mark.parametrize("copier", COPIERS, ids=["copy", "deepcopy", "pickle"])
@pytest.mark.parametrize("face", FACES)
def test_a_copy_plays_on_alike_and_alone(duel, face, copier):
    env, untouched = started(face, duel), started(face, duel)
    twin = copier(env)
    expected = play(untouched, 60)
    assert play(twin, 60) == expected
    assert play(env, 60) == expected


@pytest.mark.parametrize("copier", COPIERS, ids=["copy", "deepcopy", "pickle"])
def test_a_copy_of_make_sb3_plays_on_alike_and_alone(duel, copier):
    pytest.importorskip("stable_baselines3")
    env = mg.make_sb3(duel, 3)
    env.reset()
    seen = [[each.step([0] * 3)[0] for _ in range(30)] for each in (copier(env), env)]
    assert np.array_equal(*seen)


@pytest.mark.parametrize("copier", COPIERS, ids=["copy", "deepcopy", "pickle"])
@pytest.mark.parametrize("face", FACES)
def test_an_env_copies_before_its_first_reset(duel, face, copier):
    twin = copier(FACES[face](duel))
    assert play(started(twin), 10) == play(started(face, duel), 10)


def test_pickles_play_on_alike_in_another_process():
    envs = [started(face, "boss_battle") for face in FACES]
    script = (
        "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer)\n"
        "from support.faces import play\n"
        "print([play(env, 30) for env in pickle.load(sys.stdin.buffer)])"
    )
    given = pickle.dumps(sys.path) + pickle.dumps(envs)
    printed = subprocess.check_output([sys.executable, "-c", script], input=given)
    assert printed.decode().strip() == str([play(env, 30) for env in envs])


def test_a_state_of_another_size_is_refused(duel):
    with pytest.raises(mg.InputError, match="another version"):
        Position(mg.make(duel).setup, b"\0" * 8)


class Counter:
    moves = 0

    def act_batch(self, observations, masks):
        self.moves += len(masks)
        return masks.argmax(axis=1)


@pytest.mark.parametrize("face", ["single", "batch with opponents", "vector"])
def test_a_deep_copy_has_opponents_of_its_own(duel, face):
    env = started(FACES[face](duel, opponents=(opponent := Counter())))
    moves = opponent.moves
    play(copy.deepcopy(env), 10)
    assert opponent.moves == moves
    play(copy.copy(env), 10)
    assert opponent.moves > moves


def test_a_deep_copy_samples_the_same_actions(duel):
    env, single = started("aec", duel), started("single", duel)
    env.action_space("player_0").seed(1), single.action_space.seed(1)
    twin, other = copy.deepcopy(env), copy.deepcopy(single)
    for _ in range(10):
        assert twin.action_space("player_0").sample() == env.action_space("player_0").sample()
        assert other.action_space.sample() == single.action_space.sample()


def in_two_threads(work):
    failures, interval = [], sys.getswitchinterval()

    def run():
        try:
            work()
        except Exception as error:
            failures.append(error)

    threads = [threading.Thread(target=run) for _ in range(2)]
    sys.setswitchinterval(1e-6)
    try:
        [thread.start() for thread in threads], [thread.join() for thread in threads]
    finally:
        sys.setswitchinterval(interval)
    assert not failures


def test_two_threads_leave_a_game_that_its_moves_replay():
    env, agent = mg.make("boss_battle"), mg.load_agent("random")

    def work():
        while not any(env.terminations.values()):
            with suppress(mg.IllegalAction):
                env.step(agent.act(env))
            env.clone().position.call("check")

    for seed in range(10):
        env.reset(seed=seed)
        in_two_threads(work)
        replay = mg.make("boss_battle")
        replay.reset(seed=seed)
        for action in env.position.actions:
            replay.step(action)
        assert replay.position.data == env.position.data
        assert replay.log("boss_0") == env.log("boss_0")


def test_two_threads_take_turns_at_a_batch():
    shared, alone = (mg.make_batch("boss_battle", 64, threads=1) for _ in range(2))
    shared.reset(), alone.reset()
    player = mg.load_agent("random")

    class Advice:
        """Found only when the step reads it, so it is stale only if another thread gets in."""

        def __array__(self, dtype=None, copy=None):
            return shared.lanes.advise(player)

    in_two_threads(lambda: [shared.step(Advice()) for _ in range(150)])
    play(alone, 300)
    assert np.array_equal(shared.state(), alone.state())
