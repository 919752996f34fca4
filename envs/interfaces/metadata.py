"""What the registries read before any env exists, so this file imports nothing of ours."""

from typing import Any

RENDER_MODES = ("ansi", "human", "rgb_array", "svg")
METADATA: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 2}
