"""The progress tracks, and the tokens that they give."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content, SpaceData
from meeplegym.envs.andromedas_edge.names import EVERY_TRACK, Timing, Why
from meeplegym.envs.andromedas_edge.rules.perks import may_react, open_window
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import score
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Luck, Op, Player, State
from meeplegym.envs.core.bits import bit, each, has, without
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.seats import Seat


class Step(Frame, stored_in="item"):
    op: Op = Op.STEP
    track: int


class Discovery(Frame, stored_in="item"):
    op: Op = Op.DISCOVER
    pile: int


def space_of(player: Player, content: Content, track: int) -> SpaceData:
    return content.tracks[track][player.tracks[track]]


def below_top(player: Player, content: Content, tracks: int) -> int:
    return sum(bit(t) for t in each(tracks) if player.tracks[t] + 1 < len(content.tracks[t]))


@steps.offers(Op.ADVANCE, Op.REDIRECT)
def offer_tracks(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.TRACK, below_top(state.players[frame.seat], content, frame.among))


@steps.takes(Op.ADVANCE)
def advance(state: State, content: Content, frame: Counted, act: Act, track: int) -> None:
    for _ in range(frame.count):
        state.then(Step(seat=frame.seat, track=track))


@steps.does(Op.STEP)
def step(state: State, content: Content, frame: Step) -> None:
    if has(state.players[frame.seat].timings, Timing.OWN_STEP):
        may_react(state, frame.seat, Timing.OWN_STEP, frame.track)
        state.then(Step(op=Op.STEP_UP, seat=frame.seat, track=frame.track))
    else:
        take_step(state, content, frame)


def other_tracks(state: State, content: Content, seat: Seat) -> int:
    """Where the step that a player is about to take could go instead."""
    for step in state.pending(Op.STEP_UP, seat):
        return below_top(state.players[seat], content, without(EVERY_TRACK, Step.of(step).track))
    return 0


@steps.takes(Op.REDIRECT)
def redirect(state: State, content: Content, frame: Frame, act: Act, track: int) -> None:
    Step.of(next(state.pending(Op.STEP_UP, frame.seat))).track = track


@steps.does(Op.STEP_UP)
def take_step(state: State, content: Content, frame: Step) -> None:
    step_up(state, content, frame.seat, frame.track)


def step_up(state: State, content: Content, seat: Seat, track: int) -> None:
    player = state.players[seat]
    if below_top(player, content, bit(track)):
        player.tracks[track] += 1
        space = space_of(player, content, track)
        state.emit(events.ADVANCES, seat, track, space.vp)
        state.run(seat, space.effect)
        open_window(state, EVERYONE & ~bit(seat), Timing.RIVAL_STEP, track)


def keep_token(state: State, content: Content, seat: Seat, token: int) -> None:
    if seat == content.unity_seat:
        state.emit(events.UNITY_TAKES_TOKEN, seat, token)
        score(state, content, seat, content.unity.token_vp, Why.UNITY_TOKEN)
    else:
        state.players[seat].tokens |= bit(token)
        public = content.tokens[token].supremacy
        state.emit(events.KEEPS_TOKEN, seat, token, to=EVERYONE if public else bit(seat))


def discover(state: State, content: Content, seat: Seat, pile: int) -> None:
    if seat == content.unity_seat:
        token = state.stream(Luck.TOKENS).member(state.token_piles[pile])
        state.token_piles[pile] &= ~bit(token)
        keep_token(state, content, seat, token)
    else:
        state.pile_seen_by[pile] = bit(seat)
        state.then(Discovery(seat=seat, pile=pile))


@steps.offers(Op.DISCOVER, Op.BOXED_TOKEN)
def offer_tokens(state: State, content: Content, frame: Discovery) -> None:
    pile = state.token_piles[frame.pile] if frame.op == Op.DISCOVER else state.boxed_supremacy
    state.offer_all(Act.TOKEN, pile)


@steps.takes(Op.DISCOVER, Op.BOXED_TOKEN)
def take_token(state: State, content: Content, frame: Discovery, act: Act, token: int) -> None:
    state.token_piles[frame.pile] &= ~bit(token)
    state.boxed_supremacy &= ~bit(token)
    keep_token(state, content, frame.seat, token)
