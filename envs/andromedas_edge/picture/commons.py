"""What all players share beside the map: the market, the tracks, events and raiders."""

from meeplegym.envs.andromedas_edge.glossary import power_words
from meeplegym.envs.andromedas_edge.names import RAIDER_SIDE, ROWS, Rank, Track
from meeplegym.envs.andromedas_edge.picture.sight import TRACK_COLOURS, Sight, price, short
from meeplegym.envs.andromedas_edge.rules.event_cards import knows_event
from meeplegym.envs.andromedas_edge.tables import COMMANDS, EVENTS, MODULES, RAIDERS, SPACES, TOKENS
from meeplegym.envs.andromedas_edge.view import event_words, roll_words, values_words
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box, in_a_row
from meeplegym.envs.drawing.pieces import Chip

_LEVEL_FILLS = (palette.PANEL, palette.RAISED, "#39485e", "#4d607c")


def market(canvas: Canvas, box: Box, sight: Sight) -> None:
    content = sight.setup.content
    for row, column in enumerate(box.columns(ROWS, 5)):
        head, column = column.cut_top(12, 2)
        pieces.heading(canvas, head, words(Track(row)))
        modules = sight.state.market[row]
        for slot, cell in enumerate(column.rows(len(modules), 4)):
            module, cost = modules[slot], price(content.prices[row][slot])
            if module == NONE:
                pieces.space(canvas, cell, cost)
                continue
            face = sight.module(module)
            face = face._replace(foot=cost, rules=short(face.rules))
            if content.modules[module].damaged:
                face = face._replace(corner="*", more=f"It arrives damaged. {face.more}")
            pieces.card(canvas, cell, face, sight.picks_module(module))


def tracks(canvas: Canvas, box: Box, sight: Sight) -> None:
    players = list(sight.state.players)[: sight.setup.content.seats]
    for track, strip in zip(Track, box.rows(len(Track), 3), strict=True):
        rows = [row for row in sight.pack[SPACES] if row.track == track]
        with canvas.thing(strip, [f"track:{track.name.lower()}"]):
            label, spaces = strip.cut_left(68, 2)
            pieces.chip(canvas, label, Chip(words(track), TRACK_COLOURS[track]), 11)
            cells = spaces.columns(len(rows), 1.5)
            for space, (row, cell) in enumerate(zip(rows, cells, strict=True)):
                marks = [(s, "") for s, p in enumerate(players) if p.tracks[track] == space]
                marks += [(s, "L") for s, p in enumerate(players) if p.enshrined[track] == space]
                tip = f"{row.vp} VP, level {row.level}\n{in_words(row.effect, sight.pack)}"
                with canvas.thing(cell, tip=tip.strip()):
                    canvas.shape(cell, _LEVEL_FILLS[row.level], radius=3)
                    if not marks:
                        text = f"{row.vp}{'+' * bool(row.effect)}"
                        canvas.text(cell.centre, text, 10.5, palette.MUTED, anchor="middle")
                    points = in_a_row(cell.centre, len(marks), 15, cell.width)
                    for (seat, letter), at in zip(marks, points, strict=True):
                        pieces.seat_token(canvas, at, seat, 7.5, letter)


def raider_tip(sight: Sight, rank: Rank) -> str:
    raider, pack = sight.state.raiders[rank], sight.pack
    row, data = pack[RAIDERS][raider.card], sight.setup.content.raiders[raider.card]
    lines = [f"{row.name} (class {rank.name})", values_words(data.values)]
    lines += [power_words(row)] if row.power else []
    lines += [f"Carries {pack[MODULES][module].name}." for module in raider.modules]
    lines += [f"Carries {counted(raider.hornets, 'Hornet')}."] * bool(raider.hornets)
    lines += [f"Holds {counted(sum(raider.captives), 'leader')}."] * any(raider.captives)
    return "\n".join([*lines, f"Reward: {in_words(row.reward, pack)}"])


def _rolls(sight: Sight) -> list[Chip]:
    chips = []
    for side, roll in enumerate(sight.state.battle.rolls):
        if roll:
            who = "raiders" if side == RAIDER_SIDE else sight.names[side]
            chips.append(Chip(f"{who} rolled {roll_words(roll)}", palette.PURPLE))
    return chips


def news(sight: Sight) -> list[Chip]:
    state, setup, pack, chips = sight.state, sight.setup, sight.pack, _rolls(sight)
    if state.event != NONE:
        tip = f"The latest event\n{event_words(setup, state.event)}"
        chips.append(Chip(f"event: {pack[EVENTS][state.event].name}", palette.TEAL, tip))
    foreseen = [
        f"{depth}. {event_words(setup, state.event_deck[index].card)}"
        for depth, index in enumerate(reversed(range(len(state.event_deck))), start=1)
        if sight.seat == NONE or knows_event(state, sight.seat, index)
    ]
    if foreseen:
        tip = "\n".join(["Events to come, from the top", *foreseen[:4]])
        chips.append(Chip(f"events known {len(foreseen)}", palette.TEAL, tip))
    if state.probe != NONE:
        wheel = list(pack[COMMANDS])
        coming = wheel[state.command + 1 :] + wheel[: state.command + 1]
        tip = "\n".join(f"{row.name}: {in_words(row.effect, pack)}" for row in coming)
        chips.append(Chip(f"next command: {coming[0].name}", tip=f"Unity's command wheel\n{tip}"))
    for rank in Rank:
        if (card := state.raiders[rank].card) != NONE:
            text = f"{rank.name}: {pack[RAIDERS][card].name}"
            chips.append(Chip(text, palette.RED, raider_tip(sight, rank)))
    tokens = [pack[TOKENS][token] for token in state.supremacy_spaces if token != NONE]
    tip = "".join(f"\n{row.name}: {in_words(row.effect, pack)}" for row in tokens)
    return [*chips, Chip(f"supremacy tokens {len(tokens)}", tip=f"On the supremacy track{tip}")]
