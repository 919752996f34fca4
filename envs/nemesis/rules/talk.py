"""Table talk: public statements that nobody checks."""

from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import ENGINES, LETTERS, Belief, Topic, World
from meeplegym.envs.nemesis.rules.registry import steps
from meeplegym.envs.nemesis.state import Frame, Op, State

SUBJECTS = (
    Act.ENGINE,
    Act.LETTER,
    Act.PLACE,
    Act.OBJECTIVE,
    Act.YES,
    Act.PLACE,
    Act.SEAT,
    Act.ITEM,
    Act.SEAT,
    Act.YES,
)
DETAILS = (
    Act.WORKING,
    Act.WORLD,
    Act.ROOM,
    Act.DONE,
    Act.DONE,
    Act.DONE,
    Act.PLACE,
    Act.DONE,
    Act.DONE,
    Act.DONE,
)
"""For each topic, the kinds of action that pick its two parts. DONE stands for no second part."""


@steps.offers(Op.REMARK)
def offer_remark(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.TALK)
    state.offer(Act.DONE)


@steps.takes(Op.REMARK)
def remark(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    if act == Act.TALK:
        state.then(Op.TOPIC, frame.seat)


@steps.offers(Op.TOPIC)
def offer_topics(state: State, content: Content, frame: Frame) -> None:
    for topic in range(len(Topic)):
        if _nameable(state, content, topic, SUBJECTS[topic]) or SUBJECTS[topic] == Act.ITEM:
            state.offer(Act.TOPIC, topic)


@steps.takes(Op.TOPIC)
def choose_topic(state: State, content: Content, frame: Frame, act: int, topic: int) -> None:
    state.then(Op.SUBJECT, frame.seat, a=topic)


def _nameable(state: State, content: Content, topic: int, act: int) -> int:
    match act:
        case Act.ENGINE:
            return bit(ENGINES) - 1
        case Act.LETTER:
            return bit(LETTERS) - 1
        case Act.WORLD:
            return bit(len(World)) - 1
        case Act.PLACE:
            return content.all_places & ~(state.explored if topic == Topic.ROOM else 0)
        case Act.ROOM:
            return sum(bit(r) for r in range(len(content.rooms)) if state.place_of[r] == NONE)
        case Act.OBJECTIVE:
            return content.objective_decks[0] | content.objective_decks[1]
        case Act.SEAT:
            return bit(state.seats) - 2
    return 1


@steps.offers(Op.SUBJECT, Op.DETAIL)
def offer_parts(state: State, content: Content, frame: Frame) -> None:
    """`a` is the topic, and `b` the subject once it is picked."""
    act = SUBJECTS[frame.a] if frame.op == Op.SUBJECT else DETAILS[frame.a]
    if act == Act.ITEM:
        for item in range(len(content.items)):
            state.offer(Act.ITEM, item)
    else:
        state.offer_all(act, _nameable(state, content, frame.a, act))
    if act in (Act.YES, Act.WORKING):
        state.offer(Act.NO if act == Act.YES else Act.DAMAGED)


@steps.takes(Op.SUBJECT, Op.DETAIL)
def choose_part(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    if act == Act.SEAT:
        item = content.seat_after(frame.seat, item)
    elif act in (Act.WORKING, Act.DAMAGED):
        item = Belief.WORKING if act == Act.WORKING else Belief.DAMAGED
    elif act == Act.YES:
        item = True
    if frame.op == Op.DETAIL:
        _say(state, frame.seat, Topic(frame.a), frame.b, item)
    elif DETAILS[frame.a] == Act.DONE:
        _say(state, frame.seat, Topic(frame.a), item, 0)
    else:
        state.then(Op.DETAIL, frame.seat, a=frame.a, b=item)


def _say(state: State, seat: int, topic: Topic, subject: int, detail: int) -> None:
    player = state.players[seat]
    said = player.statement
    said.made, said.topic, said.subject, said.detail = True, topic, subject, detail
    if topic == Topic.ENGINE:
        player.engine_claims[subject] = Belief(detail)
    elif topic == Topic.COORDINATES:
        player.world_claims[subject] = bit(detail)
    match topic:
        case Topic.ENGINE:
            state.emit(events.STATEMENTS[Topic.ENGINE], seat, subject, detail)
        case Topic.COORDINATES:
            state.emit(events.STATEMENTS[Topic.COORDINATES], seat, subject, detail)
        case Topic.ROOM:
            state.emit(events.STATEMENTS[Topic.ROOM], seat, subject, detail)
        case Topic.OBJECTIVE:
            state.emit(events.STATEMENTS[Topic.OBJECTIVE], seat, subject, detail)
        case Topic.INFECTED:
            state.emit(events.STATEMENTS[Topic.INFECTED], seat, subject, detail)
        case Topic.HEADING:
            state.emit(events.STATEMENTS[Topic.HEADING], seat, subject, detail)
        case Topic.REQUEST:
            state.emit(events.STATEMENTS[Topic.REQUEST], seat, subject, detail)
        case Topic.WANT:
            state.emit(events.STATEMENTS[Topic.WANT], seat, subject, detail)
        case Topic.DISTRUST:
            state.emit(events.STATEMENTS[Topic.DISTRUST], seat, subject, detail)
        case Topic.AGREE:
            state.emit(events.STATEMENTS[Topic.AGREE], seat, subject, detail)
