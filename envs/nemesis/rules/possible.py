"""Whether a script may be used: its requirements are met and it would achieve something."""

from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import chain
from meeplegym.envs.nemesis.content import Content, Effect, Part
from meeplegym.envs.nemesis.names import Timing
from meeplegym.envs.nemesis.rules.registry import CHOICES
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb


def choices(state: State, content: Content, seat: int, effect: Effect, remote: int = NONE) -> int:
    if effect.verb in CHOICES:
        return int(CHOICES[effect.verb](state, content, seat, effect, remote))
    return 1


def possible(state: State, content: Content, seat: int, script: int, remote: int = NONE) -> bool:
    """Whether a script's requirements are met and one of its words would achieve something."""
    achieves = False
    for effect in chain(content.effects, script):
        leading_choice = effect.number == script and effect.verb == Verb.EITHER
        if effect.part == Part.REQUIREMENT or leading_choice:
            if not choices(state, content, seat, effect, remote):
                return False
            achieves = achieves or leading_choice
        elif effect.part == Part.BENEFIT and not achieves:
            achieves = choices(state, content, seat, effect, remote) != 0
    return achieves


def timely(timing: int, in_combat: bool) -> bool:
    return timing != (Timing.OUT_OF_COMBAT if in_combat else Timing.IN_COMBAT)
