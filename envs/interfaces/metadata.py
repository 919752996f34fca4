"""What the registries read before any env exists, so this file imports nothing."""

RENDER_MODES = ("ansi", "human", "rgb_array", "svg")
METADATA = {"render_modes": list(RENDER_MODES), "render_fps": 2}
