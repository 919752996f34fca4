"""The table as text."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.drawing.lettering import printable
from meeplegym.envs.narration.glossary import glossary
from meeplegym.table import hints, work
from meeplegym.table.autosave import Autosave
from meeplegym.table.replay import SPOILER, Replay
from meeplegym.table.review import review
from meeplegym.table.saved_games import SavedGames
from meeplegym.table.seat_view import SeatView
from meeplegym.table.seats import rivals
from meeplegym.table.work import Progress

T = TypeVar("T")
_PLAY_HELP = "Type a move's number, or: hint [AGENT], undo, card NAME, log, save [FILE], quit."
_REPLAY_HELP = (
    "Press Enter to go on, or type: back, a step, end, view SEAT, chances, card NAME, log, quit."
)
_CLEAR_SCREEN, _CLEAR_LINE = "\x1b[2J\x1b[3J\x1b[H", "\r\x1b[K"
_HASTY_SECONDS = 0.7
"""An Enter that follows the last this soon is a slip, or a key held down."""
_STATUS_WIDTH = 56
_BARS = "▁▂▃▄▅▆▇█"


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


def wait_for(job: Callable[[Progress], T]) -> T:
    """With a line of progress, until the job ends or Ctrl-C cancels it."""
    progress = Progress()

    def tell(text: str) -> None:
        if sys.stderr.isatty():
            print(_CLEAR_LINE + printable(text), end="", file=sys.stderr, flush=True)

    def meanwhile() -> None:
        share = "" if progress.share is None else f" {progress.share:.0%}"
        tell(f"{progress.text[:_STATUS_WIDTH]}{share} (Ctrl-C cancels)")

    try:
        return work.run(job, progress, meanwhile)
    except KeyboardInterrupt:
        raise work.Cancelled from None
    finally:
        tell("")


def _curtain(text: str) -> bool:
    """Whether the screen's next reader has lifted it."""
    if sys.stdout.isatty():
        print(_CLEAR_SCREEN, end="")
    while True:
        asked = time.monotonic()
        if _read(printable(text))[0] == "quit":
            return False
        if not sys.stdin.isatty() or time.monotonic() - asked > _HASTY_SECONDS:
            return True


def _show(shown: SeatView) -> None:
    _say("", *shown.news, "", shown.table, "")
    if shown.ending:
        _say(*shown.ending.lines())
        return
    _say(f"{shown.chooser}: {shown.question}" if shown.asked else shown.question)
    for group, moves in groupby(enumerate(shown.moves, start=1), lambda pair: pair[1].group):
        if group:
            _say(f"  {group}")
        for number, move in moves:
            _say(f"{number:4}  {move}{'  <- chosen' * (move.action == shown.taken)}")
    _say(*(f"{term.name}: {term.rules}" for term in shown.terms))


def _cards(shown: SeatView, name: str) -> Iterable[str]:
    found = glossary(shown.position.setup).named(name)
    if not name or not found:
        raise InputError(f"no card is called {name!r}: give any part of a name")
    return (f"{entry}\n" for entry in found)


def play(kept: Autosave, folder: SavedGames) -> None:
    _say(kept.game.setup.game.title, *SeatView.live(kept.game).players(kept.game.seats))
    _say(_PLAY_HELP)
    before = None
    try:
        while True:
            game = kept.game
            if game is not before:
                shown = SeatView.live(game)
                changes_hands = not before or before.viewer != game.viewer
                hand_over = f"Pass the screen to {shown.chooser}, then press Enter. "
                if game.rivals and changes_hands and not game.over and not _curtain(hand_over):
                    return
                _show(shown)
                _say(*filter(None, [kept.problem]))
            before = game
            command, argument = _read()
            if command == "quit":
                return
            try:
                _obey(kept, folder, shown, command, argument)
            except work.Cancelled as error:
                _say(error)
            except InputError as error:
                _say(f"Error: {error}")
    finally:
        with contextlib.suppress(OSError):  # the terminal may be gone
            _say(kept.problem or f"The game is saved as {kept.path}.")


def _obey(kept: Autosave, folder: SavedGames, shown: SeatView, command: str, argument: str) -> None:
    game = kept.game
    numbered = {str(number): move.name for number, move in enumerate(shown.moves, start=1)}
    match command:
        case "hint" if not game.over:
            _hint(shown, argument)
        case "undo":
            kept.keep(game.undone())
        case "card":
            _say(*_cards(shown, argument))
        case "log":
            _say(*shown.log())
        case "save":
            # Path.expanduser raises on a name such as ~draft.json.
            path = Path(os.path.expanduser(argument)) if argument else None
            _say(f"Saved a copy as {folder.save_copy(game, path)}.")
        case "" | "help":
            _say(_PLAY_HELP)
        case _ if command in numbered or command in game.setup.action_names:
            kept.keep(wait_for(lambda told: game.after(numbered.get(command, command), told)))
        case _:
            raise InputError(f"{command!r} is not a move now. {_PLAY_HELP}")


def _hint(shown: SeatView, agent: str) -> None:
    found = wait_for(lambda told: hints.hint(shown.position, agent, told))
    moves = {move.action: f"{n}: {move.caption}" for n, move in enumerate(shown.moves, start=1)}
    first, *others = (f"{moves[move.action]} (wins {move.chance:.0%})" for move in found.moves)
    _say(f"{agent or 'The hint'} suggests {first}", *(f"Or {move}" for move in others), found.note)


def replay(opened: Replay) -> None:
    last = opened.timeline.last
    is_secret = opened.spoils and rivals(opened.timeline.saved.setup, opened.seats)
    if is_secret and not _curtain(f"{SPOILER} Press Enter to see them, or type quit. "):
        return
    _say(*filter(None, (opened.warning, _REPLAY_HELP)))
    _show(opened.shown)
    while True:
        command, argument = _read(f"step {opened.step} of {last}> ")
        jumps = {"": min(opened.step + 1, last), "back": max(opened.step - 1, 0), "end": last}
        before = opened.shown
        try:
            match command:
                case "quit":
                    return
                case "card":
                    _say(*_cards(before, argument))
                case "log":
                    _say(*before.log())
                case "chances":
                    _chances(opened)
                case "view":
                    seats = zip(opened.names, before.position.setup.seat_names, strict=True)
                    opened.seek(opened.step, dict(seats).get(argument, argument))
                case _ if command in jumps or (command.isdecimal() and len(command) < 20):
                    opened.seek(jumps[command] if command in jumps else int(command), opened.view)
                case _:
                    raise InputError(f"{command!r} is not a command. {_REPLAY_HELP}")
        except InputError as error:
            _say(f"Error: {error}")
        if opened.shown is not before:
            _show(opened.shown)


def _chances(opened: Replay) -> None:
    found = wait_for(lambda told: review(opened.timeline, opened.subject, told))
    graph = "".join(_BARS[round(chance * (len(_BARS) - 1))] for _, chance in found.points)
    _say(f"{opened.names[opened.subject]}'s chance to win, decision by decision:", graph)
    _say(*list(map(str, found.mistakes)) or ["No move was found that clearly cost anything."])
