"""The table as text, as one seat sees it."""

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
from meeplegym.envs.boss_battle.names import MAX_LEVEL, Type
from meeplegym.envs.boss_battle.rules import queries
from meeplegym.envs.boss_battle.rules.draw import hand_limit
from meeplegym.envs.boss_battle.state import DRAW_DECK, State
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS, CardRow
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words
from meeplegym.envs.runtime.setup import Setup

_COLUMN = 34


def _banner(swords: int, hearts: int, row: CardRow) -> list[str]:
    if row.type == Type.ACTIVE:
        return []
    parts = [f"{swords} {'double ' * row.double_swords}swords"] * bool(row.swords)
    return parts + [f"{hearts} {'double ' * row.double_hearts}hearts"] * bool(row.hearts)


def cost_parts(row: CardRow) -> list[str]:
    units = {"discard": row.cost_discard, "bump": row.cost_bump, "health": row.cost_health}
    return [f"{count} {unit}" for unit, count in units.items() if count]


def card_facts(row: CardRow) -> str:
    """A card's printed numbers."""
    facts = [f"level {row.level} " * row.in_deck + row.type.name.lower()]
    facts += [f"slot {row.slot}"] * (row.slot != NONE) + [f"speed {row.speed}"] * row.queued
    facts += _banner(row.swords, row.hearts, row) + [f"{row.health} health"] * bool(row.health)
    cost = " and ".join(cost_parts(row))
    return ", ".join(facts + [f"costs {cost}"] * bool(cost))


def describe_card(pack: Pack, card: int) -> str:
    row = pack[CARDS][card]
    tags = "".join(f", {pack.rows['tags'][tag].name}" for tag in row.tags)
    return f"{row.name} ({card_facts(row)}{tags}). {in_words(row.text, pack)}".strip()


def card_name(setup: Setup, card: int) -> str:
    return setup.pack[CARDS][card].name if card != NONE else ""


def character_name(state: State, setup: Setup, seat: int) -> str:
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
        levels = " ".join(map(str, sorted(pack[CARDS][card].level for card in player.hand)))
        decks = "/".join(str(len(player.decks[level])) for level in range(1, MAX_LEVEL + 1))
        facts += [f"power {state.power}", f"hand levels [{levels}]", f"decks {decks}"]
    else:
        facts += ["weakened"] * player.weakened + ["has acted"] * player.acted
        facts.append(f"hand {len(player.hand)} of {hand_limit(state, setup.content, seat)}")
        facts.append(f"deck {len(player.decks[DRAW_DECK])}")
    lines = [f"{SEAT_NAMES[seat]}, {character_name(state, setup, seat)}: {', '.join(facts)}"]
    for special in player.specials:
        is_spent = special.uses >= pack[CARDS][special.card].uses
        lines.append(f"  {'used' if is_spent else 'face up'}: {describe_card(pack, special.card)}")
    is_ally = viewer == NONE or has(team_of(viewer), seat)
    piles = {"hand": player.hand, "drawn": player.drafted} if is_ally else {"hand": player.shown}
    for label, pile in (piles | {"playing": player.playing}).items():
        lines += [f"  {label}: {describe_card(pack, card)}" for card in pile]
    if player.discards:
        lines.append(f"  discards: {', '.join(card_name(setup, card) for card in player.discards)}")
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
