"""Frames: the pieces of a game's pending work, and their named arguments."""

from dataclasses import replace
from enum import IntEnum
from inspect import get_annotations
from typing import Any, ClassVar, Self, dataclass_transform

from meeplegym.envs.core.intrinsics import viewed_as
from meeplegym.envs.core.records import Kind, Record, Scalar, Struct, kind_of


@dataclass_transform(kw_only_default=True, eq_default=False)
class FrameBase(Record, fields={}):
    """A game's frame declares `op`, `seat` and room for arguments. Fields may have defaults.

    A subclass of that frame is a view of the same bytes, which names the arguments of some
    operations and says which fields hold them:

        class Enter(Frame, stored_in="first second"):
            op: Op = Op.ENTER
            place: int
            quietly: bool = False

    `state.then(Enter(seat=seat, place=place))` schedules one, and a step whose frame is annotated
    `Enter` receives it.
    """

    _defaults: ClassVar[dict[str, Any]] = {}
    _required: ClassVar[frozenset[str]] = frozenset()

    def __init_subclass__(cls, stored_in: str = "") -> None:
        hints = get_annotations(cls, eval_str=True)
        defaults = {name: vars(cls)[name] for name in hints if name in vars(cls)}
        for name in defaults:
            delattr(cls, name)
        if cls._kind.fields:
            cls._lay_out(_view(cls, hints, stored_in.split()))
            covered = {cls._kind.stored_names[n] for n in hints if n in cls._kind.stored_names}
            cls._required = (cls._required - covered | hints.keys()) - defaults.keys()
        else:
            super().__init_subclass__({name: kind_of(hint) for name, hint in hints.items()})
            cls._required = frozenset(hints.keys() - defaults.keys())
        cls._defaults = cls._defaults | defaults

    def __init__(self, **arguments: Any) -> None:
        super().__init__()
        for name, value in self.filled_with(arguments).items():
            setattr(self, name, value)

    @classmethod
    def filled_with(cls, arguments: dict[str, Any]) -> dict[str, Any]:
        """What a new frame holds. With no arguments at all it is scratch, and needs none."""
        if unknown := arguments.keys() - cls._kind.fields.keys():
            raise TypeError(f"{cls.__name__} has no argument {min(unknown)!r}")
        if arguments and (missing := cls._required - arguments.keys()):
            raise TypeError(f"{cls.__name__} needs the argument {min(missing)!r}")
        return {n: v for n, v in cls._defaults.items() if n not in arguments} | arguments

    @classmethod
    def of(cls, frame: "FrameBase") -> Self:
        """A pending frame with its arguments under this view's names."""
        return viewed_as(cls, frame)


def _view(cls: type[FrameBase], hints: dict[str, Any], stored_in: list[str]) -> Struct:
    parent = cls._kind
    added = [name for name in hints if name not in parent.fields]
    # Rules that take the plain frame are compiled once for all its views, so none may override.
    for name in (*added, *vars(cls)):
        if not name.startswith("__") and hasattr(parent.cls, name):
            raise TypeError(f"{cls.__name__}.{name} hides another name")
    if len(set(stored_in) & parent.stored.fields.keys()) != len(added) or stored_in[len(added) :]:
        raise TypeError(
            f"{cls.__name__}: stored_in must name a different field of "
            f"{parent.stored.cls.__name__} for each of: {', '.join(added) or 'no argument'}"
        )
    names = dict(zip(added, stored_in, strict=True))
    kinds = {name: _kind_as(parent.fields[names[name]][1], hints[name]) for name in added}
    return parent.view(cls, names, kinds)


def _kind_as(stored: Kind, hint: Any) -> Kind:
    if not isinstance(stored, Scalar):
        return stored
    return replace(stored, enum=hint if isinstance(hint, type(IntEnum)) else None)
