"""Whether a script may be used: its requirements are met and it would achieve something."""

from enum import IntEnum, auto

from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT, chain
from meeplegym.envs.nemesis.content import Content, Effect, Part
from meeplegym.envs.nemesis.names import MODES, Timing
from meeplegym.envs.nemesis.rules.queries import branch
from meeplegym.envs.nemesis.rules.registry import CHOICES
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb


class _Prospect(IntEnum):
    NOTHING = 0
    ACHIEVES = auto()
    BARRED = auto()


def choices(state: State, content: Content, seat: int, effect: Effect, remote: int = NONE) -> int:
    if effect.verb in CHOICES:
        return int(CHOICES[effect.verb](state, content, seat, effect, remote))
    return 1


def possible(state: State, content: Content, seat: int, script: int, remote: int = NONE) -> bool:
    """Whether a script's requirements are met and one of its words would achieve something."""
    return _prospect(state, content, seat, script, remote, True) == _Prospect.ACHIEVES


def _prospect(
    state: State, content: Content, seat: int, script: int, remote: int, leading: bool
) -> int:
    """The words of the branch that a `when` would take count as if they stood in its place."""
    prospect: int = _Prospect.NOTHING
    for effect in chain(content.effects, script):
        if effect.verb == Verb.WHEN:
            taken = branch(state, content, seat, effect)
            prospect = max(prospect, _prospect(state, content, seat, taken, remote, leading))
            leading = leading and taken == NO_EFFECT
            continue
        leading_choice = leading and effect.verb == Verb.EITHER
        if effect.part == Part.REQUIREMENT or leading_choice:
            if not choices(state, content, seat, effect, remote):
                return _Prospect.BARRED
            prospect = max(prospect, _Prospect.ACHIEVES) if leading_choice else prospect
        elif effect.part == Part.BENEFIT and prospect == _Prospect.NOTHING:
            achieves = choices(state, content, seat, effect, remote) != 0
            prospect = _Prospect.ACHIEVES if achieves else prospect
        leading = False
    return prospect


def refill(state: State, content: Content, seat: int, script: int) -> int:
    """The word that reloads any energy weapon, if that is all that one way of a script does."""
    found, words = NO_EFFECT, 0
    for effect in chain(content.effects, script):
        if effect.verb == Verb.WHEN:
            taken = branch(state, content, seat, effect)
            found = max(found, refill(state, content, seat, taken))
            words += taken != NO_EFFECT
            continue
        words += 1
        if effect.verb == Verb.RELOAD and effect.weapon == NONE:
            found = effect.number
        for mode in range(MODES if effect.verb == Verb.EITHER else 0):
            found = max(found, refill(state, content, seat, effect.branch(mode)))
    return found if words == 1 else NO_EFFECT


def timely(timing: int, in_combat: bool) -> bool:
    return timing != (Timing.OUT_OF_COMBAT if in_combat else Timing.IN_COMBAT)
