"""`meeplegym games`"""

import sys
from typing import Any

from meeplegym import api
from meeplegym.cli import output, shared
from meeplegym.envs.core.errors import InputError


def games(as_json: shared.Json = False) -> None:
    """List the games, with their seats, spaces and options."""
    found = {}
    for name in api.games():
        try:
            found[name] = _describe(name)
        except InputError as error:  # an installed game that is broken must not hide the others
            print(f"Note: {error}", file=sys.stderr)

    def show() -> None:
        for name, game in found.items():
            print(f"{name}: {game['title']}. {game['summary']}")
            sizes = f"{game['features']} features, {game['actions']} actions"
            print(f"Agents {', '.join(game['agents'])}; {sizes}.")
            if game["patches"]:
                print(f"Patches, for --patch: {', '.join(game['patches'])}.")
            rows = ((key, o["default"], o["meaning"]) for key, o in game["options"].items())
            output.show_table(("option", "default", "meaning"), rows)

    output.deliver(found, None, as_json, show)


def _describe(name: str) -> dict[str, Any]:
    from meeplegym.envs.packfiles.loading import shipped_patches

    setup = api.set_up(name)
    fields = setup.game.options.model_fields
    return {
        "title": setup.game.title,
        "summary": setup.game.summary,
        "agents": setup.agents,
        "features": setup.feature_count,
        "actions": len(setup.action_names),
        "patches": list(shipped_patches(setup.game.schema)),
        "options": {
            key: {"default": value, "meaning": fields[key].description}
            for key, value in setup.option_values.items()
        },
    }
