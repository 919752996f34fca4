"""Andromeda's Edge as the core sees it."""

from typing import Any

from meeplegym.envs.andromedas_edge.actions import ACTIONS
from meeplegym.envs.andromedas_edge.automa import automa
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.events import events
from meeplegym.envs.andromedas_edge.features import features
from meeplegym.envs.andromedas_edge.fill import fill
from meeplegym.envs.andromedas_edge.full_observation import observe_full
from meeplegym.envs.andromedas_edge.hidden import resample
from meeplegym.envs.andromedas_edge.invariants import check
from meeplegym.envs.andromedas_edge.metrics import measure, metrics
from meeplegym.envs.andromedas_edge.names import MAX_PLAYERS
from meeplegym.envs.andromedas_edge.observation import observe
from meeplegym.envs.andromedas_edge.options import GENESIS_MODULES, UNITY_SEAT, EdgeOptions, seating
from meeplegym.envs.andromedas_edge.picture import picture
from meeplegym.envs.andromedas_edge.presentation import PRESENTATION
from meeplegym.envs.andromedas_edge.progress import all_progress, progress
from meeplegym.envs.andromedas_edge.prompts import caption, prompt
from meeplegym.envs.andromedas_edge.released import RELEASED
from meeplegym.envs.andromedas_edge.rules import steps
from meeplegym.envs.andromedas_edge.rules.setup import set_up
from meeplegym.envs.andromedas_edge.state import End, Frame, State
from meeplegym.envs.andromedas_edge.validation import SCHEMA
from meeplegym.envs.andromedas_edge.view import render
from meeplegym.envs.core.game import Game, Rules
from meeplegym.envs.core.limits import LONGEST_GAME

_SETUPS: dict[str, dict[str, Any]] = {
    "default": {},
    "solo": {"players": 1},
    "solo_evolved": {"players": 1, "unity": "evolved", "events": "twilight"},
    "solo_hard": {"players": 1, "difficulty": "hard"},
    "solo_base": {"players": 1, "genesis": "none"},
    "two_players": {"players": 2, "events": "dawn", "genesis": ["all", "swamp_lurker"]},
    "four_players": {"players": 4, "events": "twilight", "terminus": 60},
    "five_players": {"players": 5, "terminus": 70, "genesis": ["all", "destiny"]},
    "base": {"genesis": "none"},
    "base_two_players": {"players": 2, "genesis": "none"},
    "base_four_players": {"players": 4, "genesis": "none"},
    "base_five_players": {"players": 5, "genesis": "none", "events": "twilight"},
    **{
        name: {"players": 1 + n % MAX_PLAYERS, "genesis": name}
        for n, name in enumerate(GENESIS_MODULES)
    },
    "solo_easy": {"players": 1, "difficulty": "easy", "genesis": ["vortexes", "shrines"]},
    "cosmic_debris": {"players": 2, "genesis": ["shrines", "cosmic_debris", "quasars"]},
    "vortexes": {
        "players": 4,
        "genesis": ["vortexes", "nethervoid", "exotech", "commandeering"],
        "raiders": ["hornets", "void_drake"],
        "factions": ["mecharon_synthborn", "space_pirates"],
    },
}

GAME = Game(
    name="andromedas_edge",
    title="Andromeda's Edge",
    summary="Launch ships, build a station, fight raiders and rivals, and develop planets.",
    revision=3,
    rules=Rules(
        state=State,
        frame=Frame,
        content=Content,
        steps=steps,
        set_up=set_up,
        observe=observe,
        observe_full=observe_full,
        resample=resample,
        progress=progress,
        all_progress=all_progress,
        measure=measure,
        check=check,
        most_steps=LONGEST_GAME,
        automa=automa,
    ),
    max_seats=MAX_PLAYERS,
    options=EdgeOptions,
    seating=seating,
    schema=SCHEMA,
    fill=fill,
    actions=ACTIONS,
    features=features,
    released=RELEASED,
    events=events,
    metrics=metrics,
    end_reasons=End,
    render=render,
    prompt=prompt,
    caption=caption,
    picture=picture,
    presentation=PRESENTATION,
    automa_seats=(UNITY_SEAT,),
    setups=_SETUPS,
)
