"""Table talk: public statements that nobody checks."""

from meeplegym.envs.core.bits import Bits, bit, without
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import ENGINES, LETTERS, Belief, Topic, World
from meeplegym.envs.nemesis.rules.registry import always_offer, steps
from meeplegym.envs.nemesis.state import Frame, Op, State

SUBJECTS = {
    Topic.ENGINE: Act.ENGINE,
    Topic.COORDINATES: Act.LETTER,
    Topic.ROOM: Act.PLACE,
    Topic.OBJECTIVE: Act.OBJECTIVE,
    Topic.INFECTED: Act.YES,
    Topic.HEADING: Act.PLACE,
    Topic.REQUEST: Act.SEAT,
    Topic.WANT: Act.ITEM,
    Topic.DISTRUST: Act.SEAT,
    Topic.AGREE: Act.YES,
}
DETAILS = {
    Topic.ENGINE: Act.WORKING,
    Topic.COORDINATES: Act.WORLD,
    Topic.ROOM: Act.ROOM,
    Topic.REQUEST: Act.PLACE,
}
"""For each topic, the kinds of action that pick its first part, and its second if it has one."""
_LINES = tuple(events.STATEMENTS.items())


class Speech(Frame, stored_in="a b"):
    op: Op = Op.SUBJECT
    topic: Topic
    subject: int = 0


always_offer(Op.REMARK, Act.TALK, Act.DONE)


@steps.takes(Op.REMARK)
def remark(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    if act == Act.TALK:
        state.then(Op.TOPIC, frame.seat)


@steps.offers(Op.TOPIC)
def offer_topics(state: State, content: Content, frame: Frame) -> None:
    for topic in Topic:
        if _nameable(state, content, topic, SUBJECTS[topic]) or SUBJECTS[topic] == Act.ITEM:
            state.offer(Act.TOPIC, topic)


@steps.takes(Op.TOPIC)
def choose_topic(state: State, content: Content, frame: Frame, act: int, topic: int) -> None:
    state.then(Speech(seat=frame.seat, topic=Topic(topic)))


def _nameable(state: State, content: Content, topic: int, act: int) -> int:
    match act:
        case Act.ENGINE:
            return Bits.below(ENGINES)
        case Act.LETTER:
            return Bits.below(LETTERS)
        case Act.WORLD:
            return Bits.below(len(World))
        case Act.PLACE:
            return content.all_places & ~(state.explored if topic == Topic.ROOM else 0)
        case Act.ROOM:
            return sum(bit(r) for r in range(len(content.rooms)) if state.place_of[r] == NONE)
        case Act.OBJECTIVE:
            return content.objective_decks[0] | content.objective_decks[1]
        case Act.SEAT:
            return without(state.everyone, 0)  # any offset but the speaker's own
    return 1


@steps.offers(Op.SUBJECT, Op.DETAIL)
def offer_parts(state: State, content: Content, frame: Speech) -> None:
    act = SUBJECTS[frame.topic] if frame.op == Op.SUBJECT else DETAILS[frame.topic]
    if act == Act.ITEM:
        for item in range(len(content.items)):
            state.offer(Act.ITEM, item)
    else:
        state.offer_all(act, _nameable(state, content, frame.topic, act))
    if act in (Act.YES, Act.WORKING):
        state.offer(Act.NO if act == Act.YES else Act.DAMAGED)


@steps.takes(Op.SUBJECT, Op.DETAIL)
def choose_part(state: State, content: Content, frame: Speech, act: int, item: int) -> None:
    if act == Act.SEAT:
        item = content.seat_after(frame.seat, item)
    elif act in (Act.WORKING, Act.DAMAGED):
        item = Belief.WORKING if act == Act.WORKING else Belief.DAMAGED
    elif act == Act.YES:
        item = True
    if frame.op == Op.DETAIL:
        _say(state, frame.seat, frame.topic, frame.subject, item)
    elif frame.topic not in DETAILS:
        _say(state, frame.seat, frame.topic, item, 0)
    else:
        state.carry_on(Op.DETAIL, frame).subject = item


def _say(state: State, seat: int, topic: Topic, subject: int, detail: int) -> None:
    player = state.players[seat]
    said = player.statement
    said.made, said.topic, said.subject, said.detail = True, topic, subject, detail
    if topic == Topic.ENGINE:
        player.engine_claims[subject] = Belief(detail)
    elif topic == Topic.COORDINATES:
        player.world_claims[subject] = bit(detail)
    for about, line in _LINES:
        if about == topic:
            state.emit(line, seat, subject, detail)
