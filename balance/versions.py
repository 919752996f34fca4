"""The versions of a game that experiments play: changes to its pack and its options, by path."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from meeplegym.envs.core.option_text import option_text, option_value
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.runtime.setup import Setup

OPTIONS = "options."


def is_option(path: object) -> bool:
    return str(path).startswith(OPTIONS)


def split(changes: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """A patch, and options by name."""
    options = {
        path.removeprefix(OPTIONS): option_value(value) if isinstance(value, str) else value
        for path, value in changes.items()
        if is_option(path)
    }
    return {path: value for path, value in changes.items() if not is_option(path)}, options


def option_flags(options: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [("-o", f"{name}={option_text(v)}") for name, v in options.items() if v is not None]


@dataclass(frozen=True)
class Versions:
    setup: Setup
    chosen: frozenset[str] = frozenset()
    """The options that the user set. The others take their defaults again, as for a new mode."""

    @property
    def options(self) -> dict[str, Any]:
        return {name: v for name, v in self.setup.option_values.items() if name in self.chosen}

    def changed(self, changes: Mapping[str, Any], content: Any = None) -> Setup:
        setup, (patch, options) = self.setup, split(changes)
        options = self.options | options
        setup.game.options.read(setup.game.name, options)
        pack = setup.pack if content is None else content
        return Setup(setup.game, pack, patch, setup.mode, observation=setup.observation, **options)

    @property
    def values(self) -> dict[str, Any]:
        """Each number and option as it is now, by path."""
        options = self.setup.option_values.items()
        held = {OPTIONS + name: tuple(v) if isinstance(v, list) else v for name, v in options}
        return numbers(self.setup.pack) | held
