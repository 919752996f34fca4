"""Nemesis, as the core sees it."""

from meeplegym.envs.core.game import Game, Rules
from meeplegym.envs.core.limits import LONGEST_GAME
from meeplegym.envs.nemesis.actions import ACTIONS
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.events import events
from meeplegym.envs.nemesis.features import features
from meeplegym.envs.nemesis.fill import fill
from meeplegym.envs.nemesis.hidden import resample
from meeplegym.envs.nemesis.invariants import check
from meeplegym.envs.nemesis.memory import observe_full
from meeplegym.envs.nemesis.metrics import measure, metrics
from meeplegym.envs.nemesis.names import MAX_PLAYERS, End
from meeplegym.envs.nemesis.observation import observe
from meeplegym.envs.nemesis.options import NemesisOptions, seating
from meeplegym.envs.nemesis.picture import picture
from meeplegym.envs.nemesis.presentation import PRESENTATION
from meeplegym.envs.nemesis.progress import progress
from meeplegym.envs.nemesis.prompts import caption, prompt
from meeplegym.envs.nemesis.released import RELEASED
from meeplegym.envs.nemesis.rules import steps
from meeplegym.envs.nemesis.rules.setup import set_up
from meeplegym.envs.nemesis.state import Frame, State
from meeplegym.envs.nemesis.validation import SCHEMA
from meeplegym.envs.nemesis.view import render

GAME = Game(
    name="nemesis",
    title="Nemesis",
    summary="A crew with secret objectives tries to get off an infested ship alive.",
    revision=2,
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
        measure=measure,
        check=check,
        most_steps=LONGEST_GAME,
    ),
    max_seats=MAX_PLAYERS,
    options=NemesisOptions,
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
    setups={
        "default": {},
        "two_official": {"players": 2, "rules": "official", "characters": ["soldier", "scientist"]},
        "four": {"players": 4},
        "five_talking": {"players": 5, "table_talk": True},
        "coop": {"mode": "coop", "players": 4, "table_talk": True, "rules": "official"},
        "solo": {"mode": "solo"},
    },
)
