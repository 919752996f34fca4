"""The game's jargon, explained with this pack's numbers."""

from meeplegym.envs.core.wording import joined
from meeplegym.envs.runtime.setup import Setup


def terms(setup: Setup) -> dict[str, str]:
    settings = setup.pack.settings
    return {
        "free window": "A pause in which some skills and specials can be played: before each turn, "
        "before each card resolves, and as the round ends.",
        "queue": "A side's three lanes, each with slots 0, 1 and 2. Cards move up a slot each "
        "round, if there is room, and resolve from slot 0.",
        "opposite lane": "The enemy half of this lane. Outside the queue, a hero's card counts as "
        "in that hero's lane, and the boss's in the lane that it answers, or else the middle one.",
        "sword": "1 damage to the opposite lane when the card resolves.",
        "heart": "1 healing for the owner of the card's lane when it resolves.",
        "speed": "Cards in slot 0 resolve from speed 6 down to 1. On a tie the boss's go first.",
        "strength": "Adds to a card's swords and hearts, and to a field's health.",
        "bump": "Move a card or damage token one slot back, with whatever is right behind it. A "
        "card that is bumped out of slot 2 is discarded.",
        "advance": "Move a card one slot towards slot 0, if that slot is empty.",
        "defender": "A field or minion that has resolved in slot 0. It takes all damage to its "
        "lane until it is destroyed, and the rest of that hit is lost.",
        "undefended": "With no field or minion that has resolved in slot 0 to take the damage.",
        "piercing": "It reaches the lane's owner, past any defender.",
        "field": "A card that becomes a defender once it resolves, and stays until it is "
        "destroyed. Its ongoing and recurring abilities work only while it defends.",
        "minion": "A card of the boss that resolves every round from slot 0, and then defends its "
        "lane until the countdown.",
        "active card": "It works as soon as it is placed, and is discarded when it resolves.",
        "resolution card": "It acts once, when it resolves from slot 0, and is then discarded.",
        "skill": "A card played from hand when its text allows. It takes no turn.",
        "counter": "A card played from hand in answer to an event. Only a counter can answer "
        "another card played that way.",
        "special": "A face-up card that is used like a skill, again each round.",
        "ultimate": "A face-up card that the boss can use once in the game.",
        "passive": "A face-up card that works by itself, all game.",
        "token card": "It is never in a deck, and enters an empty slot when it is spawned.",
        "damage token": "It blocks its slot and moves up like a card. In each countdown it is "
        "discarded if it is in slot 0, and otherwise costs the lane's owner "
        f"{settings.token_loss} health.",
        "countdown": "The end of a round: the queues move up, damage tokens hurt, both markers "
        "advance, and victory is checked.",
        "marker": "A side's place on the round track. It levels up on spaces "
        f"{joined(map(str, settings.level_spaces))}, and the boss wins once its own "
        f"passes space {settings.rounds}.",
        "weakened": "A hero at 0 health or less, who plays on. Each weakening advances the boss's "
        "marker, and costs a discard or a bump for each of the hero's queued cards. The boss wins "
        "if all three end a round weakened.",
        "weakest hero": "The one with the least health, or the leftmost of those.",
        "power": "The boss draws until the levels of the cards in its hand add up to its power, or "
        f"to {settings.power_cap}.",
    }
