"""The game's options and seating."""

from typing import Literal

from pydantic import Field, field_validator

from meeplegym.envs.boss_battle.board import BOSS, HEROES, SEAT_NAMES
from meeplegym.envs.core.game import Seating
from meeplegym.envs.core.options import Options


class BossBattleOptions(Options):
    boss: str | None = Field(None, description="The boss. By default one is drawn each game.")
    heroes: tuple[str, ...] = Field(
        (),
        description="Up to three heroes, from the left lane to the right. "
        "The rest are drawn each game.",
    )
    automated: tuple[Literal["hero_0", "hero_1", "hero_2", "boss_0"], ...] = Field(
        (), description="The seats that the automa plays. At least one seat is left for a player."
    )
    difficulty: Literal["easy", "normal", "hard"] = Field(
        "normal", description="The rules that the automated boss follows, and its handicap."
    )

    @field_validator("heroes")
    @classmethod
    def _three_different(cls, heroes: tuple[str, ...]) -> tuple[str, ...]:
        if len(heroes) > HEROES or len(set(heroes)) < len(heroes):
            raise ValueError(f"name at most {HEROES} heroes, all different")
        return heroes

    @field_validator("automated")
    @classmethod
    def _one_live(cls, seats: tuple[str, ...]) -> tuple[str, ...]:
        if set(seats) == set(SEAT_NAMES):
            raise ValueError(
                f"automate at most three of {', '.join(SEAT_NAMES)}; "
                "to watch a game among automata, give every seat the agent 'automa'"
            )
        return seats


def seating(options: BossBattleOptions) -> Seating:
    teams = {"heroes": SEAT_NAMES[:HEROES], "boss": (SEAT_NAMES[BOSS],)}
    automated = tuple(name for name in SEAT_NAMES if name in options.automated)
    return Seating(SEAT_NAMES, automated, teams, alike=False)
