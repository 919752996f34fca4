"""The table as SVG: the monsters above, a row of slots for each player, and your hand below."""

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.drawing import palette, pieces
from meeplegym.envs.core.drawing.canvas import Canvas
from meeplegym.envs.core.drawing.geometry import Box
from meeplegym.envs.core.drawing.pieces import Chip, Face, words
from meeplegym.envs.core.drawing.rows import rules_of
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.setup import Setup
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.actions import OPPONENT_AXIS, SLOT_AXIS, Act, opponent_item
from meeplegym.envs.endogenesis.rules.effects import owner_of_slots
from meeplegym.envs.endogenesis.rules.endings import shard_score
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, MONSTER_SLOTS, SLOTS, Attack, Op, State
from meeplegym.envs.endogenesis.tables import (
    CLASSES,
    MONSTERS,
    WONDERS,
    ArtifactRow,
    Ending,
    Fate,
    SkillRow,
    Timing,
    chaos_rows,
    knowledge_rows,
)
from meeplegym.envs.endogenesis.view import attack_name, row_text, with_values
from meeplegym.envs.endogenesis.vocabulary import SkillType

_COLOURS = {
    SkillType.COSMIC: palette.BLUE,
    SkillType.ORGANIC: palette.GREEN,
    SkillType.MYTHIC: palette.OCHRE,
    SkillType.PYRO: palette.RED,
    SkillType.ENTROPY: palette.PURPLE,
}
Held = tuple[Face, list[str]]
"""A card, and the actions that pick it."""


def picture(state: State, setup: Setup, seat: int) -> str:
    canvas, seats = Canvas(setup.game.title), setup.content.seats
    head, rest = canvas.box.inset(10).cut_top(26, 6)
    facts = [words(setup.options.mode), f"round {state.round}", words(state.phase)]
    if Attack.SKILL <= state.battle.attack <= Attack.MONSTER:
        facts.append(f"battle: {attack_name(state, setup)}")
    pieces.banner(canvas, head, "Endogenesis", facts)
    chaos, rest = rest.cut_top(150 if seats > 3 else 176, 6)
    _chaos(canvas, chaos, state, setup, seat)
    if seat != NONE:
        hand, rest = rest.cut_bottom(max(172, rest.height - 142 * seats - 20), 6)
        _hand(canvas, hand, state, setup, seat)
    # The viewer sits nearest to their hand.
    order = [(seat + 1 + step) % seats for step in range(seats)]
    for other, box in zip(order, rest.rows(seats, 6, tallest=330), strict=True):
        _player(canvas, box, state, setup, seat, other)
    return canvas.svg()


# Cards


def _knowledge(setup: Setup, card: int, shards: int = 0) -> Face:
    row = knowledge_rows(setup.pack)[card]
    rules, gives = row_text(row, setup.pack), f"gives {row.energy} energy"
    if isinstance(row, ArtifactRow):
        rules = rules_of(row, setup.pack) + " Play it to gain a class." * row.glyph
        return Face(row.name, "glyph" if row.glyph else "artifact", rules, foot=gives)
    costs = [f"Also costs {row.health_cost} health."] * bool(row.health_cost)
    costs += [f"Also costs {row.discard_cost} discard."] * bool(row.discard_cost)
    most = setup.content.ultimate_shards if row.size else setup.content.basic_shards
    levels = (
        f"{name.upper()}: {', '.join(map(str, values[: most + 1]))}"
        for name in "xyz"
        if (values := getattr(row, name))
    )
    by_shards = "; ".join(levels)
    return Face(
        row.name,
        " ".join(map(words, (row.type, row.size, row.timing))),
        " ".join([*["True strike."] * row.true_strike, with_values(rules, row, shards), *costs]),
        _COLOURS[row.type],
        f"cost {row.cost}",
        gives,
        by_shards and f"By shards on its slot, from none: {rules} ({by_shards})",
    )


def _wonder(setup: Setup, wonder: int) -> Face:
    row = setup.pack[WONDERS][wonder]
    kind = "reactive wonder" if row.timing == Timing.REACTION else "wonder"
    fate = {Fate.RETURN: "returns to hand", Fate.ATTACH: "attaches to a skill"}.get(row.fate, "")
    cost = f"cost {row.cost}" if row.cost else ""
    return Face(row.name, kind, row_text(row, setup.pack), palette.TEAL, cost, fate)


def _cards_in_hand(state: State, setup: Setup, seat: int, other: int) -> list[Held]:
    player = hidden.player_seen(state, seat, other)
    sees, rows = hidden.sees_cards(setup.content, seat, other), knowledge_rows(setup.pack)
    is_own = other == _chooser(state, seat)
    cards = [
        (_knowledge(setup, card), _picks(rows[card]) * is_own)
        for card in (player.hand if sees else player.shown)
    ]
    return cards + [
        (_wonder(setup, wonder), [f"wonder:{setup.pack[WONDERS][wonder].id}"])
        for wonder in each(player.wonders if sees else player.shown_wonders)
    ]


def _picks(row: SkillRow | ArtifactRow) -> list[str]:
    return [f"energy:{row.id}", f"card:{row.id}"] + [f"equip:{row.id}"] * isinstance(row, SkillRow)


def _chooser(state: State, seat: int) -> int:
    """The seat whose actions the picture names."""
    return state.flow.seat if seat == NONE else seat


def _on_offer(state: State, setup: Setup, seat: int) -> list[Held]:
    """What a question offers from outside the hand."""
    player, offered = state.players[seat], []
    for act, item in sorted(state.options()) if state.is_asked(seat) else ():
        if act == Act.CARD and item not in player.hand:
            offered.append(
                (_knowledge(setup, item), [f"card:{knowledge_rows(setup.pack)[item].id}"])
            )
        elif act == Act.WONDER and not has(player.wonders, item):
            offered.append((_wonder(setup, item), [f"wonder:{setup.pack[WONDERS][item].id}"]))
        elif act == Act.CLASS:
            row = setup.pack[CLASSES][item]
            face = Face(row.name, "class", row_text(row, setup.pack), palette.ORANGE)
            offered.append((face, [f"class:{row.id}"]))
    return offered


def _hand(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int) -> None:
    held, offered = _cards_in_hand(state, setup, seat, seat), _on_offer(state, setup, seat)
    title = f"{setup.seat_names[seat]}'s hand" + ", then the cards on offer" * bool(offered)
    inside = pieces.panel(canvas, box, title, f"hand limit {setup.content.hand_limit}")
    across = 7 if inside.height > 200 and len(held + offered) <= 14 else 10
    cells = inside.grid(len(held + offered), across, widest=190, tallest=190)
    for (face, actions), cell in zip(held + offered, cells, strict=True):
        pieces.card(canvas, cell, face, actions)


# Monsters


def _statuses(state: State, fighter: int) -> list[Chip]:
    sets = {"dead": ~state.alive, "stunned": state.turn.stunned, "marked": state.turn.marked}
    if Attack.SKILL <= state.battle.attack <= Attack.MONSTER:
        sets["targeted"] = state.battle.targets
    return [Chip(name, palette.RED) for name, fighters in sets.items() if has(fighters, fighter)]


def _chaos(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int) -> None:
    side, monsters = box.cut_right(290, 8)
    for slot, cell in enumerate(monsters.columns(MONSTER_SLOTS, 8)):
        if state.monsters[slot] == NONE:
            pieces.space(canvas, cell, f"monster slot {slot + 1}")
        else:
            _monster(canvas, cell, state, setup, slot)
    decks, distortion = side.cut_bottom(36, 6)
    counts = [
        ("knowledge", len(state.deck)),
        ("discards", len(state.discards)),
        ("wonders", hidden.wonder_deck_seen(state, setup.content, seat)),
        ("chaos", len(state.chaos_deck)),
    ]
    pieces.counters(canvas, decks, counts + [("pot", state.pot)] * bool(state.pot))
    if state.distortion == NONE:
        pieces.space(canvas, distortion, "no distortion")
        return
    row, content = chaos_rows(setup.pack)[state.distortion], setup.content
    ending = Ending(content.distortions[content.chaos[state.distortion].row].ending)
    rules, until = row_text(row, setup.pack), f"until {words(ending)}"
    pieces.card(canvas, distortion, Face(row.name, "distortion", rules, palette.TEAL, foot=until))


def _monster(canvas: Canvas, box: Box, state: State, setup: Setup, slot: int) -> None:
    fighter, row = FIRST_MONSTER + slot, setup.pack[MONSTERS][state.monsters[slot]]
    reward = ["a prism"] * row.legendary + [f"{row.reward_shards} shard(s)"]
    reward += [f"{row.reward_cards} card(s)"] * bool(row.reward_cards)
    face = Face(
        row.name,
        rules=rules_of(row, setup.pack) or "No skills.",
        colour=palette.ORANGE if row.legendary else palette.GREY,
        corner="legendary" * row.legendary,
        foot=f"reward: {', '.join(reward)}",
    )
    with canvas.thing(box, [f"monster:{slot + 1}", f"prism:{slot + 1}"]):
        below, card = box.cut_bottom(pieces.CHIP_HEIGHT + 2, 4)
        pieces.card(canvas, card, face)
        notes = _statuses(state, fighter)
        notes += [Chip("reacted")] * (bool(row.reaction) and has(state.turn.reacted, fighter))
        health, rest = below.cut_left(below.width - min(170, 66 * len(notes)), 4)
        pieces.gauge(canvas, health, "health", state.health[fighter], state.max_health[fighter])
        pieces.chips(canvas, rest.inset(0, 1), notes)


# Players


def _player(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, other: int) -> None:
    inside = pieces.panel(canvas, box, active=state.active == other).inset(0, -2)
    if not has(state.present, other):
        plate = inside.cut_top(20)[0]
        pieces.name_plate(canvas, plate, other, setup.seat_names[other], "out of the game")
        return
    standing, slots = inside.cut_left(290, 10)
    _standing(canvas, standing, state, setup, seat, other)
    if other != seat and (known := _cards_in_hand(state, setup, seat, other)):
        height = slots.height / 2 if slots.height > 170 else pieces.CHIP_HEIGHT + 1
        hand, slots = slots.cut_bottom(height, 5)
        label, hand = hand.cut_left(44)
        canvas.text((label.x, label.centre[1]), "in hand", 11, palette.MUTED)
        for (face, actions), cell in zip(known, hand.columns(len(known), 4, 160), strict=True):
            pieces.card(canvas, cell, face._replace(corner="", more=face.corner), actions)
    for slot, cell in enumerate(slots.columns(SLOTS)):
        _slot(canvas, cell, state, setup, seat, other, slot)


def _standing(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, other: int) -> None:
    player, chooser = hidden.player_seen(state, seat, other), _chooser(state, seat)
    maximum, actions = hidden.max_health_seen(state, seat, other), []
    if chooser not in (other, NONE):
        item = opponent_item(chooser, other, setup.content.seats)
        actions = [f"opponent:{OPPONENT_AXIS.labels(setup.pack)[item]}"]
    with canvas.thing(box, actions):
        head, rest = box.cut_top(20, 4)
        health, plate = head.cut_right(140, 4)
        first = "first" * (other == state.first)
        pieces.name_plate(canvas, plate, other, setup.seat_names[other], first)
        with canvas.thing(health, ["upgrade_health"] * (other == chooser)):
            value = hidden.health_seen(state, seat, other)
            pieces.gauge(canvas, health, "health", value, maximum, palette.GREEN)
        numbers, rest = rest.cut_top(32, 4)
        counts = {
            "prisms": player.prisms,
            "shards": player.shards,
            "energy": state.turn.energy[other],
            "cards": len(player.hand),
            "wonders": player.wonders.bit_count(),
            "score": shard_score(setup.content, player, maximum),
        }
        pieces.counters(canvas, numbers, list(counts.items()))
        notes = _statuses(state, other) + [Chip("misses a turn")] * player.misses_turn
        notes += [Chip("died this round")] * has(state.died, other)
        if player.class_ != NONE:
            row = setup.pack[CLASSES][player.class_]
            face = Face(row.name, "", row_text(row, setup.pack), palette.ORANGE, "class")
            if rest.height > 54 + 22 * bool(notes):
                card, rest = rest.cut_top(min(90, rest.height - 22 * bool(notes)), 4)
                pieces.card(canvas, card, face)
            else:
                notes.append(Chip(face.name, face.colour, face.tip))
        pieces.chips(canvas, rest, notes)


def _slot_actions(state: State, seat: int, other: int) -> tuple[str, ...]:
    chooser = _chooser(state, seat)
    if state.is_asked(chooser) and state.frames.top.op in (Op.EXHAUST, Op.PEEK):
        return ("slot",) * (other == owner_of_slots(state.frames.top))
    return ("use", "upgrade", "slot") * (other == chooser)


def _slot(
    canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, other: int, slot: int
) -> None:
    player, label = hidden.player_seen(state, seat, other), SLOT_AXIS.labels(setup.pack)[slot]
    held, is_exhausted = player.slots[slot], has(hidden.exhausted_seen(state, seat, other), slot)
    with canvas.thing(box, [f"{verb}:{label}" for verb in _slot_actions(state, seat, other)]):
        notes = [Chip(f"{held.shards} shard{'s' * (held.shards != 1)}", palette.OCHRE)]
        notes = notes * bool(held.shards) + [Chip("exhausted", palette.GREY)] * is_exhausted
        is_known = has(hidden.slots_known(setup.content, player, seat, other), slot)
        notes += [Chip("face down")] * (is_known and has(player.face_down, slot))
        if held.wonder != NONE:
            wonder = _wonder(setup, held.wonder)
            notes.append(Chip(wonder.name, wonder.colour, wonder.tip))
        below, card = box.cut_bottom(pieces.CHIP_HEIGHT, 3) if notes else (box, box)
        if is_known:
            face = _knowledge(setup, held.card, held.shards)._replace(foot="")
            pieces.card(canvas, card, face, faded=is_exhausted)
        elif has(player.filled, slot):
            pieces.card_back(canvas, card, "a reaction, face down")
        else:
            pieces.space(canvas, card, words(label))
        pieces.chips(canvas, below, notes)
