"""A recipe: everything that decides a training run, as one TOML file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from meeplegym.agents.scripted import heuristic_of
from meeplegym.envs.core.errors import InputError, unknown
from meeplegym.envs.core.packs.source import Findings
from meeplegym.envs.packfiles.toml_file import read_toml
from meeplegym.envs.registry import find_game

BASELINES = Path(__file__).with_name("recipes")
SELF, PAST = "self", "past"
"""The opponents that are the learner itself, and its earlier checkpoints."""

Count = Annotated[int, Field(ge=1)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class LineUp(_Part):
    options: dict[str, Any] = {}
    """Game options, in place of all those of the command line."""
    seats: tuple[str, ...] = ()
    """The learner's seats or team. By default it plays each side and seat in turn."""
    against: Annotated[tuple[str, ...], Field(min_length=1)] = ("random", "heuristic")
    """Agents, `self` or `past`. Each gets an equal part of the line-up's games."""
    share: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1
    """This line-up's weight among the others."""


class Recipe(_Part):
    steps: Count | None = 1_000_000
    """The learner's decisions in the whole run. Unless it is given, `minutes` lifts it."""
    minutes: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """The time that the run may take. It ends at whichever limit comes first."""
    imitation: Annotated[int, Field(ge=0)] = 0
    """How many of those first imitate the heuristic, as a warm start."""
    line_ups: Annotated[tuple[LineUp, ...], Field(min_length=1)] = (LineUp(),)
    """The games that the learner plays."""
    hidden: Annotated[tuple[Annotated[int, Field(ge=1, le=8192)], ...], Field(min_length=1)] = (
        128,
        64,
    )
    """The widths of the policy's layers. The critic shares the first."""
    critic: Annotated[int, Field(ge=1, le=8192)] = 64
    """The width of the critic's own layer."""
    focus: Annotated[int, Field(ge=0, le=1024)] = 64
    """The width of the [focus](#the-network) on what each action names, or 0 for none."""
    reader: Annotated[int, Field(ge=0, le=256)] = 16
    """The size of a card's embedding, for [reading cards](#reading-cards), or 0 for ids alone."""
    observation: Literal["default", "full"] = "full"
    """What the network sees, apart from the last events."""
    hears: bool = False
    """Whether it sees `heard` too, the last events. That adds about 60 inputs to each decision."""
    variants: Annotated[int, Field(ge=0, le=1000)] = 0
    """How many random variants of the pack it also plays."""
    variant_share: Fraction = 0.75
    """The part of the rollouts that are played on one of those."""
    id_dropout: Fraction = 0.25
    """The mean part of the cards that such a rollout plays by their traits alone."""
    second_pack: Literal["standard-1", "standard-2"] | None = None
    """A standard pack that it also plays. Every other variant is then one of that."""
    second_share: Fraction = 0.5
    """Its part of the rollouts that are on no variant."""
    lanes: Annotated[int, Field(ge=1, le=1 << 16)] = 512
    """A rollout has `lanes` times `horizon` decisions, in whole games."""
    horizon: Annotated[int, Field(ge=2, le=4096)] = 16
    """See `lanes`."""
    minibatch: Annotated[int, Field(ge=2)] = 2048
    """Decisions behind one gradient step, before filtering."""
    keep: Annotated[float, Field(gt=0, le=1)] = 0.5
    """About what part of the decisions is [learned from](#method). 1 turns filtering off."""
    epochs: Count = 1
    """Passes over each rollout."""
    learning_rate: Weight = 3e-3
    """PPO's, which falls in a line to 0. With `--start-from` its default is 0.001."""
    imitation_rate: Weight = 2e-3
    """The warm start's, which falls in a line to a tenth."""
    entropy: Weight | None = None
    """The weight of the entropy bonus. By default it falls in a line from 0.03 to 0, and with
    `--start-from` it is 0.01."""
    guidance: Weight = 0
    """The weight with which PPO goes on imitating the heuristic. It falls in a line to 0."""
    clip: Annotated[float, Field(gt=0, le=1)] = 0.2
    """PPO's clip range."""
    gamma: Fraction = 1.0
    """The discount for each of a seat's own decisions."""
    gae_lambda: Fraction = 0.9
    """The weight of later decisions in an advantage."""
    shaping: Weight = 1
    """The reward for each unit of progress score gained."""
    shaping_steps: Count | None = None
    """The decisions after which shaping stops, so that only wins count. By default, never."""
    team_spirit: Fraction = 0
    """The weight of the other seats' mean reward, for games in which all can win or lose."""
    sharpen: Annotated[float, Field(ge=1, le=100)] = 1
    """Multiplies the saved model's scores, so that it samples its favourites more often."""
    critic_only: bool = False
    """Whether the policy stays as it is and plays sharpened, to [calibrate](#method) the critic."""
    bfloat16: bool | Literal["auto"] = "auto"
    """Whether to learn in bfloat16. `auto` does where the processor has it."""
    checkpoint_seconds: Weight = 60
    """The time between checkpoints, which also join the `past` opponents."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.steps is None and self.minutes is None:
            raise ValueError("a run needs steps or minutes")
        if self.critic_only and (self.imitation or self.guidance):
            raise ValueError("with critic_only the policy cannot imitate")
        return self

    def unless_named(self, **settings: Any) -> Self:
        """With other defaults."""
        named = {name: getattr(self, name) for name in self.model_fields_set}
        return self.model_construct(self.model_fields_set, **dict(self) | settings | named)

    @property
    def rollout(self) -> int:
        return self.lanes * self.horizon


def _for_game(recipe: Recipe, game: str) -> Recipe:
    """In a game without a heuristic, the learner itself takes that default opponent's place."""
    if heuristic_of(find_game(game)):
        return recipe
    line_ups = tuple(
        line_up
        if "against" in line_up.model_fields_set
        else line_up.model_copy(update={"against": ("random", SELF)})
        for line_up in recipe.line_ups
    )
    return Recipe.model_construct(recipe.model_fields_set, **dict(recipe) | {"line_ups": line_ups})


def read_recipe(game: str, source: str | Path | None, changes: Mapping[str, Any]) -> Recipe:
    """`source` is None, a file, or a run of the game's shipped model: baseline, baseline:2."""
    path = source
    if isinstance(source, str) and source.partition(":")[0] == "baseline":
        path = BASELINES / f"{game}{source.removeprefix('baseline').replace(':', '_')}.toml"
        if not path.is_file():
            raise InputError(f"no recipe {source} ships for {game}")
    given = read_toml(Path(path), Findings()) if path else {}
    given = given | dict(changes)
    try:
        timed = {"steps": None} if given.get("minutes") else {}
        return _for_game(Recipe.model_validate(timed | given), game)
    except ValidationError as error:
        detail = error.errors()[0]
        where, cause = ".".join(map(str, detail["loc"])), detail["msg"]
        if detail["type"] == "extra_forbidden":
            part = LineUp if len(detail["loc"]) > 1 else Recipe
            cause = unknown("setting", detail["loc"][-1], part.model_fields)
        raise InputError(f"recipe{f' {source}' if source else ''}, {where}: {cause}") from None
