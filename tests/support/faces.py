"""Drives each kind of env in the same way."""

import zlib
from functools import partial

import gymnasium
import pettingzoo

import meeplegym as mg

FACES = {
    "aec": mg.make,
    "single": partial(mg.make_single, opponents="random"),
    "batch": partial(mg.make_batch, num_envs=5),
    "batch with opponents": partial(mg.make_batch, num_envs=5, opponents="random", max_cycles=9),
    "vector": lambda game, **given: gymnasium.make_vec(f"meeplegym/{game}-v1", 3, **given),
}


def started(face, game=None):
    """An env, or a face's new one, two moves into a game."""
    env = FACES[face](game) if game else face
    env.reset(seed=3)
    play(env, 2)
    return env


def _step(env):
    player = mg.load_agent("random")
    if isinstance(env, pettingzoo.AECEnv):
        env.step(player.act(env))
        if any(env.terminations.values()):
            env.reset()
        return env.last()[0]["observation"]
    if isinstance(env, gymnasium.Env):
        seen, _, over, _, _ = env.step(player.act(env))
        return env.reset()[0] if over else seen
    if isinstance(env, gymnasium.vector.VectorEnv):
        return env.step(env.action_masks().argmax(axis=1))[0]
    return env.step(env.lanes.advise(player)).observations


def play(env, steps):
    """Checksums of what is seen, through the ends of games."""
    return [zlib.crc32(_step(env).tobytes()) for _ in range(steps)]
