"""The game's options and its seating."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from meeplegym.envs.core.game import Seating, player_names
from meeplegym.envs.core.options import Options
from meeplegym.envs.nemesis.names import MAX_PLAYERS

SEATS = player_names(MAX_PLAYERS)


class NemesisOptions(Options):
    mode: Literal["semi_coop", "coop", "solo"] = Field(
        "semi_coop", description="Secret objectives, one shared result, or one player alone."
    )
    players: Literal[1, 2, 3, 4, 5] = Field(3, description="2 to 5, or 1 in solo mode.")
    rules: Literal["tutorial", "official"] = Field(
        "tutorial", description="Which version holds where the rules page lists a variant."
    )
    table_talk: bool = Field(False, description="Lets players make public claims, true or false.")
    characters: tuple[str, ...] = Field(
        (), description="One character for each seat, in place of the draft."
    )

    @model_validator(mode="before")
    @classmethod
    def _alone_in_solo(cls, given: Any) -> Any:
        return {"players": 1, **given} if given.get("mode") == "solo" else given

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if (self.mode == "solo") != (self.players == 1):
            valid = "1" if self.mode == "solo" else "2, 3, 4 or 5 (1 needs mode='solo')"
            raise ValueError(f"in mode {self.mode}, players must be {valid}, not {self.players}")
        if (
            self.characters
            and not len(set(self.characters)) == len(self.characters) == self.players
        ):
            raise ValueError(f"characters must name {self.players} different characters, or none")
        return self


def seating(options: NemesisOptions) -> Seating:
    names = SEATS[: options.players]
    return Seating(names, teams={"crew": names} if options.mode == "coop" else None)
