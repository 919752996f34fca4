"""What a game hands to the core."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from meeplegym.envs.core.actions import ActionKind
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.events import Events
from meeplegym.envs.core.features import Features, View
from meeplegym.envs.core.metrics import Metrics, Report
from meeplegym.envs.core.options import Options
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Schema
from meeplegym.envs.core.presentation import Presentation
from meeplegym.envs.core.released import Released
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.steps import Steps


def player_names(players: int) -> tuple[str, ...]:
    return tuple(f"player_{seat}" for seat in range(players))


@dataclass(frozen=True)
class Seating:
    """Who sits at the table, in the order of the engine's seat numbers."""

    names: tuple[str, ...]
    automated: tuple[str, ...] = ()
    teams: Mapping[str, tuple[str, ...]] | None = None
    """Named groups of seats that win together. By default each seat plays for itself."""
    alike: bool = True
    """Whether the teams that are not automated have the same role, so that seats can rotate."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules:
    """The compiled half of a game. Each function takes the state and the content first."""

    state: type[StateBase]
    frame: type[Any]
    """A record with at least `op` and `seat`."""
    content: type[ContentBase]
    steps: Steps
    set_up: Callable[[Any, Any], None]
    """Lay out a zeroed state and schedule the first frames."""
    observe: Callable[[Any, Any, int, View], None]
    resample: Callable[[Any, Any, int, Stream], None]
    """Deal afresh, from the stream, all that the given seat cannot know."""
    progress: Callable[[Any, Any, int], float]
    """How well a seat stands, from -1 to 1."""
    measure: Callable[[Any, Any, Report], None]
    check: Callable[[Any, Any], None]
    """Assert the invariants. They also vet the snapshot of a saved game."""
    observe_full: Callable[[Any, Any, int, View], None] | None = None
    """Writes the `full` features: the rest of what a careful player remembers."""
    automa: Callable[[Any, Any], int] | None = None
    """The option that the game's automated player takes."""
    all_progress: Callable[[Any, Any], Iterator[float]] | None = None
    """Yields each seat's `progress`, for a game that can find them sooner together."""
    most_steps: int = 500_000
    """Between two decisions. A game that runs longer is taken to be in an endless loop."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    name: str
    title: str
    summary: str
    revision: int = 1
    """Rises when a rule or a scripted player changes how games go. Results record it."""
    rules: Rules
    max_seats: int
    options: type[Options]
    seating: Callable[[Any], Seating]
    """From the options."""
    schema: Schema
    fill: Callable[[Any, Pack, Any], None]
    """Write a pack and the options into a content record. May raise `InputError`."""
    actions: Sequence[ActionKind]
    features: Features
    events: Events
    metrics: Metrics
    end_reasons: type[IntEnum]
    """Counts from 0."""
    render: Callable[[Any, Any, int], str]
    """`(state, setup, seat)`: the table as text, as a seat sees it. NONE sees every secret."""
    prompt: Callable[[Any, Any], str]
    """What the seat to act is being asked, in one sentence."""
    caption: Callable[[Any, Any, int, int], str] | None = None
    """A legal option, given by kind and item, in a few words for a button."""
    picture: Callable[[Any, Any, int], str] | None = None
    """Like `render`, as SVG."""
    presentation: Presentation = field(default_factory=Presentation)
    heuristic: Callable[..., int] | None = None
    """For a game outside the package. The others have theirs in `agents/heuristics`."""
    automa_seats: tuple[str, ...] | None = None
    """The seats that the automa can play, if not all."""
    released: Released | None = None
    """What `state()` is made of, for a game whose users' networks must outlive its changes."""
    setups: Mapping[str, Mapping[str, Any]] = field(default_factory=lambda: {"default": {}})
    """Named sets of options that between them reach every rule, for conformance and the soak."""
