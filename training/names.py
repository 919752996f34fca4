"""What the rows of a network's tensors stand for, so that they can be carried to other spaces."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel, ConfigDict

from meeplegym.agents.network.focus import Cue
from meeplegym.agents.network.reading import patterns_of
from meeplegym.envs.core.packs.traits import FINGERPRINTS
from meeplegym.envs.core.recollection import HEARD
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.cues import find_cues
from meeplegym.training.recipe import Recipe


class Names(BaseModel):
    model_config = ConfigDict(frozen=True)

    features: tuple[str, ...]
    actions: tuple[str, ...]
    cues: tuple[Cue, ...] = ()
    traits: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    feature_patterns: tuple[str, ...] = ()
    action_patterns: tuple[str, ...] = ()


def observed(setup: Setup, recipe: Recipe) -> Setup:
    return setup.full if recipe.observation == "full" or recipe.hears else setup.default


def _by_size(patterns: Sequence[str]) -> tuple[str, ...]:
    """Patterns with equally many cards stand together, and are folded in one product."""
    return tuple(pattern for pattern, _ in Counter(filter(None, patterns)).most_common())


def _used(names: Sequence[str], values: np.ndarray, known: Sequence[str]) -> tuple[str, ...]:
    """A trait that no card has could not be learned, and a fingerprint is as good as an id."""
    used = {names[column] for column in np.flatnonzero(values.any(axis=0)).tolist()} | set(known)
    return tuple(name for name in names if name in used and name not in FINGERPRINTS)


def names_for(setup: Setup, recipe: Recipe, earlier: Names | None = None) -> Names:
    """A network that goes on from an `earlier` one keeps its cues and traits."""
    seen, earlier = observed(setup, recipe), earlier or Names(features=(), actions=())
    features = seen.feature_names
    if not recipe.hears:
        features = tuple(name for name in features if name.partition(":")[0] != HEARD.name)
    # A field that an earlier network did not see brings its cues along.
    known = {name.partition(":")[0] for name in earlier.features if earlier.cues}
    found = (cue for cue in find_cues(seen, recipe.hears) if cue[1].partition(":")[0] not in known)
    cues = tuple(dict.fromkeys((*earlier.cues, *found))) if recipe.focus else ()
    names, cards = Names(features=features, actions=seen.action_names, cues=cues), seen.cards
    if not recipe.reader:
        return names
    packs = [
        cards,
        *([setup.variant(content=recipe.second_pack).cards] if recipe.second_pack else []),
    ]
    traits = np.vstack([pack.traits for pack in packs])
    settings = np.vstack([pack.setting_traits for pack in packs])
    read = {
        "traits": _used(cards.trait_names, traits, earlier.traits),
        "settings": _used(cards.setting_trait_names, settings, earlier.settings),
        "feature_patterns": _by_size(patterns_of(seen.feature_names, cards.of_features, cards)),
        "action_patterns": _by_size(patterns_of(seen.action_names, cards.of_actions, cards)),
    }
    reads = read["traits"] and (read["feature_patterns"] or read["action_patterns"])
    return names.model_copy(update=read) if reads else names
