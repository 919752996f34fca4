"""Run as a program: checks the pinned spaces and positions against games whose enums have grown.

Every enum gains a last member, and the kinds of frame gain one in the middle too.
"""

import enum
import json
import re

import numpy as np

NEEDS_DATA = (
    r"(andromedas_edge.names.(Track|EventDeck|Rank)|nemesis.names.(Deck|Role)"
    r"|endogenesis.(names.Mode|content.(Foe|MonsterSkill)))$"
)
"""A pack cannot be loaded without data for each member of these."""
GAME_ENUM = r"meeplegym\.envs\.(andromedas_edge|boss_battle|endogenesis|nemesis)\."


def grow_enums():
    make, add = enum.EnumType.__new__, enum._EnumDict.__setitem__

    def ours(namespace):
        path = f"{namespace.get('__module__')}.{namespace.get('__qualname__')}"
        return re.match(GAME_ENUM, path) and not re.search(NEEDS_DATA, path)

    def new(kind, name, bases, namespace, **settings):
        if ours(namespace) and enum.IntEnum in bases and name not in ("Act", "Luck"):
            add(namespace, "LATER", max(namespace._last_values) + 1)
        return make(kind, name, bases, namespace, **settings)

    def set_item(namespace, name, value):
        add(namespace, name, value)
        if name == "TURN" and ours(namespace) and namespace["__qualname__"] == "Op":
            add(namespace, "WEDGED", enum.auto())

    enum.EnumType.__new__, enum._EnumDict.__setitem__ = new, set_item


def main():
    grow_enums()
    # Imported only now, so that the games' enums grow.
    from test_pinned import arrays, assert_same_spaces, stored

    import meeplegym as mg
    from meeplegym.envs.interfaces.aec import GameEnv
    from meeplegym.envs.runtime.position import Position
    from meeplegym.envs.runtime.snapshot import restore

    for game in mg.games():
        setups = stored(game)["setups"]
        given = {"engine": "interpreted", "content": "standard-1"}
        envs = [mg.make(game, **given, **setup["options"]) for setup in setups]
        for env, setup in zip(envs, setups, strict=True):
            assert_same_spaces(env, setup)
        for at in stored(game)["positions"][::4]:
            position = Position(envs[at["setup"]].setup)
            restore(position.state, json.loads(at["save"])["state"], position.setup)
            position.resume()
            assert {"LATER", "WEDGED"} < set(type(position.state.frames.top.op).__members__)
            expected = arrays(game)[f"{at['name']}.state"]
            vector = GameEnv.at(position).state()
            np.testing.assert_allclose(vector, expected, atol=1e-6, err_msg=game + at["name"])


if __name__ == "__main__":
    main()
