"""Finds the features that describe what an action names, from the labels that they share."""

from collections.abc import Iterator
from itertools import product

from meeplegym.agents.network.focus import LABEL, Cue
from meeplegym.envs.core.axes import Labelled
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.recollection import HEARD
from meeplegym.envs.runtime.setup import Setup

_LEAST_SHARE = 0.25
"""A pattern that fits fewer of an action's labels is a coincidence of names."""


def _forms(picked: Labelled, shown: Labelled, pack: Pack) -> Iterator[str]:
    """The ways in which a feature's axis spells an action's labels: as is, or with a word added."""
    labels, cells = picked.labels(pack), set(shown.labels(pack))
    if all(map(str.isdecimal, labels)):
        # Any axis may have a 1 and a 2, so its name or its cells must say what they count.
        forms = [LABEL] * (shown.name == picked.name)
        forms += (f"{word}_{LABEL}" for word in picked.name.split())
    else:
        endings = sorted({cell.rpartition("_")[2] for cell in cells})
        forms = [LABEL, *(f"{LABEL}_{ending}" for ending in endings)]
    for form in forms:
        fits = sum(form.replace(LABEL, label) in cells for label in labels)
        if fits >= max(2, _LEAST_SHARE * len(labels)):
            yield form


def find_cues(setup: Setup, hears: bool = False) -> tuple[Cue, ...]:
    """`lane:left` finds `threat:left` and `queue:left_0:speed`."""
    cues: list[Cue] = []
    fields = [field for field in setup.fields if hears or field is not HEARD]
    for kind, feature in product(setup.game.actions, fields):
        for place, shown in enumerate(feature.axes):
            for form in _forms(kind.axis, shown, setup.pack) if kind.axis else ():
                cells = [axis.labels(setup.pack) for axis in feature.axes]
                cells[place] = (form,)
                name = kind.act.name.lower()
                cues += ((name, ":".join((feature.name, *cell))) for cell in product(*cells))
    return tuple(cues)
