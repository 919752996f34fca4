"""The time track, engines, course, pods, bag and weaknesses."""

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.knowledge import face, knowers
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.pieces import Chip
from meeplegym.envs.narration.rows import rules_of
from meeplegym.envs.nemesis.actions import LETTER, WORLD
from meeplegym.envs.nemesis.names import ENGINES, Belief, Hatch, Kind, Role, Specimen
from meeplegym.envs.nemesis.picture.sight import Sight
from meeplegym.envs.nemesis.rules.systems import engine_status
from meeplegym.envs.nemesis.tables import EVENTS, WEAKNESSES

_BELIEFS = {Belief.WORKING: palette.GREEN, Belief.DAMAGED: palette.RED}


def time_track(canvas: Canvas, box: Box, sight: Sight) -> None:
    content, time = sight.setup.content, sight.state.time
    label, spaces = box.cut_left(36)
    canvas.text((label.x, label.centre[1]), "TIME", 11, palette.MUTED, True)
    tip = f"Time track\nThe hibernation chambers open on {content.hibernation_time}."
    with canvas.thing(box, tip=tip):
        for space, cell in zip(
            range(content.time, 0, -1), spaces.columns(content.time, 2), strict=True
        ):
            can_sleep, is_now = space <= content.hibernation_time, space == time
            fill = palette.LIGHT if is_now else palette.BLUE if can_sleep else palette.RAISED
            canvas.shape(cell.inset(0, 3 * (not is_now)), fill, radius=9 if can_sleep else 2)
            ink = palette.INK if is_now else palette.LIGHT
            canvas.text(cell.centre, space, 14 if is_now else 11, ink, is_now, "middle")


def draw(canvas: Canvas, box: Box, sight: Sight) -> None:
    first, second = box.rows(2, 4)
    pieces.chips(canvas, first, [*_engines(sight), *_course(sight), *_pods(sight)])
    pieces.chips(canvas, second, [*_dangers(sight), *_weaknesses(sight)])


def _engines(sight: Sight) -> list[Chip]:
    state, chips = sight.state, []
    for engine in range(ENGINES):
        belief, is_stale = Belief(engine_status(state, engine)), False
        if sight.seat != NONE:
            player = state.players[sight.seat]
            belief, is_stale = player.engine_beliefs[engine], has(player.stale_engines, engine)
        text = f"engine {engine + 1} {'was ' * is_stale}{words(belief)}"
        tip = f"{text}\nSomeone has handled it since you looked." * is_stale
        chips.append(
            Chip(text, _BELIEFS.get(belief, palette.RAISED), tip, [f"engine:{engine + 1}"])
        )
    return chips


def _course(sight: Sight) -> list[Chip]:
    state, chips = sight.state, []
    for index, letter in enumerate(LETTER.words(sight.pack)):
        text, is_set = letter, index == state.destination
        if sight.knows(state.coordinates_knowers):
            world = sight.setup.content.coordinates[state.coordinates].worlds[index]
            text += f" {WORLD.words(sight.pack)[world]}"
        colour = palette.BLUE if is_set else palette.RAISED
        actions = [f"letter:{LETTER.labels(sight.pack)[index]}"]
        chips.append(Chip(f"{'course: ' * is_set}{text}", colour, actions=actions))
    return chips


def _pods(sight: Sight) -> list[Chip]:
    chips = []
    for number, pod in enumerate(sight.state.pods, start=1):
        if pod.hatch != Hatch.ABSENT:
            section = "B" if pod.section == Role.SECTION_B else "A"
            text = f"pod {number} in {section} {words(pod.hatch)}"
            text += "".join(f", {sight.names[other]}" for other in each(pod.crew))
            colour = palette.TEAL if pod.hatch == Hatch.UNLOCKED else palette.RAISED
            chips.append(Chip(text, colour, actions=[f"pod:{number}"]))
    return chips


def _dangers(sight: Sight) -> list[Chip]:
    state, content = sight.state, sight.setup.content
    counts = ((kind, (state.bag & content.tokens_of[kind]).bit_count()) for kind in Kind)
    chips = [
        Chip(f"fires {state.burning.bit_count()}/{content.fire_markers}"),
        Chip(f"malfunctions {state.broken.bit_count()}/{content.malfunction_markers}"),
        Chip(f"bag: {', '.join(f'{count} {words(kind)}' for kind, count in counts if count)}"),
        *[Chip("the Queen is dead")] * state.queen_dead,
    ]
    if state.self_destruct:
        final = ", unstoppable" * (state.self_destruct <= content.no_return)
        chips.insert(0, Chip(f"SELF-DESTRUCT in {state.self_destruct}{final}", palette.RED))
    if state.events and sight.knows(knowers(state.events.top)):
        row = sight.pack[EVENTS][face(state.events.top)]
        chips.append(
            Chip(f"next event: {row.name}", tip=f"{row.name}\n{rules_of(row, sight.pack)}")
        )
    return chips


def _weaknesses(sight: Sight) -> list[Chip]:
    chips = []
    for slot in Specimen:
        chip = Chip(f"{words(slot)} weakness: ?", actions=[f"specimen:{words(slot)}"])
        is_revealed, weakness = has(sight.state.revealed, slot), sight.state.weaknesses[slot]
        if (is_revealed or sight.seat == NONE) and weakness != NONE:
            row = sight.pack[WEAKNESSES][weakness]
            chip = chip._replace(
                text=f"{words(slot)}: {row.name}{' (hidden)' * (not is_revealed)}",
                colour=palette.GREEN if is_revealed else palette.RAISED,
                tip=f"{row.name}\n{rules_of(row, sight.pack)}",
            )
        chips.append(chip)
    return chips
