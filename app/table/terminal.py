"""The table as text."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.drawing.lettering import printable
from meeplegym.envs.runtime.setup import Setup
from meeplegym.table import scenes
from meeplegym.table.scenes import Scene
from meeplegym.table.seats import usual_agent
from meeplegym.table.shelf import Shelf
from meeplegym.table.sitting import Sitting
from meeplegym.table.timeline import Timeline

_PLAY_HELP = "Type a move's number, or: hint [AGENT], undo, card NAME, log, save [FILE], quit."
_REPLAY_HELP = "Press Enter to go on, or type: back, a step, end, view SEAT, card NAME, log, quit."
_CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H"


def _say(*lines: object) -> None:
    for line in lines:
        print(printable(str(line)))


def _read(prompt: str = "> ") -> tuple[str, str]:
    """A command and its argument. The end of input quits."""
    try:
        command, _, argument = input(prompt).strip().partition(" ")
    except (EOFError, KeyboardInterrupt):
        print()
        return "quit", ""
    return command, argument.strip()


def _show(scene: Scene) -> None:
    _say("", *scene.news, "", scene.position.render(scene.viewer), "")
    _say(f"{scene.asker}: {scene.prompt}" if scene.asked else scene.prompt)
    names = scene.position.setup.action_names
    for number, move in enumerate(scene.moves, start=1):
        taken = scene.taken is not None and move.name == names[scene.taken]
        _say(f"{number:4}  {move.caption}{'  <- chosen' if taken else ''}")


def _cards(setup: Setup, name: str) -> Iterable[str]:
    found = [entry for entry in scenes.glossary(setup) if name.lower() in entry.name.lower()]
    if not name or not found:
        raise InputError(f"no card is called {name!r}: give any part of a name")
    return (f"{entry}\n" for entry in found)


def play(sitting: Sitting, shelf: Shelf) -> None:
    _say(sitting.setup.game.title, *(f"{seat}: {who}" for seat, who in sitting.seats.items()))
    _say(_PLAY_HELP)
    shown, viewer = None, sitting.viewer
    try:
        while True:
            scene = Scene(sitting.position, sitting.viewer, sitting.lines_seen)
            if sitting.rivals and viewer != sitting.viewer and not _hand_over(scene):
                return
            if shown is not sitting.position:
                _show(scene)
            shown, viewer = sitting.position, sitting.viewer
            command, argument = _read()
            if command == "quit":
                return
            try:
                _obey(sitting, shelf, scene, command, argument)
            except InputError as error:
                _say(f"Error: {error}")
    finally:
        if kept := shelf.put_away(sitting):
            _say(f"The unfinished game was saved as {kept}.")


def _hand_over(scene: Scene) -> bool:
    if sys.stdout.isatty():
        print(_CLEAR_SCREEN, end="")
    name = printable(scene.position.setup.seat_names[scene.viewer])
    return _read(f"Pass the screen to {name}, then press Enter. ")[0] != "quit"


def _obey(sitting: Sitting, shelf: Shelf, scene: Scene, command: str, argument: str) -> None:
    numbered = {str(number): move.name for number, move in enumerate(scene.moves, start=1)}
    match command:
        case "hint" if not sitting.over:
            agent = argument or usual_agent(sitting.setup, scene.asker)
            move = scenes.move(sitting.position, sitting.hint(agent))
            _say(f"{agent} suggests {scene.moves.index(move) + 1}: {move.caption}")
        case "undo":
            sitting.undo()
        case "card":
            _say(*_cards(sitting.setup, argument))
        case "log":
            _say(*scene.log)
        case "save":
            # Path.expanduser raises on a name such as ~draft.json.
            path = Path(os.path.expanduser(argument)) if argument else None
            _say(f"Saved as {shelf.save(sitting, path)}.")
        case "" | "help":
            _say(_PLAY_HELP)
        case _ if command in numbered or command in sitting.setup.action_names:
            sitting.move(numbered.get(command, command))
        case _:
            raise InputError(f"{command!r} is not a move now. {_PLAY_HELP}")


def replay(timeline: Timeline, view: str) -> None:
    step, scene = 0, Scene.replayed(timeline, 0, view)
    _say(*filter(None, (scenes.warning(timeline), _REPLAY_HELP)))
    _show(scene)
    while True:
        command, argument = _read(f"step {step} of {timeline.last}> ")
        jumps = {"": min(step + 1, timeline.last), "back": max(step - 1, 0), "end": timeline.last}
        try:
            match command:
                case "quit":
                    return
                case "card":
                    _say(*_cards(timeline.saved.setup, argument))
                    continue
                case "log":
                    _say(*scene.log)
                    continue
                case "view":
                    scene, view = Scene.replayed(timeline, step, argument), argument
                case _ if command in jumps or (command.isdecimal() and len(command) < 20):
                    wanted = jumps[command] if command in jumps else int(command)
                    scene, step = Scene.replayed(timeline, wanted, view), wanted
                case _:
                    raise InputError(f"{command!r} is not a command. {_REPLAY_HELP}")
            _show(scene)
        except InputError as error:
            _say(f"Error: {error}")
