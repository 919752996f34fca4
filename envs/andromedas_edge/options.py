"""The game's options, and the combinations that its rules forbid."""

from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from meeplegym.envs.andromedas_edge.names import MAX_PLAYERS, Difficulty, EventDeck, Expansion
from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.game import Seating, player_names
from meeplegym.envs.core.options import Options

UNITY_SEAT = "unity"
_PARTS = {part.name.lower(): part for part in Expansion if part != Expansion.BASE}
GENESIS_MODULES = tuple(name for name, part in _PARTS.items() if part <= Expansion.COSMIC_SWAMP)
"""What `genesis="all"` means."""
_EXTRAS = tuple(name for name in _PARTS if name not in GENESIS_MODULES)
_SHARE_A_SPACE = {
    "the two special spaces": ("corrupted_stars", "quasars", "vortexes"),
    "the central space": ("cosmic_swamp", "cosmic_debris", "nethervoid"),
}
_NEEDS = {"cosmic_debris": "shrines", "swamp_lurker": "cosmic_swamp"}


class EdgeOptions(Options):
    players: int = Field(3, ge=1, le=MAX_PLAYERS, description="1 to 5. One player faces Unity.")
    unity: Literal["standard", "evolved"] = Field(
        "standard", description="Evolved, Unity starts 1 step up each track. For one player."
    )
    genesis: str | tuple[str, ...] = Field(
        "all",
        description=f"`all`, `none`, or one or a list of the modules {', '.join(GENESIS_MODULES)}."
        f" A list may also hold `all` and the variants and extras {', '.join(_EXTRAS)}.",
        examples=["all", "none", *_PARTS],
    )
    factions: tuple[str, ...] = Field(
        (), description="The factions of the first players. The others draft theirs."
    )
    raiders: tuple[str, ...] = Field(
        (), description="At most one raider of each class. The other classes are drawn."
    )
    events: Literal["auto", "dawn", "twilight", "persistence_of_memory"] = Field(
        "auto",
        description="The event deck. `auto` is Persistence of Memory with that module, else Dawn.",
    )
    terminus: Literal[50, 60, 70] = Field(50, description="The score that starts the last turns.")
    difficulty: Literal["easy", "normal", "hard"] = Field(
        "normal", description="How well Unity plays, in a game for one player."
    )

    @field_validator("genesis", mode="before")
    @classmethod
    def _known_modules(cls, value: Any) -> Any:
        listed = (value,) if isinstance(value, str) else value
        if not isinstance(listed, list | tuple):
            raise ValueError(f"expected all, none or a list of: {', '.join(_PARTS)}")
        for name in listed:
            if not isinstance(name, str) or name not in ("all", "none", *_PARTS):
                raise ValueError(unknown("module", name, ("all", "none", *_PARTS)))
        if "none" in listed and len(listed) > 1:
            raise ValueError("none cannot be listed with modules")
        return value

    @model_validator(mode="after")
    def _playable(self) -> Self:
        used = self._modules
        for space, rivals in _SHARE_A_SPACE.items():
            if len(clash := [name for name in rivals if name in used]) > 1:
                raise ValueError(f"{' and '.join(clash)} all need {space}: keep one of them")
        for variant, module in _NEEDS.items():
            if variant in used and module not in used:
                raise ValueError(f"{variant} is a variant of {module}: add that to genesis")
        if "persistence_of_memory" in self._listed and self.events in ("dawn", "twilight"):
            raise ValueError(f"persistence_of_memory replaces the {self.events} deck: keep one")
        if self.unity == "evolved" and self.players != 1:
            raise ValueError("Unity plays only in the solo game: unity='evolved' needs players=1")
        if self.difficulty != "normal" and self.players != 1:
            raise ValueError(
                f"Unity plays only in the solo game: difficulty={self.difficulty!r} needs players=1"
            )
        if len(self.factions) > self.players or len(set(self.factions)) < len(self.factions):
            raise ValueError(f"factions takes at most {self.players} different ids, one a player")
        return self

    @property
    def _listed(self) -> tuple[str, ...]:
        return (self.genesis,) if isinstance(self.genesis, str) else self.genesis

    @property
    def _modules(self) -> set[str]:
        named = set(self._listed) - {"all", "none"}
        return named.union(GENESIS_MODULES) if "all" in self._listed else named

    @property
    def expansions(self) -> set[Expansion]:
        return {Expansion.BASE, *(_PARTS[name] for name in self._modules)}

    @property
    def level(self) -> Difficulty:
        return Difficulty[self.difficulty.upper()]

    @property
    def event_deck(self) -> EventDeck:
        if self.events != "auto":
            return EventDeck[self.events.upper()]
        persistent = Expansion.PERSISTENCE_OF_MEMORY in self.expansions
        return EventDeck.PERSISTENCE_OF_MEMORY if persistent else EventDeck.DAWN


def seating(options: EdgeOptions) -> Seating:
    players = player_names(options.players)
    automated = (UNITY_SEAT,) if options.players == 1 else ()
    return Seating(players + automated, automated)
