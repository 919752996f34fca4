"""What items are worth to each character, and the deals that follow from it."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.mind import Mind, ammo_of, infection_risk
from meeplegym.agents.heuristics.nemesis.objectives import wanted_things
from meeplegym.agents.heuristics.nemesis.reading import item_does
from meeplegym.envs.core.bits import Bits, each, has
from meeplegym.envs.core.knowledge import face, knows
from meeplegym.envs.core.records import NONE, Record, i8
from meeplegym.envs.core.terms import NO_EFFECT
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import Reaction, Symbol, Thing, Weapon
from meeplegym.envs.nemesis.rules.gear import free_slots, item_count, item_of_entry
from meeplegym.envs.nemesis.rules.possible import refill
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import Player, State
from meeplegym.envs.nemesis.vocabulary import Verb

CREW_CORPSES = ~Bits.below(Thing.CORPSE_0)
_ITEM_WORDS = (
    (Verb.SET_ENGINE, 6.0),
    (Verb.MOVE, 6.0),
    (Verb.BLAST, 3.0),
    (Verb.FIREBOMB, 3.0),
    (Verb.REPEL, 5.0),
    (Verb.STRIKE, 5.0),
    (Verb.DRAW, 2.5),
    (Verb.SEE_ROOM, 2.0),
    (Verb.ATTACH, 4.0),
    (Verb.ANALYSE, 1.0),
)
"""Those whose worth is the same to everyone."""
_LIKELY = 0.15
"""The least chance of a face-down item being the one asked for."""


class Deal(Record):
    given_act: i8
    given: i8
    asked_act: i8
    asked: i8
    gain: float


def has_energy_weapon(content: Content, player: Player) -> bool:
    return any(
        h.capacity > 0 and content.items[h.item].weapon == Weapon.ENERGY for h in player.held
    )


def _remedy_worth(state: State, content: Content, seat: int, item: int) -> float:
    player, worth = state.players[seat], 0.0
    if item_does(state, content, seat, item, Verb.DRESS):
        bleeds = any(content.wounds[wound].traits.amounts[Trait.BLEED] for wound in player.wounds)
        worth += w.DRESSING * (1 + len(player.wounds) + 2 * bleeds)
    if item_does(state, content, seat, item, Verb.HEAL_SERIOUS):
        worth += w.HEALING * (1 + player.serious_wounds)
    if item_does(state, content, seat, item, Verb.HEAL_LIGHT):
        worth += w.SALVE * (1 + player.light_wounds)
    if item_does(state, content, seat, item, Verb.WASH):
        worth += 0.5 + w.WASH * player.slimed
    for verb in (Verb.PURGE, Verb.DISINFECT):
        if item_does(state, content, seat, item, verb):
            worth += w.ANTIDOTE * (1 + 8 * infection_risk(state, content, player))
    return worth


def item_worth(state: State, content: Content, mind: Mind, seat: int, item: int) -> float:
    """To any character, judged by what everyone can see of it."""
    data, player = content.items[item], state.players[seat]
    worth = 1.0 + (data.symbol != Symbol.NONE) + _remedy_worth(state, content, seat, item)
    for verb, points in _ITEM_WORDS:
        worth += points * item_does(state, content, seat, item, int(verb))
    reloads = content.item_verbs[item][Verb.RELOAD] and has_energy_weapon(content, player)
    if reloads and refill(state, content, seat, data.effect) != NO_EFFECT:
        worth += w.CHARGE * (1 + 2 / (1 + ammo_of(player)))
    worth += w.KEY * item_does(state, content, seat, item, Verb.POD_LOCK)
    if item_does(state, content, seat, item, Verb.PUT_OUT_FIRE):
        worth += w.FOAM * (1 + state.burning.bit_count())
    if data.weapon != Weapon.NONE:
        worth += w.WEAPON + mind.boldness * data.ammo / 2
    worth += w.ARMOR * (data.reaction == Reaction.IGNORE_ATTACK)
    return worth + w.SCANNER * (data.reaction == Reaction.REROLL_NOISE)


def gain_worth(state: State, content: Content, mind: Mind, item: int) -> float:
    """An item's worth to one who must find room for it."""
    player = state.players[mind.seat]
    spare_hands = free_slots(content, player) - (mind.fetch != 0)
    if content.items[item].heavy and spare_hands <= 0:
        return 0.0
    hoarded = mind.zeal * w.HOARDING * (item_count(player) < mind.hoard)
    return _copy_worth(state, content, mind, mind.seat, item, False) + hoarded


def _copy_worth(
    state: State, content: Content, mind: Mind, seat: int, item: int, owned: bool
) -> float:
    """A copy is worth less beside the others that the character is known to have."""
    copies = sum(
        knows(mind.seat, entry) and item_of_entry(content, entry) == item
        for entry in state.players[seat].inventory
    )
    return item_worth(state, content, mind, seat, item) / (1 + w.SPARE * max(0, copies - owned))


def possession_worth(state: State, content: Content, mind: Mind, act: int, item: int) -> float:
    if act == Act.OBJECT:
        only = sum(held.thing == item for held in state.players[mind.seat].held) <= 1
        return 30.0 if only and has(wanted_things(mind), item) else 0.5
    return _copy_worth(state, content, mind, mind.seat, item, True) if act == Act.ITEM else 0.0


def _frailness(state: State, content: Content, seat: int) -> float:
    player = state.players[seat]
    return player.serious_wounds + 4 * infection_risk(state, content, player)


def _consider(deal: Deal, gain: float, given_act: int, given: int, asked: int = NONE) -> None:
    if gain > deal.gain:
        deal.gain, deal.given_act, deal.given = gain, given_act, given
        deal.asked_act, deal.asked = Act.DONE if asked == NONE else Act.ITEM, max(0, asked)


def _find_gift(state: State, content: Content, mind: Mind, mate: int, deal: Deal) -> None:
    player = state.players[mind.seat]
    for entry in player.inventory:
        item = item_of_entry(content, entry)
        theirs = _copy_worth(state, content, mind, mate, item, False)
        _consider(
            deal, theirs - _copy_worth(state, content, mind, mind.seat, item, True), Act.ITEM, item
        )
    # What must be carried to the end is safer with the healthier.
    healthier = _frailness(state, content, mind.seat) - _frailness(state, content, mate)
    has_room = len(state.players[mate].held) < content.hand_slots - len(state.players[mate].wounds)
    for thing in each(player.carried & mind.carry if has_room else 0):
        _consider(deal, w.COURIER * healthier, Act.OBJECT, thing)


def _odds_of_owning(state: State, content: Content, mind: Mind, other: int, card: int) -> float:
    printed, odds = content.item_cards[card], 0.0
    for entry in state.players[other].inventory:
        if knows(mind.seat, entry):
            odds += face(entry) == card
        elif content.item_cards[face(entry)].deck == printed.deck:
            deck = state.item_decks[printed.deck]
            odds += printed.copies / (1 + len(deck.cards) + len(deck.discards))
    return min(1.0, odds)


def _find_swap(state: State, content: Content, mind: Mind, rival: int, deal: Deal) -> None:
    """A rival deals only if both gain."""
    for card, printed in enumerate(content.item_cards):
        odds, asked = _odds_of_owning(state, content, mind, rival, card), printed.item
        if odds < _LIKELY or content.items[asked].heavy:
            continue
        gained = _copy_worth(state, content, mind, mind.seat, asked, False)
        price = _copy_worth(state, content, mind, rival, asked, True) + w.BARGAIN
        for entry in state.players[mind.seat].inventory:
            given = item_of_entry(content, entry)
            if _copy_worth(state, content, mind, rival, given, False) > price:
                lost = _copy_worth(state, content, mind, mind.seat, given, True)
                _consider(deal, odds * (gained - lost), Act.ITEM, given, asked)


def find_deal(state: State, content: Content, mind: Mind, partner: int, deal: Deal) -> None:
    """The best offer to make, if any gains. Nobody who has refused one is asked again."""
    if has(state.players[partner].refused, mind.seat):
        return
    if has(mind.team, partner):
        _find_gift(state, content, mind, partner, deal)
    elif state.players[partner].inventory and state.players[mind.seat].inventory:
        _find_swap(state, content, mind, partner, deal)


def deal_worth(state: State, content: Content, mind: Mind, partner: int) -> float:
    deal = Deal()
    find_deal(state, content, mind, partner, deal)
    return deal.gain - w.HAGGLE


def offer_worth(state: State, content: Content, mind: Mind) -> float:
    """What accepting the offer on the table gains."""
    offer, player = state.bargain, state.players[mind.seat]
    gain = -possession_worth(state, content, mind, offer.asked_act, offer.asked)
    if offer.given_act == Act.ITEM:
        gain += gain_worth(state, content, mind, offer.given)
    elif offer.given_act == Act.OBJECT and free_slots(content, player) > 0:
        gain += possession_worth(state, content, mind, Act.OBJECT, offer.given)
    if has(mind.team, offer.proposer) and offer.asked_act == Act.ITEM:
        gain += _copy_worth(state, content, mind, offer.proposer, offer.asked, False)
    elif offer.asked_act == Act.ITEM and item_count(player) <= mind.hoard:
        gain -= mind.zeal * w.HOARDING
    return gain - w.BARGAIN
