"""Crafted items and quest items."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.knowledge import face, face_down
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect, ItemCard
from meeplegym.envs.nemesis.names import Deck, Symbol
from meeplegym.envs.nemesis.rules.gear import (
    belongings,
    discard_entry,
    discard_item,
    gain_item,
    owns,
    refresh_traits,
)
from meeplegym.envs.nemesis.rules.possible import possible
from meeplegym.envs.nemesis.rules.registry import Pick, can, run_script, steps, word
from meeplegym.envs.nemesis.state import Frame, Op, Player, State
from meeplegym.envs.nemesis.tables import ITEMS
from meeplegym.envs.nemesis.vocabulary import Verb


class Ingredient(Frame, stored_in="a b"):
    op: Op = Op.INGREDIENT
    recipe: int
    second: bool = False
    """Which of the recipe's two symbols is wanted."""


class QuestPrice(Frame, stored_in="a"):
    op: Op = Op.QUEST_PRICE
    quest: int


def supplies(content: Content, seat: int, card: ItemCard, symbol: int, improvise: bool) -> bool:
    makeshift = improvise and symbol == Symbol.TOOL and card.deck == Deck.YELLOW
    matches = makeshift or content.items[card.item].symbol == symbol
    return matches and content.allows(ITEMS, card.item, seat)


def _suppliers(content: Content, seat: int, player: Player, symbol: int, improvise: bool) -> int:
    """The set of a player's belongings, by their order, that supply a symbol."""
    return sum(
        supplies(content, seat, card, symbol, improvise) << index
        for index, card in enumerate(belongings(content, player))
    )


def craftable(state: State, content: Content, seat: int, improvise: bool = False) -> int:
    player, symbols, recipes = state.players[seat], bit(Symbol.TOOL) if improvise else 0, 0
    for card in belongings(content, player):
        symbols |= bit(content.items[card.item].symbol)
    if symbols <= bit(Symbol.NONE):
        return 0
    for number, recipe in enumerate(content.recipes):
        likely = has(symbols, recipe.symbols[0]) and has(symbols, recipe.symbols[1])
        if likely and state.craftable[number] and content.allows(ITEMS, recipe.item, seat):
            first = _suppliers(content, seat, player, recipe.symbols[0], improvise)
            second = _suppliers(content, seat, player, recipe.symbols[1], improvise)
            if first and second and (first | second).bit_count() >= 2:
                recipes |= bit(number)
    return recipes


@can(Verb.CRAFT, pick=Pick.RECIPE)
def recipes_on_hand(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return craftable(state, content, seat, effect.improvise)


@word(Verb.CRAFT)
def craft(state: State, content: Content, seat: int, effect: Effect, item: int) -> None:
    for recipe in each(craftable(state, content, seat, effect.improvise)):
        if content.recipes[recipe].item == item:
            state.then(Ingredient(seat=seat, node=effect.number, recipe=recipe))


@steps.offers(Op.INGREDIENT)
def offer_ingredients(state: State, content: Content, frame: Ingredient) -> None:
    player, symbols = state.players[frame.seat], content.recipes[frame.recipe].symbols
    improvise = content.effects[frame.node].improvise
    for_later = _suppliers(content, frame.seat, player, symbols[1], improvise)
    for index, card in enumerate(belongings(content, player)):
        spare = frame.second or for_later & ~bit(index) != 0
        if spare and supplies(content, frame.seat, card, symbols[frame.second], improvise):
            state.offer(Act.ITEM, card.item)


def _spend(state: State, content: Content, frame: Ingredient, item: int) -> None:
    """Discard the copy that supplies the symbol, sparing a yellow one if another does."""
    inventory, recipe = state.players[frame.seat].inventory, content.recipes[frame.recipe]
    improvise, best = content.effects[frame.node].improvise, NONE
    for entry in inventory:
        card = content.item_cards[face(entry)]
        usable = card.item == item and supplies(
            content, frame.seat, card, recipe.symbols[frame.second], improvise
        )
        if usable and (best == NONE or card.deck != Deck.YELLOW):
            best = entry
    if best == NONE:
        discard_item(state, content, frame.seat, item)
        return
    inventory.remove(best)
    state.emit(events.LOSES, frame.seat, item, content.item_cards[face(best)].deck)
    discard_entry(state, content, best | EVERYONE)
    refresh_traits(state, content, frame.seat)


@steps.takes(Op.INGREDIENT)
def use_ingredient(state: State, content: Content, frame: Ingredient, act: int, item: int) -> None:
    _spend(state, content, frame, item)
    state.note_used(ITEMS, item, frame.seat)
    if not frame.second:
        state.carry_on(Op.INGREDIENT, frame).second = True
    else:
        state.craftable[frame.recipe] -= 1
        gain_item(
            state, content, frame.seat, face_down(content.recipes[frame.recipe].card, EVERYONE)
        )


def ready_quests(state: State, content: Content, seat: int) -> int:
    player, ready = state.players[seat], 0
    for index, item in enumerate(player.quests):
        data = content.items[item]
        if data.task_room != NONE:
            done = state.place_of[data.task_room] == player.place
        else:
            done = any(card.item in data.task_items for card in belongings(content, player))
        useful = done and (not data.instant or possible(state, content, seat, data.effect))
        if useful and content.allows(ITEMS, item, seat):
            ready |= bit(index)
    return ready


@can(Verb.ACTIVATE, pick=Pick.QUEST)
def quests_done(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return ready_quests(state, content, seat)


@word(Verb.ACTIVATE)
def activate(state: State, content: Content, seat: int, effect: Effect, item: int) -> None:
    if content.items[item].task_room == NONE:
        state.then(QuestPrice(seat=seat, quest=item))
    else:
        _unlock(state, content, seat, item)


@steps.offers(Op.QUEST_PRICE)
def offer_prices(state: State, content: Content, frame: QuestPrice) -> None:
    for item in content.items[frame.quest].task_items:
        if owns(content, state.players[frame.seat], item):
            state.offer(Act.ITEM, item)


@steps.takes(Op.QUEST_PRICE)
def pay_price(state: State, content: Content, frame: QuestPrice, act: int, item: int) -> None:
    discard_item(state, content, frame.seat, item, True)
    _unlock(state, content, frame.seat, frame.quest)


def _unlock(state: State, content: Content, seat: int, item: int) -> None:
    state.players[seat].quests.remove(item)
    if content.items[item].instant:
        state.emit(events.USES, seat, item)
        state.note_used(ITEMS, item, seat)
        run_script(state, seat, content.items[item].effect)
    else:
        gain_item(state, content, seat, face_down(content.items[item].personal_card, EVERYONE))
