"""The table as text, and each question and answer in a player's words."""

from meeplegym.envs.boss_battle.actions import HALF, PLACE, Act, Rest
from meeplegym.envs.boss_battle.board import (
    BOSS,
    HEROES,
    LANE_NAMES,
    LANES,
    SEAT_NAMES,
    SLOTS,
    Side,
    half_at,
    place_at,
    team_of,
)
from meeplegym.envs.boss_battle.rules import hands, queries
from meeplegym.envs.boss_battle.rules.draw import hand_limit, spare_power
from meeplegym.envs.boss_battle.state import DRAW_DECK, Frame, Op, State
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS, MAX_LEVEL, CardRow
from meeplegym.envs.boss_battle.vocabulary import Trigger, Type, Verb
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.setup import Setup

_COLUMN = 34
_AIMS = {
    Verb.DAMAGE: "deal {0} damage to which lane",
    Verb.PIERCE: "pierce which lane for {0}",
    Verb.REDIRECT: "move the damage to which lane",
    Verb.HEAL: "heal whom by {0}",
    Verb.LOSE_HEALTH: "who loses {0} health",
    Verb.DRAW: "who draws {0}",
    Verb.DISCARD: "who discards {0}",
    Verb.DAMAGE_CARD: "deal {0} damage to which card",
    Verb.REPAIR: "repair which card by {0}",
    Verb.DESTROY: "destroy which card",
    Verb.BUFF_STRENGTH: "give {0:+} strength to which card",
    Verb.BUFF_SPEED: "give {0:+} speed to which card",
    Verb.BUMP: "bump back which card",
    Verb.ADVANCE: "advance which card",
    Verb.SHIFT_LANE: "move which card to another lane",
    Verb.RETURN_TO_HAND: "return which card to its owner's hand",
    Verb.ACTIVATE: "activate which field",
    Verb.ADD_TOKEN: "put a damage token on which slot",
    Verb.REMOVE_TOKEN: "remove which damage token",
    Verb.SPAWN: "spawn in which slot",
}
_QUESTIONS = {
    Op.LEAVE_OUT: "Which of these cards do you leave out of your deck?",
    Op.MULLIGAN: "Put a card under your deck, to draw another in its place?",
    Op.NEXT_HERO: "Which hero takes the next turn?",
    Op.TURN: "Place a card, or rest.",
    Op.PAY_DISCARD: "Discard a card to pay for {card}.",
    Op.PAY_BUMP: "Bump back a card or token to pay for {card}.",
    Op.PLACE: "In which lane do you place {card}?",
    Op.REST_DISCARD: "Discard any number of cards, one at a time.",
    Op.REST_TOKEN: "Which damage token do you discard?",
    Op.ORDER: "These cards have the same speed: which resolves first?",
    Op.SHIFT: "To which lane do you move {card}?",
    Op.MAY: "Use the optional effect of {card}?",
    Op.MODE: "Which mode of {card} do you use?",
    Op.DRAW: "From which deck do you draw?",
    Op.DISCARD: "{card} makes you discard a card: which?",
    Op.RECOVER: "Which of your discards does {card} take back?",
    Op.PAY_PENALTY: "You are weakened: discard or bump a card to keep {card}, or give it up.",
}
_WINDOWS = {
    Trigger.CARD_PLACED: "{who} has placed {card}.",
    Trigger.RESTED: "{who} has rested.",
    Trigger.BEFORE_RESOLVE: "{card} is about to resolve in {lanes}.",
    Trigger.DAMAGE_INCOMING: "{card} is about to deal {amount} damage to {lanes}.",
    Trigger.CARD_DESTROYED: "{card} has been destroyed.",
    Trigger.HERO_WEAKENED: "The hero in {lanes} has been weakened.",
    Trigger.INSTANT_PLAYED: "{who} is playing {card}.",
    Trigger.FREE_WINDOW: "This is a free window of the {phase} phase.",
}
_CARD_VERBS = {
    Op.LEAVE_OUT: "Leave out",
    Op.MULLIGAN: "Put back",
    Op.TURN: "Place",
    Op.REACT: "Play",
    Op.RECOVER: "Take back",
}
_PASSES = {
    Op.BOSS_DRAW: "Stop drawing",
    Op.MULLIGAN: "Keep this hand",
    Op.REST_DISCARD: "Stop discarding",
    Op.MAY: "Decline",
}


def _banner(swords: int, hearts: int, row: CardRow) -> list[str]:
    if row.type == Type.ACTIVE:
        return []
    parts = [f"{swords} {'double ' * row.double_swords}swords"] * bool(row.swords)
    return parts + [f"{hearts} {'double ' * row.double_hearts}hearts"] * bool(row.hearts)


def card_facts(row: CardRow) -> str:
    """A card's printed numbers."""
    facts = [f"level {row.level} " * row.in_deck + row.type.name.lower()]
    facts += [f"slot {row.slot}"] * (row.slot != NONE) + [f"speed {row.speed}"] * row.queued
    facts += _banner(row.swords, row.hearts, row) + [f"{row.health} health"] * bool(row.health)
    units = {"discard": row.cost_discard, "bump": row.cost_bump, "health": row.cost_health}
    cost = " and ".join(f"{count} {unit}" for unit, count in units.items() if count)
    return ", ".join(facts + [f"costs {cost}"] * bool(cost))


def describe_card(pack: Pack, card: int) -> str:
    row = pack[CARDS][card]
    tags = "".join(f", {pack.rows['tags'][tag].name}" for tag in row.tags)
    return f"{row.name} ({card_facts(row)}{tags}). {in_words(row.text, pack)}".strip()


def _name(setup: Setup, card: int) -> str:
    return setup.pack[CARDS][card].name if card != NONE else ""


def _who(state: State, setup: Setup, seat: int) -> str:
    return setup.pack[CHARACTERS][state.players[seat].character].name


def _slot_lines(state: State, setup: Setup, place: int) -> tuple[str, str]:
    if not state.holds_card(place):
        return "* damage token *" if has(state.tokens, place) else ".", ""
    queued, content = state.queue[place], setup.content
    row = setup.pack[CARDS][queued.card]
    swords, hearts = queries.swords(state, content, place), queries.hearts(state, content, place)
    facts = [f"speed {queries.speed(state, content, place)}", *_banner(swords, hearts, row)]
    if row.health:
        health = queries.card_health(state, content, place)
        facts.append(f"{health - queued.damage}/{health} hp")
    return f"{row.name} [{'defending' if queued.activated else row.type.name.lower()}]", ", ".join(
        facts
    )


def _row(label: str, cells: list[str]) -> str:
    return (f"{label:8}" + " ".join(f"{cell:{_COLUMN}}" for cell in cells)).rstrip()


def _board(state: State, setup: Setup) -> list[str]:
    lines = [_row("", [f"{name} lane" for name in LANE_NAMES])]
    for side, slots in ((Side.BOSS, reversed(range(SLOTS))), (Side.HERO, iter(range(SLOTS)))):
        for slot in slots:
            places = [place_at(half_at(side, lane), slot) for lane in range(LANES)]
            names, facts = zip(*(_slot_lines(state, setup, p) for p in places), strict=True)
            lines.append(_row(f"{side.name.lower()} {slot}", list(names)))
            lines += [_row("", list(facts))] * any(facts)
        lines += [_row("", ["-" * _COLUMN] * LANES)] * (side == Side.BOSS)
    return [*lines, _row("", [_who(state, setup, seat) for seat in range(HEROES)])]


def _player(state: State, setup: Setup, seat: int, viewer: int) -> list[str]:
    player, pack = state.players[seat], setup.pack
    facts = [f"{player.health}/{player.max_health} health"]
    if seat == BOSS:
        levels = " ".join(map(str, sorted(pack[CARDS][card].level for card in player.hand)))
        decks = "/".join(str(len(player.decks[level])) for level in range(1, MAX_LEVEL + 1))
        facts += [f"power {state.power}", f"hand levels [{levels}]", f"decks {decks}"]
    else:
        facts += ["weakened"] * player.weakened + ["has acted"] * player.acted
        facts.append(f"hand {len(player.hand)} of {hand_limit(state, setup.content, seat)}")
        facts.append(f"deck {len(player.decks[DRAW_DECK])}")
    lines = [f"{SEAT_NAMES[seat]}, {_who(state, setup, seat)}: {', '.join(facts)}"]
    for special in player.specials:
        is_spent = special.uses >= pack[CARDS][special.card].uses
        lines.append(f"  {'used' if is_spent else 'face up'}: {describe_card(pack, special.card)}")
    is_ally = viewer == NONE or has(team_of(viewer), seat)
    piles = {"hand": player.hand, "drawn": player.drafted} if is_ally else {"hand": player.shown}
    for label, pile in (piles | {"playing": player.playing}).items():
        lines += [f"  {label}: {describe_card(pack, card)}" for card in pile]
    if player.discards:
        lines.append(f"  discards: {', '.join(_name(setup, card) for card in player.discards)}")
    return lines


def render(state: State, setup: Setup, seat: int) -> str:
    track = "; ".join(
        f"{side.name.lower()} marker on {state.markers[side]}, level {state.levels[side]}"
        for side in Side
    )
    when = f"Round {state.round}, {state.phase.name.lower()} phase" if state.round else "Set-up"
    lines = [f"{when}: {track}; game over on {setup.content.rounds + 1}", ""]
    lines += [*_player(state, setup, BOSS, seat), "", *_board(state, setup), ""]
    queued = sorted({state.queue[place].card for place in each(state.cards)})
    lines += [
        f"In the queue: {describe_card(setup.pack, c)}" for c in queued if setup.pack[CARDS][c].text
    ]
    for hero in range(HEROES):
        lines += _player(state, setup, hero, seat)
    return "\n".join(lines)


def prompt(state: State, setup: Setup) -> str:
    frame = state.frames.top
    card = _name(setup, frame.card)
    match frame.op:
        case Op.BOSS_DRAW:
            held, spare = hands.hand_power(state, setup.content), spare_power(state, setup.content)
            return f"Your hand holds {held} of {held + spare} power: draw a card, or stop."
        case Op.REST:
            return f"Take your {'second' if frame.among else 'first'} rest option."
        case Op.TARGET:
            verb = Verb(setup.content.effects[frame.node].verb)
            return f"{card}: {_AIMS[verb].format(frame.amount)}?"
        case Op.REACT:
            return f"{_event(state, setup, frame)} Play a card?"
    return _QUESTIONS[frame.op].format(card=card)


def _event(state: State, setup: Setup, window: Frame) -> str:
    event, lanes = state.event_of(window), HALF.words(setup.pack)
    return _WINDOWS[Trigger(window.node)].format(
        who=_who(state, setup, event.seat),
        card=_name(setup, event.card),
        lanes=" and ".join(lanes[half] for half in each(event.among)),
        amount=max(0, event.amount),
        phase=state.phase.name.lower(),
    )


def _effects_in(setup: Setup, first: int) -> str:
    names, effects = [], setup.content.effects
    while first:
        names.append(Verb(effects[first].verb).name.lower().replace("_", " "))
        first = effects[first].following
    return ", ".join(names)


def caption(state: State, setup: Setup, act: int, item: int) -> str:
    frame, pack = state.frames.top, setup.pack
    match act:
        case Act.PASS:
            return _PASSES.get(frame.op, "Pass")
        case Act.GIVE_UP:
            return f"Give up {_name(setup, frame.card)}"
        case Act.OPTION:
            healing = f"Heal up to {setup.content.rest_healing}"
            options = ("Discard any cards", "Draw a card", healing, "Discard a damage token")
            return options[Rest(item)]
        case Act.ACCEPT | Act.MODE:
            effect = setup.content.effects[frame.node]
            return _effects_in(setup, effect.otherwise if item else effect.do).capitalize()
        case Act.DECK:
            return f"Draw a level {item + 1} card"
        case Act.HERO:
            return _who(state, setup, item)
        case Act.LANE:
            owner = f" ({_who(state, setup, item)})" if item < HEROES else ""
            return HALF.words(pack)[item].capitalize() + owner
        case Act.SLOT:
            where = PLACE.words(pack)[item]
            if state.holds_card(item):
                return f"{_name(setup, state.queue[item].card)} in {where}"
            return f"The token on {where}" if has(state.tokens, item) else where.capitalize()
        case Act.CARD:
            return f"{_CARD_VERBS.get(frame.op, 'Discard')} {_name(setup, item)}"
    return "Rest"
