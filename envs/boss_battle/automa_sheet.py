"""The automa's procedure in words, for a person who runs it at a table (BB-110 to BB-125)."""

from collections.abc import Iterator

from meeplegym.envs.boss_battle.automa_rows import rules_in_force
from meeplegym.envs.boss_battle.automa_words import Topic
from meeplegym.envs.boss_battle.board import BOSS, HEROES, SEAT_NAMES, Side
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.vocabulary import Call, Condition, Script, Word
from meeplegym.envs.core.presentation import AutomaRule, AutomaSection, Procedure
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime.setup import Setup

_TERMS = """\
"You" are the automated player, who obeys all ordinary rules. Any tie that is left goes to board \
order: left lane to right, then slot 0 to 2.
The best card has the highest level, then the largest banner number, then the highest speed, then \
comes first in the card list. The worst is the reverse.
A lane is open, or undefended, if it has no activated field or minion. Its threat is the swords \
that enemy cards in slot 0 have yet to deal to it. An active card's icons never count.
A card is usable if you can pay for it and a slot of its number is empty. A card with hearts and \
no swords must also heal someone. You are stuck if you hold cards and none is usable. Replace a \
card only where a rule says so, and not with one that costs a bump."""
_FINISHING = {
    Side.BOSS: "A slot-0 card finishes a hero who is open and not weakened if its swords, with "
    "their bonuses, plus that lane's threat reach the hero's health.",
    Side.HERO: "A slot-0 card that faces an open lane finishes a boss above 0 health if its "
    "swords, with their bonuses, plus the threat on the boss's open lanes reach that health.",
}
_TOPICS = {
    Topic.SET_UP: ("Set-up", "Apply each of these. Starting health is also the maximum."),
    Topic.DRAWING: (
        "Draw phase",
        "Draw while you may, for the first hand size that applies. Take the highest deck that "
        "leaves 1 unused power for each card still missing from that hand, or else the lowest.",
    ),
    Topic.TURN: (
        "Your turn",
        'Follow the first rule that applies, with the best usable card that fits it. "This lane" '
        "is any where that card could go. If no rule applies, rest.",
    ),
    Topic.RESTING: (
        "Resting",
        "Take the first two different options that apply; failing that, draw, then heal. Remove "
        "the token in the highest slot, a hero's own lane first.",
    ),
    Topic.WINDOWS: (
        "Skills, counters and specials",
        "Whenever you could play one, follow the first rule that applies, with the best card that "
        'you can pay for and whose line under "When to play" holds. Otherwise pass.',
    ),
    Topic.WEAKENING: (
        "When weakened",
        "For each of your queued cards, follow the first rule that you can. Otherwise give it up.",
    ),
}
_LANES = """\
Unless the rule prefers another, a card with swords or a minion goes opposite an open lane{hunt}. \
Hearts go to the hurt player with least health. A field goes to the highest threat, then the least \
health. Any other card goes where your side has fewest slots filled.
Choose the lane, pay, and choose it again. Discard your worst other card. Bump only if that \
discards nothing and leaves the chosen slot empty: an active card first, then a card in slot 1, \
then one in slot 0, the worst first in each group, and last a damage token."""
_HUNT = ", then opposite the unweakened hero with least health"
_CHOICES = """\
Never mulligan. Accept every "may", and take a card's first mode. Resolve tied cards from left to \
right. {own}
Aim harm as swords would go, and healing as hearts would. Harm the enemy's best card, help or \
recover your own best, and give up your own worst. Move your card to where swords would go, and an \
enemy's to where they would go last.
Put a damage token in the highest slot, then where swords would go. Spawn in the lowest slot, then \
in the card's usual lane. Redirect damage to a defended lane, then to the most health less \
threat."""
_OWN_CHOICES = {
    Side.BOSS: "Outside the draw phase, draw from the highest deck.",
    Side.HERO: "Keep the best cards of a draft. The leftmost live hero makes the team's choices; "
    "if there is none, take turns from left to right.",
}


def procedures(setup: Setup) -> list[Procedure]:
    """Those of the automated sides, or both if the options automate nobody."""
    automated = setup.options.automated or SEAT_NAMES
    found = []
    if SEAT_NAMES[BOSS] in automated:
        title = f"The automated boss: {setup.options.difficulty}"
        found.append(Procedure(title, list(_sections(setup, Side.BOSS))))
    if set(automated) & set(SEAT_NAMES[:HEROES]):
        found.append(Procedure("An automated hero", list(_sections(setup, Side.HERO))))
    return found


def _sections(setup: Setup, side: Side) -> Iterator[AutomaSection]:
    cast = _possible_characters(setup, side)
    yield AutomaSection("Terms", f"{_TERMS}\n{_FINISHING[side]}")
    for topic, (heading, note) in _TOPICS.items():
        rules = list(_rules(setup, side, topic, cast))
        is_always_met = topic in (Topic.TURN, Topic.RESTING, Topic.WINDOWS) or topic == (
            Topic.DRAWING if side == Side.BOSS else Topic.WEAKENING
        )
        if rules or is_always_met:
            yield AutomaSection(heading, note, rules)
        if topic == Topic.TURN:
            yield AutomaSection("Lanes and costs", _LANES.format(hunt=_HUNT * (side == Side.BOSS)))
    yield AutomaSection("Other choices", _CHOICES.format(own=_OWN_CHOICES[side]))
    if timings := list(_timings(setup, cast)):
        yield AutomaSection("When to play", "Play any other card as soon as you can.", timings)


def _possible_characters(setup: Setup, side: Side) -> list[int]:
    seats = [BOSS] if side == Side.BOSS else range(HEROES)
    named = [int(setup.content.cast[seat]) for seat in seats]
    everyone = [number for number, row in enumerate(setup.pack[CHARACTERS]) if row.side == side]
    return everyone if NONE in named else named


def _rules(setup: Setup, side: Side, topic: Topic, cast: list[int]) -> Iterator[AutomaRule]:
    for _, row in rules_in_force(setup.pack, setup.options.difficulty, side, topic):
        text = in_words(row.rule, setup.pack)
        if row.character == NONE or cast == [row.character]:
            yield AutomaRule(row.name, text)
        elif row.character in cast:
            follower = setup.pack[CHARACTERS][row.character].name
            yield AutomaRule(f"{row.name} ({follower} only)", text)


def _timings(setup: Setup, cast: list[int]) -> Iterator[AutomaRule]:
    """Each card's `auto_if`, which its printed text leaves out."""
    for row in setup.pack[CARDS]:
        if row.character not in cast or row.queued or row.removed:
            continue
        for ability in row.text.calls:
            condition = ability.word.parameters.get("auto_if")
            if isinstance(condition, Condition) and ability["auto_if"] != condition.default:
                occasion = ability.word.name.replace("_", " ")
                meaning = f"{occasion}: " * (len(row.text.calls) > 1) + "if {auto_if}"
                word = Word(ability.verb, meaning, {"auto_if": condition})
                said = Script([Call(word, {"auto_if": ability["auto_if"]})])
                yield AutomaRule(row.name, in_words(said, setup.pack))
