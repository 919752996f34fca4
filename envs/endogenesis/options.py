"""The options, and who sits at the table."""

from typing import Any, Literal, Self, get_args

from pydantic import Field, model_validator

from meeplegym.envs.core.game import Seating, player_names
from meeplegym.envs.core.options import Options

Difficulty = Literal["normal", "easy", "hard"]
DIFFICULTIES: tuple[str, ...] = get_args(Difficulty)
_DEFAULT_PLAYERS = {"standard": 3, "tactical": 4, "chaos_royale": 1}
_PLAYERS = {"standard": (2, 3, 4, 5), "tactical": (2, 3, 4, 5), "chaos_royale": (1, 2)}


class EndogenesisOptions(Options):
    mode: Literal["standard", "tactical", "chaos_royale"] = Field(
        "standard", description="A race for prisms, six scored rounds, or a co-operative game."
    )
    players: int = Field(
        3,
        description="2 to 5, by default 3 in standard mode and 4 in tactical; "
        "1 or 2 in chaos royale, by default 1.",
    )
    difficulty: Difficulty = Field(
        "normal", description="The size of the opening hand, in chaos royale only."
    )

    @model_validator(mode="before")
    @classmethod
    def _players_by_mode(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("players") is None:
            return given | {"players": _DEFAULT_PLAYERS.get(str(given.get("mode")), 3)}
        return given

    @model_validator(mode="after")
    def _fit_the_mode(self) -> Self:
        if self.players not in _PLAYERS[self.mode]:
            valid = ", ".join(map(str, _PLAYERS[self.mode]))
            raise ValueError(f"in {self.mode} mode players is one of {valid}, not {self.players}")
        if self.difficulty != "normal" and self.mode != "chaos_royale":
            raise ValueError(
                f"difficulty={self.difficulty!r} needs mode='chaos_royale'; "
                f"{self.mode} mode has only 'normal'"
            )
        return self


def seating(options: EndogenesisOptions) -> Seating:
    names = player_names(options.players)
    return Seating(names, teams={"players": names} if options.mode == "chaos_royale" else None)
