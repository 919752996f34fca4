"""Each line of public_interface.txt is a promise. Lines may be added, never changed or removed.

`python tests/release/test_public_interface.py` prints today's interface.
"""

import dataclasses
import inspect
import pkgutil
import sys
from pathlib import Path

import gymnasium
import pytest
import typer

import meeplegym as mg
from meeplegym import api, balance
from meeplegym.agents.specs import SPECS
from meeplegym.balance.request import Request
from meeplegym.cli.main import app
from meeplegym.envs import kit
from meeplegym.envs.runtime.engine import Mode
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.recipe import LineUp, Recipe

PROMISED = Path(__file__).with_name("public_interface.txt")
MEMBERS = {
    "make": "action_names feature_names state state_space progress log render clone resampled save "
    "feature_groups card_names card_features card_feature_names feature_cards action_cards "
    "describe",
    "make_batch": "reset step observe state possible_agents action_names feature_names "
    "observation_space action_space num_envs feature_groups clone load copy_lanes resample "
    "lane_patches patch_card_features",
    "transition": "observations masks seats game_ids progress rewards terminated truncated "
    "end_reasons final_observations illegal_moves",
    "make_single": "action_masks action_names feature_names feature_groups progress state describe "
    "clone",
    "make_sb3": "action_masks progress state describe lane_patches shaping",
    "make_vec": "action_masks progress state describe lane_patches",
    "simulate": "seats all_seats rewards wins decisions end_reasons metrics labels "
    "pack_hash rules_revision models illegal",
    "load_agent": "act",
    "study": "findings tables data folder",
}
# What docs/adding-a-game.md and its two example games use, by module of meeplegym.envs.core.
FOR_GAMES = {
    "actions": "ActionKind option",
    "axes": "Axis",
    "bits": "bit has each",
    "chance": "Stream.below Stream.roll Stream.uniform",
    "content": "ContentBase.includes ContentBase.allows",
    "events": "NUMBER Events.add",
    "features": "Features.add View.flag View.put View.add",
    "game": "Game Rules Seating",
    "intrinsics": "copy zero",
    "limits": "EVERYONE",
    "metrics": "Metrics.add Report.put",
    "options": "Options",
    "packs.schema": "Card Schema Settings Table between",
    "packs.store": "store store_rows",
    "packs.vocabulary": "Script Vocabulary",
    "piles": "scratch_pile Pile.top Pile.add Pile.push Pile.pop Pile.take Pile.insert "
    "Pile.insert_sorted Pile.remove Pile.shuffle Pile.reshuffle",
    "presentation": "Presentation MoveWords CardWords Standing Objective Clause",
    "records": "NONE Record i8 i16 i32 i64",
    "setup": "Setup",
    "state": "StateBase.offer StateBase.is_asked StateBase.stream StateBase.finish "
    "StateBase.emit StateBase.note_offered StateBase.note_used",
    "steps": "Steps.does Steps.offers Steps.takes best_option",
    "terms": "NO_EFFECT Node chain evaluate",
}
RESULTS = {"simulate": "random", "evaluate": "random", "tournament": "random,heuristic"}
GAME = "boss_battle"


def arguments(name, routine):
    for place, p in enumerate(inspect.signature(routine).parameters.values()):
        position = f" at {place}" if p.kind is p.POSITIONAL_OR_KEYWORD else ""
        default = "" if p.default is p.empty else f" = {p.default!r}"
        yield f"{name}({p.name}{position}{default})"


def signature(name, thing):
    yield name
    if inspect.isroutine(thing):
        yield from arguments(name, thing)


def keywords(name, owner):
    """Those that public functions pass on to a private class."""
    for p in inspect.signature(owner).parameters.values():
        if p.default is not p.empty and not p.name.startswith("_"):
            yield f"{name} takes {p.name} = {p.default!r}"


def functions():
    for module in (mg, balance):
        for name in module.__all__:
            yield from signature(f"{module.__name__}.{name}", getattr(module, name))
    yield from signature("meeplegym.__version__", mg.__version__)
    for error in (mg.InputError, mg.IllegalAction, mg.EngineFault):
        bases = error.__mro__[1 : error.__mro__.index(Exception)]
        yield from (f"{error.__name__} is a {base.__name__}" for base in bases)
    yield from arguments("gymnasium.make_vec", api.make_vector)
    yield from keywords("every game", Setup)
    yield from keywords("every experiment", Request)
    yield from (f"engine {mode.value}" for mode in Mode)
    yield from (f"agent {spec}" for spec in SPECS if " " not in spec)
    yield from (f"recipe {name}" for name in (*Recipe.model_fields, *LineUp.model_fields))


def members():
    made = {name: getattr(mg, name)(GAME) for name in ("make", "make_single", "make_batch")}
    made["transition"], made["simulate"] = made["make_batch"].reset(), mg.simulate(GAME, games=1)
    made["make_sb3"] = mg.make_sb3(GAME, 1)
    made["make_vec"] = gymnasium.make_vec(f"meeplegym/{GAME}-v1")
    made["load_agent"] = mg.load_agent("random")
    made["study"] = balance.load(PROMISED.with_name("format_1") / "experiment")
    for owner, names in MEMBERS.items():
        for name in names.split():
            yield from signature(f"{owner}().{name}", getattr(made[owner], name))
    yield from (f"render mode {mode}" for mode in made["make"].metadata["render_modes"])


def games():
    for game in mg.games():
        setup = mg.make(game).setup
        yield f"{game} agents {' '.join(setup.agents)}"
        yield from (f"{game} option {name} = {v!r}" for name, v in setup.option_values.items())
        for name, declared in setup.game.options.model_json_schema()["properties"].items():
            values = declared.get("items", declared).get("enum", ())
            yield from (f"{game} option {name} may be {value!r}" for value in values)
        yield from (f"{game} metric {metric.name}" for metric in setup.game.metrics)
        yield from (f"{game} end reason {reason}" for reason in setup.end_reasons)


def parts_of_games():
    for module, names in FOR_GAMES.items():
        for name in names.split():
            thing = pkgutil.resolve_name(f"meeplegym.envs.core.{module}:{name}")
            yield from signature(f"core.{module}.{name}", thing)
            if inspect.isclass(thing) and dataclasses.is_dataclass(thing):
                yield from arguments(f"core.{module}.{name}", thing)


def kit_names():
    yield from (f"kit.{name}" for name in kit.__all__)


def flags(name, command):
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    words = (p.name for p in command.params if p.param_type_name == "argument")
    yield from (f"{name} takes {word} at {place}" for place, word in enumerate(words))
    for word, inner in getattr(command, "commands", {}).items():
        yield from flags(f"{name} {word}", inner)


def results():
    from support.cli import run

    for command, agents in RESULTS.items():
        data = run(command, GAME, "--agents", agents, "--games", 2, "--json").json()
        yield from (f"$ meeplegym {command} --json gives {key}" for key in data)


def interface():
    commands = flags("$ meeplegym", typer.main.get_command(app))
    return [
        *functions(),
        *members(),
        *games(),
        *parts_of_games(),
        *kit_names(),
        *commands,
        *results(),
    ]


@pytest.fixture(scope="module")
def today():
    return set(interface())


@pytest.fixture
def promised():
    return set(PROMISED.read_text("utf-8").splitlines())


def test_every_promised_name_argument_and_flag_is_still_there(promised, today):
    assert promised and sorted(promised - today) == []


def test_every_new_argument_has_a_default(promised, today):
    added = (line.rpartition("(") for line in today - promised if line.endswith(")"))
    assert [(name, rest) for name, _, rest in added if name in promised and "=" not in rest] == []


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))
    print("\n".join(interface()))
