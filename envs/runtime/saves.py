"""Saved games: JSON that holds the whole pack and resumes from a snapshot of the state."""

import json
import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.errors import EngineFault, InputError, brief
from meeplegym.envs.core.files import write_atomically
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.packs.source import Source
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.version import VERSION
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.engine import Mode
from meeplegym.envs.runtime.log import Line
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.snapshot import restore, snapshot

SAVE_FORMAT = 1
LARGEST_SAVE = 1 << 24
"""Bytes. A whole game with a standard pack takes about a hundredth of this."""
_LONGEST_CAUSE = 1500
_KIND = "meeplegym saved game"
_Key = Annotated[int, Field(ge=0, le=MAX_SEED)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Line(_Strict):
    text: str
    seen_by: list[str] | None = None
    """Everyone, if absent."""
    others_read: str | None = None


class _Pack(_Strict):
    format: int
    game: str
    name: str
    settings: dict[str, Any]
    tables: dict[str, list[dict[str, str | int]]]


class Saved(_Strict):
    kind: str = _KIND
    format: int = SAVE_FORMAT
    version: str = VERSION
    game: str
    options: dict[str, Any]
    observation: str | None = None
    """The default one, if absent."""
    pack_hash: str
    seed: _Key
    game_number: _Key
    noise: _Key
    max_cycles: Annotated[int, Field(ge=1)] | None = None
    cycles: _Key = 0
    on_illegal: Literal["lose", "random"] | None = None
    illegal_moves: list[str] | None = None
    """The seat of each one that was not refused."""
    forfeited: bool | None = None
    notes: dict[str, Any] = {}
    """Whatever the program that saved the game wants back, such as who sat where."""
    actions: list[str]
    log: list[_Line]
    state: dict[str, Any]
    origin: dict[str, Any] | None = None
    """The state that the actions start from, if that is not the seed's deal."""
    pack: _Pack


def describe(position: Position, **more: Any) -> Saved:
    setup = position.setup

    def line(said: Line) -> _Line:
        seen_by = [name for seat, name in enumerate(setup.seat_names) if said.audience >> seat & 1]
        if said.audience == EVERYONE:
            return _Line(text=said.text)
        return _Line(text=said.text, seen_by=seen_by, others_read=said.veiled)

    return Saved(
        game=setup.game.name,
        options=setup.option_values,
        observation=None if setup.observation == "default" else setup.observation,
        pack_hash=setup.pack.hash,
        seed=position.seed,
        game_number=position.game,
        noise=position.noise,
        illegal_moves=[setup.seat_names[seat] for seat in position.illegal] or None,
        forfeited=position.forfeited or None,
        actions=[setup.action_names[action] for action in position.actions],
        log=list(map(line, position.log.lines())),
        state=snapshot(position.state, setup),
        origin=snapshot(Position(setup, position.origin).state, setup) if position.origin else None,
        pack=_Pack(**setup.pack.source.to_json()),
        **more,
    )


def to_text(saved: Saved) -> str:
    """One line for each field of the state, so that a position can be edited by hand."""

    def write(value: Any, depth: int) -> str:
        indent = "\n" + " " * depth
        if isinstance(value, dict) and value and depth <= 2:
            fields = (f"{json.dumps(key)}: {write(item, depth + 1)}" for key, item in value.items())
            return "{" + indent + f",{indent}".join(fields) + indent[:-1] + "}"
        if isinstance(value, list) and value and isinstance(value[0], dict):
            items = (json.dumps(item, ensure_ascii=False) for item in value)
            return "[" + indent + f",{indent}".join(items) + indent[:-1] + "]"
        return json.dumps(value, ensure_ascii=False)

    return write(saved.model_dump(exclude_none=True), 1) + "\n"


def _path(path: object) -> Path:
    text = os.fsdecode(path) if isinstance(path, str | os.PathLike) else ""
    if not Path(text).name or "\0" in text or len(text) > _LONGEST_CAUSE:
        raise InputError(f"a saved game needs the path of a file, not {brief(path)}")
    return Path(text)


def save(position: Position, path: str | os.PathLike[str], **more: Any) -> None:
    write_atomically(_path(path), to_text(describe(position, **more)))


def load(path: str | os.PathLike[str]) -> tuple[Position, Saved]:
    try:
        with _path(path).open("rb") as file:
            text = file.read(LARGEST_SAVE + 1)
    except OSError as error:
        raise InputError(f"cannot read the saved game {path}: {error.strerror}") from None
    return from_text(text, str(path))


def from_text(text: str | bytes, where: str) -> tuple[Position, Saved]:
    try:
        saved = _parse(text)
        return _position(saved), saved
    except InputError as error:
        raise InputError(f"{where}: {str(error)[:_LONGEST_CAUSE]}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON keeps the last of two equal keys, which would drop an edit in silence."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"{brief(key)} is given twice")
        found[key] = value
    return found


def _parse(text: str | bytes) -> Saved:
    if len(text) > LARGEST_SAVE:
        raise InputError(f"not a saved game: one is at most {LARGEST_SAVE >> 20} MiB")
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not a saved game, or a damaged one: {error}") from None
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise InputError("not a saved game")
    if data.get("format") != SAVE_FORMAT:
        found = brief(data.get("format"))
        raise InputError(f"its format is {found}; this release reads {SAVE_FORMAT}")
    try:
        return Saved.model_validate(data)
    except ValidationError as error:
        detail = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, detail['loc']))}: {detail['msg']}") from None


def _position(saved: Saved) -> Position:
    # A snapshot may have been edited, so it never meets the engine that tests no bounds.
    mode = Mode.INTERPRETED if Mode.read(None) is Mode.INTERPRETED else Mode.CHECKED
    game, source = find_game(saved.game), Source.from_json(saved.pack.model_dump(), "its pack")
    options = game.options.read(game.name, saved.options).__dict__
    setup = Setup(game, source, engine=mode, observation=saved.observation or "default", **options)
    position = _vetted(setup, saved.state)
    position.seed, position.game, position.noise = saved.seed, saved.game_number, saved.noise
    position.illegal = tuple(map(setup.seat_of, saved.illegal_moves or ()))
    position.forfeited = bool(saved.forfeited and position.illegal)
    seats = {name: 1 << seat for seat, name in enumerate(setup.seat_names)}
    position.log.worded = tuple(
        Line(
            line.text,
            EVERYONE
            if line.seen_by is None
            else sum({seats.get(name, 0) for name in line.seen_by}),
            line.others_read,
        )
        for line in saved.log
    )
    numbers = setup.action_numbers
    if all(name in numbers for name in saved.actions):
        position.actions = [numbers[name] for name in saved.actions]
        position.origin = bytes(_vetted(setup, saved.origin).data) if saved.origin else None
    else:
        position.origin = bytes(position.data)
    return position


def _vetted(setup: Setup, data: dict[str, Any]) -> Position:
    position = Position(setup)
    restore(position.state, data, setup)
    try:
        position.resume()
        position.call("check")
        position.progress()
        position.render(NONE)
        for seat in range(len(setup.seat_names)):
            position.observe(seat)
    except (EngineFault, LookupError, ValueError, AssertionError) as error:
        cause = str(error).partition("; in ")[0]
        raise InputError(f"its state is not a possible position: {cause}") from None
    return position
