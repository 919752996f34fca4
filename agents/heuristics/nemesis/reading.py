"""What a card, an item or a room would do for a character as things stand."""

from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.terms import chain
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.events import COMMON
from meeplegym.envs.nemesis.names import MODES, Taint
from meeplegym.envs.nemesis.rules.gear import belongings
from meeplegym.envs.nemesis.rules.queries import amount_of, branch, discovered, holds
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb


def does(state: State, content: Content, seat: int, script: int, verb: int) -> bool:
    """Whether a script could come to a word. A branch that would not be taken does not count."""
    found = False
    for effect in chain(content.effects, script):
        if effect.verb == Verb.NEEDS and not holds(state, content, seat, effect):
            return False
        found = found or effect.verb == verb or _leads_to(state, content, seat, effect, verb)
    return found


def _leads_to(state: State, content: Content, seat: int, effect: Effect, verb: int) -> bool:
    inner = effect.then
    match effect.verb:
        case Verb.EITHER:
            return any(does(state, content, seat, effect.branch(m), verb) for m in range(MODES))
        case Verb.WHEN:
            inner = branch(state, content, seat, effect)
        case Verb.CHANCE | Verb.SPEND_COUNTERS | Verb.CHARGES | Verb.ONCE_PER_GAME:
            inner = COMMON.branch(state, effect, seat, amount_of(state, content, seat, effect))
    return does(state, content, seat, inner, verb)


def card_does(state: State, content: Content, seat: int, card: int, verb: int) -> bool:
    printed = content.card_verbs[card][verb]
    return printed and does(state, content, seat, content.cards[card].effect, verb)


def item_does(state: State, content: Content, seat: int, item: int, verb: int) -> bool:
    printed = content.item_verbs[item][verb]
    return printed and does(state, content, seat, content.items[item].effect, verb)


def owns_word(state: State, content: Content, seat: int, verb: int) -> bool:
    player = state.players[seat]
    return any(item_does(state, content, seat, c.item, verb) for c in belongings(content, player))


def holds_word(state: State, content: Content, seat: int, verb: int) -> bool:
    """Whether an item, or a card in hand, has a word."""
    for card in state.players[seat].hand:
        if card < Taint.UNSCANNED and card_does(state, content, seat, card, verb):
            return True
    return owns_word(state, content, seat, verb)


def rooms_that(state: State, content: Content, seat: int, verb: int) -> int:
    """The set of rooms whose action has a word."""
    return sum(
        bit(room)
        for room in each(content.verb_rooms[verb])
        if does(state, content, seat, content.rooms[room].effect, verb)
    )


def places_that(state: State, content: Content, seat: int, verb: int) -> int:
    """The explored places whose action has a word."""
    return sum(discovered(state, room) for room in each(rooms_that(state, content, seat, verb)))
