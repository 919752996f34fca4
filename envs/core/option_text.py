"""A game option's value as people type it."""

import json
import tomllib
from typing import Any


def listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def option_value(text: str) -> Any:
    if text == option_text(None):
        return None
    try:
        return tomllib.loads(f"value = {text.lower() if text in ('True', 'False') else text}")[
            "value"
        ]
    except ValueError:
        return listed(text.strip("[]")) if "," in text or text.startswith("[") else text


def option_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
