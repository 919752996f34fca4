"""A game's options, checked so that every mistake names what would be valid."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, Self, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from meeplegym.envs.core.errors import InputError, UnknownName, brief, check_size

SHARED = ("content", "patch", "render_mode", "max_cycles", "observation")


class Options(BaseModel):
    """Give each field a `description`. Values must be plain JSON: use `Literal` and tuples."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @field_validator("*", mode="before")
    @classmethod
    def _tidy(cls, value: Any, info: ValidationInfo) -> Any:
        hint = cls.model_fields[info.field_name or ""].annotation
        if isinstance(value, bool) and hint is not bool:
            raise ValueError("true and false are not among its values")
        if isinstance(value, str) and get_origin(hint) is tuple:
            return (value,) if value else ()
        return int(value) if isinstance(value, Integral) and hint is not bool else value

    @classmethod
    def read(cls, game: str, given: Mapping[str, Any]) -> Self:
        for key in given:
            if key in SHARED:
                raise InputError(f"the option {key!r} cannot be given here, among the game's own")
            if key not in cls.model_fields:
                raise UnknownName(f"{game} option", key, [*cls.model_fields, *SHARED])
            check_size(f"{game} option {key}", given[key])
        try:
            return cls.model_validate(dict(given))
        except ValidationError as error:
            name = next((str(part) for part in error.errors()[0]["loc"]), None)
            causes = dict.fromkeys(
                detail["msg"].removeprefix("Value error, ")
                for detail in error.errors()
                if name is None or detail["loc"][:1] == (name,)
            )
            subject = f"option {name}={brief(given.get(name))}" if name else "options"
            raise InputError(f"{game} {subject}: {'; or '.join(causes)}") from None
