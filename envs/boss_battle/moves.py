"""What each legal move costs and does in this position."""

from meeplegym.envs.boss_battle.actions import Act, Rest
from meeplegym.envs.boss_battle.board import (
    BACK,
    FRONT,
    NOWHERE,
    Halves,
    Places,
    half_of,
    opposite,
    owner_of,
    place_at,
    queue_of,
    side_of,
    slot_of,
)
from meeplegym.envs.boss_battle.keywords import Stat, Verb
from meeplegym.envs.boss_battle.names import Type
from meeplegym.envs.boss_battle.rules.announcing import Window
from meeplegym.envs.boss_battle.rules.costs import cost_of
from meeplegym.envs.boss_battle.rules.queries import card_health, ongoing, threat
from meeplegym.envs.boss_battle.rules.queue import cascade, is_open
from meeplegym.envs.boss_battle.state import Op, State
from meeplegym.envs.boss_battle.tables import CARDS, CardRow
from meeplegym.envs.boss_battle.view import banner, card_name, character_name, cost_words
from meeplegym.envs.boss_battle.vocabulary import EFFECTS
from meeplegym.envs.core.bits import each, has, last
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.recall import recall_script
from meeplegym.envs.core.presentation import MoveWords
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import capitalised, counted, joined
from meeplegym.envs.runtime.setup import Setup

FROM_HAND, SPECIALS = "Play from your hand", "Use a special"
_ARRIVES = ("this round", "next round at the soonest", "in two rounds at the soonest")


def move_words(state: State, setup: Setup, act: int, item: int) -> MoveWords:
    frame = state.frames.top
    if act == Act.CARD and frame.op in (Op.TURN, Op.REACT):
        return _playing(state, setup, item)
    effect = _effect(state, setup, act, item)
    loses_a_card = act in (Act.CARD, Act.GIVE_UP) and frame.op != Op.RECOVER
    return MoveWords(
        effect=effect,
        last=act in (Act.PASS, Act.REST),
        for_good=loses_a_card or _discarded(state, setup, act, item) != NONE,
        card=(CARDS, state.queue[item].card)
        if act == Act.SLOT and state.holds_card(item)
        else None,
    )


def _playing(state: State, setup: Setup, card: int) -> MoveWords:
    row, frame = setup.pack[CARDS][card], state.frames.top
    cost = cost_words(*cost_of(state, setup.content, frame.seat, card), row.cost_health)
    text = row.text
    if frame.op == Op.REACT:
        ability = setup.content.cards[card].abilities[Window.of(frame).trigger]
        text = recall_script(setup.content, setup.content.effects[ability].do, EFFECTS)
    return MoveWords(
        cost=cost,
        effect=(_placing(row) + in_words(text, setup.pack)).strip(),
        group=FROM_HAND if row.in_deck else SPECIALS,
        for_good=not row.queued or bool(cost),
    )


def _placing(row: CardRow) -> str:
    if not row.queued:
        return ""
    if row.type == Type.ACTIVE:
        return f"Works from slot {row.slot} until it resolves, {_ARRIVES[row.slot]}. "
    does = banner(row, row.swords, row.hearts) + [f"{row.health} health as a defender"] * bool(
        row.health
    )
    numbers = capitalised(joined([*does, f"speed {row.speed}"]))
    return f"{numbers}. Goes in slot {row.slot}, to resolve {_ARRIVES[row.slot]}. "


def _effect(state: State, setup: Setup, act: int, item: int) -> str:
    frame, content = state.frames.top, setup.content
    match act:
        case Act.REST:
            return (
                f"Take two of: discard any cards, draw 1 card, heal up to {content.rest_healing}, "
                "discard a damage token."
            )
        case Act.OPTION:
            return _resting(state, setup, item)
        case Act.DECK:
            left = counted(len(state.boss.decks[item + 1]), "card")
            return (
                f"It holds {item + 1} power in your hand. " * (frame.op == Op.BOSS_DRAW)
                + f"That deck has {left}."
            )
        case Act.HERO:
            return f"Holds {counted(len(state.players[item].hand), 'card')}."
        case Act.GIVE_UP:
            return "It leaves the queue for your discards."
        case Act.LANE if frame.op == Op.PLACE:
            return (_loss(state, setup, act, item) + _facing(state, setup, item)).strip()
        case Act.LANE if frame.op == Op.SHIFT:
            return _target(state, setup, opposite(item), "Opposite, ")
        case Act.LANE:
            is_stopped = content.effects[frame.node].verb in (Verb.DAMAGE, Verb.REDIRECT)
            return (
                _target(state, setup, item) if is_stopped else _health(state, setup, owner_of(item))
            )
        case Act.SLOT if _bumps(state, setup):
            return (_moving(state, setup, item) + _loss(state, setup, act, item)).strip()
        case Act.SLOT if _aims(state, setup, Verb.ADD_TOKEN):
            return _loss(state, setup, act, item) + _burning(state, setup, item)
    return ""


def _resting(state: State, setup: Setup, option: int) -> str:
    seat = state.frames.top.seat
    player = state.players[seat]
    match option:
        case Rest.DISCARD:
            return "That leaves room to draw more next round." if player.hand else "You have none."
        case Rest.HEAL:
            return _health(state, setup, seat) if player.wounds else "You are at full health."
        case Rest.REMOVE_TOKEN if not state.tokens & queue_of(side_of(seat)):
            return "There is none in your side's queue."
    return ""


def _health(state: State, setup: Setup, seat: int) -> str:
    player = state.players[seat]
    return (
        f"{character_name(state, setup, seat)} has {player.health} of {player.max_health} health."
    )


def _target(state: State, setup: Setup, half: int, opening: str = "") -> str:
    """Who would suffer damage to a half."""
    if is_open(state, half):
        return opening + _health(state, setup, owner_of(half))
    place = place_at(half, 0)
    left = card_health(state, setup.content, place) - state.queue[place].damage
    return f"{opening}{card_name(setup, state.queue[place].card)} defends, with {left} health left."


def _facing(state: State, setup: Setup, half: int) -> str:
    """What a card that is being placed would meet in a half."""
    frame, content = state.frames.top, setup.content
    data, said = content.cards[frame.card], []
    bonus = ongoing(state, content, Stat.STRENGTH, frame.seat, frame.card, Halves.only(half))
    if bonus and (data.swords or data.hearts or data.type == Type.FIELD):
        said.append(f"It has {bonus:+} strength there.")
    if data.slot and not is_open(state, half):
        said.append(f"It must wait behind {card_name(setup, state.queue[place_at(half, 0)].card)}.")
    if data.swords and not data.double_swords:
        said.append(_target(state, setup, opposite(half), "Opposite, "))
    if data.hearts and not data.double_hearts:
        said.append(_health(state, setup, owner_of(half)))
    if data.defends and (swords := threat(state, content, half)):
        said.append(f"This round the enemy aims {counted(swords, 'sword')} at that lane.")
    return " ".join(said)


def _aims(state: State, setup: Setup, verb: Verb) -> bool:
    frame = state.frames.top
    return frame.op == Op.TARGET and setup.content.effects[frame.node].verb == verb


def _bumps(state: State, setup: Setup) -> bool:
    return state.frames.top.op in (Op.PAY_BUMP, Op.PAY_PENALTY) or _aims(state, setup, Verb.BUMP)


def _burning(state: State, setup: Setup, place: int) -> str:
    if has(FRONT, place):
        return "It blocks the slot until the next countdown, and costs no health there."
    victim = character_name(state, setup, owner_of(half_of(place)))
    loss = f"{setup.content.token_loss} health in each countdown"
    return f"It blocks its slot, and costs {victim} {loss} until it is discarded from slot 0."


def _moving(state: State, setup: Setup, place: int) -> str:
    moves = []
    for moved in each(cascade(state.occupied, place) & ~BACK):
        card = card_name(setup, state.queue[moved].card) if state.holds_card(moved) else ""
        moves.append(f"{card or 'a damage token'} goes to slot {slot_of(moved) + 1}")
    return f"{capitalised(joined(moves))}. " * bool(moves)


def _discarded(state: State, setup: Setup, act: int, item: int) -> int:
    """The place of the queued card that a move would replace or bump out, or NONE."""
    frame, places = state.frames.top, NOWHERE
    if frame.op == Op.PLACE:
        places = Places.only(place_at(item, setup.content.cards[frame.card].slot))
    elif act == Act.SLOT and _bumps(state, setup):
        places = cascade(state.occupied, item) & BACK
    elif _aims(state, setup, Verb.ADD_TOKEN):
        places = Places.only(item)
    return last(places & state.cards)


def _loss(state: State, setup: Setup, act: int, item: int) -> str:
    place = _discarded(state, setup, act, item)
    if place == NONE:
        return ""
    queued = state.queue[place]
    owner = f"{character_name(state, setup, queued.owner)}'s"
    whose = "your" if queued.owner == state.frames.top.seat else owner
    return f"This discards {whose} {card_name(setup, queued.card)}. "
