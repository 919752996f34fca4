"""Random play in other engines. Each raises `Missing` if its library is not installed.

Every move of a player counts as a decision for them, forced or not.
"""

import importlib.util
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from meeplegym.benchmarks.speed.paths import BATCH, SEED, aec_loop, own_process
from meeplegym.benchmarks.speed.timing import Sample, Work

_ONE_XLA_THREAD = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
_STEPS_TO_SPREAD = 64


class Missing(Exception):
    """Says what a measurement lacks."""


def require(*modules: str, extra: str = "peers") -> None:
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise Missing(f"{module} comes with the {extra} extra")


@contextmanager
def hearts() -> Iterator[Work]:
    """Each game is one call into C++, which holds the bots too."""
    require("pyspiel")
    import pyspiel

    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    played = game.new_initial_state()
    pyspiel.evaluate_bots(played, bots, SEED)
    chance_moves = sum(move.player < 0 for move in played.full_history())

    def work(games: int) -> Sample:
        moves, start = 0, time.perf_counter()
        for seed in range(games):
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, seed)
            moves += state.move_number()
        return Sample(moves - games * chance_moves, time.perf_counter() - start)

    yield work


@contextmanager
def tic_tac_toe() -> Iterator[Work]:
    require("pygame")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pettingzoo

    yield aec_loop(pettingzoo.make("aec", "classic/tictactoe-v3"))


@contextmanager
def sparrow_mahjong() -> Iterator[Work]:
    """In a process of its own, because only that can hold JAX to one core."""
    require("pgx", "jax")
    with own_process() as process:
        yield lambda steps: process.submit(_step_mahjong, steps).result()


def _step_mahjong(steps: int) -> Sample:
    return _mahjong()(steps)


@cache
def _mahjong() -> Work:
    os.environ.update(JAX_PLATFORMS="cpu", XLA_FLAGS=_ONE_XLA_THREAD)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    import jax
    import pgx
    from pgx.experimental import act_randomly

    env, key = pgx.make("sparrow_mahjong"), jax.random.PRNGKey(SEED)
    step, pick = jax.jit(jax.vmap(env.step)), jax.jit(act_randomly)
    state = deals = jax.jit(jax.vmap(env.init))(jax.random.split(key, BATCH))

    # Pgx's own auto_reset deals every lane at every step, which costs far more than the step.
    # So finished lanes restart outside the time, in the peer's favour.
    def restarted(played: Any, dealt: Any) -> Any:
        return jax.lax.cond(played.terminated, lambda: dealt, lambda: played)

    restart = jax.jit(jax.vmap(restarted))

    def work(steps: int) -> Sample:
        nonlocal key, state
        seconds = 0.0
        for _ in range(steps):
            key, picking = jax.random.split(key)
            state = restart(state, deals)
            actions = pick(picking, state.legal_action_mask)
            jax.block_until_ready((state, actions))
            start = time.perf_counter()
            state = jax.block_until_ready(step(state, actions))
            seconds += time.perf_counter() - start
        return Sample(steps * BATCH, seconds)

    work(_STEPS_TO_SPREAD)
    return work
