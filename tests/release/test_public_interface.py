"""Each line of public_interface.txt is a promise. Lines may be added, never changed or removed.

`python tests/release/test_public_interface.py` prints today's interface.
"""

import inspect
from pathlib import Path

import typer

import meeplegym as mg
from meeplegym import balance
from meeplegym.cli.main import app
from meeplegym.training.recipe import LineUp, Recipe

PROMISED = Path(__file__).with_name("public_interface.txt")
MEMBERS = {
    "make": "action_names feature_names state state_space progress log render clone resampled save",
    "make_batch": "reset step observe state possible_agents action_names feature_names "
    "observation_space action_space num_envs",
    "transition": "observations masks seats game_ids progress rewards terminated truncated "
    "end_reasons final_observations",
    "make_single": "action_masks action_names feature_names",
    "simulate": "seats all_seats rewards wins decisions end_reasons metrics labels",
    "load_agent": "act",
}


def signature(name, thing):
    yield name
    if inspect.isroutine(thing):
        for place, p in enumerate(inspect.signature(thing).parameters.values()):
            position = f" at {place}" if p.kind is p.POSITIONAL_OR_KEYWORD else ""
            default = "" if p.default is p.empty else f" = {p.default!r}"
            yield f"{name}({p.name}{position}{default})"


def flags(name, command):
    yield name
    for parameter in command.params:
        for flag in parameter.opts:
            yield f"{name} {flag}"
    for word, inner in getattr(command, "commands", {}).items():
        yield from flags(f"{name} {word}", inner)


def interface():
    for module in (mg, balance):
        for name in module.__all__:
            yield from signature(f"{module.__name__}.{name}", getattr(module, name))
    game = "boss_battle"
    made = {name: getattr(mg, name)(game) for name in ("make", "make_single", "make_batch")}
    made["transition"], made["simulate"] = made["make_batch"].reset(), mg.simulate(game, games=1)
    made["load_agent"] = mg.load_agent("random")
    for owner, names in MEMBERS.items():
        for name in names.split():
            yield from signature(f"{owner}().{name}", getattr(made[owner], name))
    for game in mg.games():
        setup = mg.make(game).setup
        yield f"{game} agents {' '.join(setup.agents)}"
        yield from (f"{game} option {name} = {v!r}" for name, v in setup.option_values.items())
        yield from (f"{game} metric {metric.name}" for metric in setup.game.metrics)
        yield from (f"{game} end reason {reason}" for reason in setup.end_reasons)
    yield from (f"recipe {name}" for name in (*Recipe.model_fields, *LineUp.model_fields))
    yield from flags("$ meeplegym", typer.main.get_command(app))


def test_every_promised_name_argument_and_flag_is_still_there():
    promised = PROMISED.read_text("utf-8").splitlines()
    assert promised and sorted(set(promised) - set(interface())) == []


if __name__ == "__main__":
    print("\n".join(interface()))
