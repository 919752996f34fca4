"""A set-up: one game with its options and pack, ready to deal any number of games."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from meeplegym.envs.core.actions import option
from meeplegym.envs.core.content import REMOVED
from meeplegym.envs.core.errors import InputError, UnknownName, check_size, unknown
from meeplegym.envs.core.features import MAX_AXES, FeatureGroup
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.core.limits import EVERYONE, MAX_FEATURES
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Card
from meeplegym.envs.core.packs.slots import slots_of
from meeplegym.envs.core.packs.source import Source
from meeplegym.envs.core.recollection import COMMON_FEATURES
from meeplegym.envs.core.state import DRAW, LOSS, WIN
from meeplegym.envs.core.user_code import Code
from meeplegym.envs.packfiles.loading import PathLike, load_pack
from meeplegym.envs.registry import file_of, sent_game
from meeplegym.envs.runtime.cards import Cards
from meeplegym.envs.runtime.engine import Mode, Unit, game_unit

OBSERVATIONS = ("default", "full")


class Setup:
    """It never changes, so envs and threads share it."""

    def __init__(
        self,
        game: Game,
        content: PathLike | Source | Pack | None = None,
        patch: PathLike | Mapping[str, Any] | None = None,
        engine: str | None = None,
        *,
        observation: str = "default",
        **options: Any,
    ) -> None:
        self.game, self.mode = game, Mode.read(engine)
        if observation not in OBSERVATIONS:
            raise UnknownName("observation", observation, OBSERVATIONS)
        self.observation = observation
        self.options: Any = game.options.read(game.name, options)
        check_size("patch", patch)
        self.pack = load_pack(game.name, game.schema, content, patch)
        self.seating = game.seating(self.options)
        self.seat_names = self.seating.names
        self.agents = tuple(n for n in self.seat_names if n not in self.seating.automated)
        self.agent_seats = tuple(map(self.seat_names.index, self.agents))
        self.end_reasons = tuple(reason.name.lower() for reason in sorted(game.end_reasons))
        self.content: Any = game.rules.content()
        self.content.seats = len(self.seat_names)
        self.content.automated = self._seat_set(self.seating.automated)
        self._lay_out_actions()
        self._lay_out_features()
        self._ban_cards()
        self.content.lay_out_slots(slots_of(self.pack))
        game.fill(self.content, self.pack, self.options)
        self.content_address = address_of(self.content)

    def __deepcopy__(self, memo: object) -> "Setup":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        options = self.option_values | {"observation": self.observation}
        given = self.game.name, self.pack.source, self.mode, options
        return _rebuild, (*given, file_of(self.game))

    @property
    def option_values(self) -> dict[str, Any]:
        return dict(self.options.model_dump(mode="json"))

    @cached_property
    def unit(self) -> Unit:
        return game_unit(self.game, self.mode)

    @cached_property
    def teams(self) -> dict[str, tuple[str, ...]]:
        """The seats that win together, without the automated ones."""
        teams = self.seating.teams or {name: (name,) for name in self.seat_names}
        live = {team: tuple(s for s in seats if s in self.agents) for team, seats in teams.items()}
        return {team: seats for team, seats in live.items() if seats}

    def seat_of(self, agent: str) -> int:
        if agent not in self.agents:
            raise UnknownName("agent", agent, self.agents)
        return self.seat_names.index(agent)

    def variant(self, **changes: Any) -> "Setup":
        """The same set-up with other options, another engine or a further patch."""
        given: dict[str, Any] = {"content": self.pack, "engine": self.mode}
        given["observation"] = self.observation
        return Setup(self.game, **given | self.option_values | changes)

    @cached_property
    def full(self) -> "Setup":
        """The same with the full observation, of which the default one is the first part."""
        return self if self.observation == "full" else self.variant(observation="full")

    @cached_property
    def checked(self) -> "Setup":
        """The same set-up on an engine that tests bounds, for states that may have been edited."""
        return self.variant(engine=Mode.CHECKED) if self.mode is Mode.FAST else self

    @cached_property
    def action_numbers(self) -> dict[str, int]:
        return {name: action for action, name in enumerate(self.action_names)}

    @cached_property
    def forfeit_rewards(self) -> np.ndarray:
        """[seat that forfeits, seat]. Its side loses, and a single other side wins."""
        names = self.seat_names
        sides = list((self.seating.teams or {name: (name,) for name in names}).values())
        others = WIN if len(sides) == 2 else DRAW
        allied = [[a == b or any(a in s and b in s for s in sides) for b in names] for a in names]
        return np.where(allied, LOSS, others).astype(np.int8)

    @cached_property
    def default(self) -> "Setup":
        """The same with the default observation."""
        return self if self.observation == "default" else self.variant(observation="default")

    def _seat_set(self, names: tuple[str, ...]) -> int:
        return sum(1 << seat for seat, name in enumerate(self.seat_names) if name in names)

    def _lay_out_actions(self) -> None:
        names: list[str] = []
        options: list[int] = []
        for kind in self.game.actions:
            block = kind.names(self.pack)
            self.content.action_starts[kind.act] = len(names)
            self.content.action_sizes[kind.act] = len(block)
            names += block
            options += (option(kind.act, item) for item in range(len(block)))
        self.content.action_count = len(names)
        self.action_names, self.action_options = tuple(names), tuple(options)
        self.option_actions = {choice: action for action, choice in enumerate(options)}

    def _lay_out_features(self) -> None:
        layout = self.content.layout
        layout.full = layout.hears = self.observation == "full"
        fields = sorted([*self.game.features, *COMMON_FEATURES], key=lambda field: field.full)
        self.fields = tuple(field for field in fields if layout.full or not field.full)
        self.default_feature_count = 0
        for feature in self.fields:
            lengths = [len(axis.labels(self.pack)) for axis in feature.axes]
            block = layout.blocks[feature.number]
            block.start = layout.size
            for axis in range(MAX_AXES):
                block.lengths[axis] = lengths[axis] if axis < len(lengths) else 1
                block.strides[axis] = math.prod(lengths[axis + 1 :])
            layout.size += math.prod(lengths)
            self.default_feature_count += 0 if feature.full else math.prod(lengths)
        if layout.size > MAX_FEATURES:
            raise InputError(f"this pack needs over {MAX_FEATURES} observation features")
        self.feature_count: int = layout.size

    @cached_property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(name for field in self.fields for name in field.names(self.pack))

    @cached_property
    def feature_groups(self) -> dict[str, FeatureGroup]:
        groups = {}
        for field in self.fields:
            labels = tuple(axis.labels(self.pack) for axis in field.axes)
            shape, start = tuple(map(len, labels)), self.content.layout.blocks[field.number].start
            span, axes = slice(start, start + math.prod(shape)), tuple(a.name for a in field.axes)
            groups[field.name] = FeatureGroup(span, shape, axes, labels, field.meaning)
        return groups

    def _ban_cards(self) -> None:
        start = 0
        for table in self.game.schema.tables:
            self.content.table_starts[table.number] = start
            for index, row in enumerate(self.pack[table], start):
                if isinstance(row, Card) and row.removed:
                    self.content.bans[index] = EVERYONE | 1 << REMOVED
                elif isinstance(row, Card) and row.forbidden:
                    self.content.bans[index] = self._forbidden(row)
            start += len(self.pack[table])

    def _forbidden(self, card: Card) -> int:
        groups = {name: (name,) for name in self.seat_names} | dict(self.seating.teams or {})
        groups["all"] = self.seat_names
        for name in card.forbidden:
            if name not in groups:
                raise InputError(str(card.problem("forbidden", unknown("seat", name, groups))))
        return self._seat_set(tuple(seat for name in card.forbidden for seat in groups[name]))

    @cached_property
    def cards(self) -> Cards:
        return Cards(self.pack, self.fields, self.game.actions)

    @cached_property
    def row_paths(self) -> tuple[str, ...]:
        """Every row of the pack as "table.id", in the order that card tallies use."""
        tables = self.game.schema.tables
        return tuple(f"{table.name}.{row.id}" for table in tables for row in self.pack[table])

    @cached_property
    def agent_of_seat(self) -> np.ndarray:
        """A seat's place in `agents`, or -1."""
        places = [self.agents.index(n) if n in self.agents else -1 for n in self.seat_names]
        return np.array(places, np.int64)


def _rebuild(
    name: str, source: Source, mode: Mode, options: dict[str, Any], file: Code | None = None
) -> Setup:
    return Setup(sent_game(name, file), source, engine=mode, **options)
