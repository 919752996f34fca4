"""What the others did since the viewer's last move, step by step."""

from typing import NamedTuple

from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.runtime.position import Position
from meeplegym.table.live_game import LiveGame
from meeplegym.table.timeline import Moment


class Step(NamedTuple):
    position: Position
    lines: list[str]
    """What led to it."""


def recap(game: LiveGame) -> list[Step]:
    """From the position before that move to the present one.

    That a seat was asked anything may be a secret. So a step ends only where one is heard to do
    something that it was free to decline, which proves that it was asked.
    """
    now, viewer, unseen = game.position, game.viewer, game.unseen
    lines, present = now.log.lines(), Moment.of(now)
    free = [moment for moment in unseen[1:] if _could_decline(moment, now)]
    stops, heard_until = [present], present.lines
    for moment in reversed(free):
        heard = (line.read_by(viewer) for line in lines[moment.lines : heard_until])
        if now.setup.seat_names[moment.seat] in next(filter(None, heard), ""):
            stops.append(moment)
        heard_until = moment.lines
    stops += [moment for moment in unseen[:1] if moment.seat in game.humans]
    steps: list[Step] = []
    start = game.lines_seen
    for moment in reversed(stops):
        position = moment.within(now)
        said = Narrator(position, viewer).log(start)
        if said or not steps:
            steps.append(Step(position, said))
        start = moment.lines
    return steps


def _could_decline(moment: Moment, later: Position) -> bool:
    declines = [m.action for m in Narrator(moment.within(later), moment.seat).moves if m.last]
    return bool(declines) and later.actions[moment.actions] not in declines
