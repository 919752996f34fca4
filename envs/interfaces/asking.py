"""Asking any kind of player for its move."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.errors import IllegalAction, brief
from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.runtime.players import AnyPlayer, BatchAgent, Context, Player, as_seen_by
from meeplegym.envs.runtime.position import OnIllegal, Position


def decide(player: AnyPlayer, position: Position) -> Any:
    """Ask any player for one action. A user's own is shown a resampled world."""
    if isinstance(player, Player):
        return player.action(position)
    position = as_seen_by(player, position)
    if isinstance(player, BatchAgent):
        values, mask = position.observe(position.seat)
        return one_each(ask(player, values[None], mask[None], lambda: _context(position)), 1)[0]
    world = position.resampled(_veiled(position.call("decision_key", position.noise, 0)))
    world.noise = _veiled(position.noise)
    with _blamed():
        return player.act(GameEnv.at(world))


@contextmanager
def _blamed() -> Iterator[None]:
    """The command line shows an `OSError` without its traceback, which would say whose it is."""
    try:
        yield
    except OSError as error:
        error.add_note(f"The agent raised this {type(error).__name__} itself.")
        raise


def ask(
    agent: BatchAgent, observations: np.ndarray, masks: np.ndarray, context: Callable[[], Context]
) -> Any:
    try:
        wanted = "context" in inspect.signature(agent.act_batch).parameters
    except ValueError:  # a function of a compiled extension may have no signature
        wanted = False
    with _blamed():
        return agent.act_batch(observations, masks, **{"context": context()} if wanted else {})


def _context(position: Position) -> Context:
    seat = position.setup.agent_of_seat[position.seat]
    first = not position.state.flow.decisions[position.seat]
    games, seats, patches, firsts = (np.array([x]) for x in (position.game, seat, 0, first))
    return Context(games, seats, patches, firsts, (position.setup.cards.traits,))


def _veiled(key: int) -> int:
    """The engine's own mixing can be run backwards, which would lead from a key to the seed."""
    digest = hashlib.blake2b(key.to_bytes(8), digest_size=8).digest()
    return int.from_bytes(digest) & MAX_SEED


def one_each(actions: Any, rows: int) -> np.ndarray:
    """Indices or names as an array, one for each row."""
    try:
        given = np.asarray(actions)
    except (ValueError, TypeError, RuntimeError):
        given = np.empty(0, object)
    if given.dtype.kind == "U":  # NumPy spells out any indices that stand among the names
        given = np.array(actions, object)
    if given.shape != (rows,) or (rows and given.dtype.kind not in "iuO"):
        found = brief(actions)
        if given.dtype != object or given.size > 1:
            found = f"shape {given.shape} and type {given.dtype}"
        raise IllegalAction(f"expected {rows} whole-number actions or names, found {found}")
    return given


def play_on(
    position: Position, players: dict[int, AnyPlayer], on_illegal: OnIllegal = OnIllegal.RAISE
) -> None:
    """Let players move, by seat, until the game ends or a seat without one is asked."""
    while position.seat in players:
        position.step(decide(players[position.seat], position), on_illegal)
