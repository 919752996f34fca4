"""Writes an experiment as one HTML page that needs no other file and runs no script."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2

from meeplegym.balance.pages.draft import Draft


def _picture(svg: str) -> dict[str, Any]:
    """Its source, and its width in points."""
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return {"source": source, "width": int(re.findall(r'width="(\d+)', svg)[0])}


def render(draft: Draft, results: Mapping[str, Any]) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["picture"] = _picture
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    return template.render(draft=draft, results=results)
