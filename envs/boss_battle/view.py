"""The table as text, as one seat sees it."""

from meeplegym.envs.boss_battle.board import (
    BOSS,
    HEROES,
    LANE_NAMES,
    LANES,
    SLOTS,
    Side,
    half_at,
    place_at,
    side_of,
    team_of,
)
from meeplegym.envs.boss_battle.names import MAX_LEVEL, Type
from meeplegym.envs.boss_battle.rules import queries
from meeplegym.envs.boss_battle.rules.draw import hand_limit
from meeplegym.envs.boss_battle.state import DRAW_DECK, State
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS, TAGS, CardRow
from meeplegym.envs.core.bits import each, has, several
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.slots import slots_of
from meeplegym.envs.core.packs.vocabulary import Keeps
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import capitalised, counted, joined, words
from meeplegym.envs.runtime.setup import Setup

_COLUMN = 34


def banner(row: CardRow, swords: int, hearts: int) -> list[str]:
    icons = [
        ("sword", row.swords, swords, row.double_swords),
        ("heart", row.hearts, hearts, row.double_hearts),
    ]
    return [
        counted(count, icon) + " to all lanes" * double
        for icon, printed, count, double in icons
        if printed and row.type != Type.ACTIVE
    ]


def cost_words(discards: int, bumps: int, health: int) -> str:
    units = [counted(n, unit) for n, unit in ((discards, "discard"), (bumps, "bump")) if n]
    return joined(units + [f"{health} health"] * bool(health))


def card_facts(pack: Pack, row: CardRow) -> list[str]:
    """A card's printed numbers and tags."""
    facts = [f"level {row.level} " * row.in_deck + words(row.type) + " token card" * row.token]
    facts += [f"slot {row.slot}"] * (row.slot != NONE) + [f"speed {row.speed}"] * row.queued
    facts += banner(row, row.swords, row.hearts) + [f"{row.health} health"] * bool(row.health)
    cost = cost_words(row.cost_discard, row.cost_bump, row.cost_health)
    facts += [f"costs {cost}"] * bool(cost)
    facts += [f"{counted(row.uses, 'use')} a round"] * (row.type == Type.SPECIAL)
    return facts + [pack[TAGS][tag].name for tag in row.tags]


def describe_card(pack: Pack, card: int) -> str:
    row = pack[CARDS][card]
    return f"{row.name} ({', '.join(card_facts(pack, row))}). {in_words(row.text, pack)}".strip()


def card_name(setup: Setup, card: int) -> str:
    return setup.pack[CARDS][card].name if card != NONE else ""


def character_name(state: State, setup: Setup, seat: int) -> str:
    return setup.pack[CHARACTERS][state.players[seat].character].name


def lingering(state: State, setup: Setup, seat: int) -> list[str]:
    """What a seat's cards have left behind: counters, uses, timers and turns to skip."""
    skips = state.players[seat].skips
    notes = [f"skips {counted(skips, 'turn')}"] * bool(skips)
    for number, slot in enumerate(slots_of(setup.pack).slots):
        kept = state.flow.kept[number][seat]
        rounds = [str(state.round + later) for later in each(kept)]
        texts = {
            Keeps.COUNTERS: counted(kept, "counter"),
            Keeps.USES: f"used {counted(kept, 'time')}",
            Keeps.TIMER: f"acts in round{'s' * several(kept)} {joined(rounds)}",
        }
        if kept and slot.keeps in texts:
            notes.append(f"{capitalised(slot.name)}: {texts[slot.keeps]}")
    return notes


def seen_on_decks(state: State, setup: Setup, seat: int, viewer: int) -> list[str]:
    """The top cards of a seat's decks that the viewer's side has looked at."""
    player, notes = state.players[seat], []
    for level, deck in enumerate(player.decks):
        seen = player.peeked[level]
        if count := max(seen) if viewer == NONE else seen[side_of(viewer)]:
            names = (card_name(setup, card) for card in list(deck)[::-1][:count])
            notes.append(f"top of {f'level {level} ' * bool(level)}deck: {', '.join(names)}")
    return notes


def _slot_lines(state: State, setup: Setup, place: int) -> tuple[str, str]:
    if not state.holds_card(place):
        return "* damage token *" if has(state.tokens, place) else ".", ""
    queued, content = state.queue[place], setup.content
    row = setup.pack[CARDS][queued.card]
    swords, hearts = queries.swords(state, content, place), queries.hearts(state, content, place)
    facts = [f"speed {queries.speed(state, content, place)}", *banner(row, swords, hearts)]
    if row.health:
        health = queries.card_health(state, content, place)
        facts.append(f"{health - queued.damage}/{health} health")
    kind = "defending" if queued.activated else words(row.type)
    return f"{row.name} [{kind}]", ", ".join(facts)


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
    return [*lines, _row("", [character_name(state, setup, seat) for seat in range(HEROES)])]


def _player(state: State, setup: Setup, seat: int, viewer: int) -> list[str]:
    player, pack = state.players[seat], setup.pack
    facts = [f"{player.health}/{player.max_health} health"]
    if seat == BOSS:
        levels = joined(map(str, sorted(pack[CARDS][card].level for card in player.hand)))
        decks = joined(str(len(player.decks[level])) for level in range(1, MAX_LEVEL + 1))
        facts += [f"power {state.power}", f"hand of levels {levels}" if levels else "no hand"]
        facts.append(f"decks of {decks}")
    else:
        facts += ["weakened"] * player.weakened + ["has acted"] * player.acted
        facts.append(f"hand {len(player.hand)} of {hand_limit(state, setup.content, seat)}")
        facts.append(f"deck {len(player.decks[DRAW_DECK])}")
    role = "boss" if seat == BOSS else f"{LANE_NAMES[seat]} lane"
    lines = [f"{character_name(state, setup, seat)} ({role}): {'; '.join(facts)}"]
    notes = lingering(state, setup, seat) + seen_on_decks(state, setup, seat, viewer)
    lines += [f"  {note}" for note in notes]
    for special in player.specials:
        is_spent = special.uses >= pack[CARDS][special.card].uses
        lines.append(f"  {'used' if is_spent else 'face up'}: {describe_card(pack, special.card)}")
    is_ally = viewer == NONE or has(team_of(viewer), seat)
    piles = {"hand": player.hand, "drawn": player.drafted} if is_ally else {"hand": player.shown}
    for label, pile in (piles | {"playing": player.playing}).items():
        lines += [f"  {label}: {describe_card(pack, card)}" for card in pile]
    if player.discards:
        names = sorted(card_name(setup, card) for card in player.discards)
        lines.append(f"  discards: {', '.join(names)}")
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
