"""Endogenesis as the core sees it."""

from meeplegym.envs.core.game import Game, Rules
from meeplegym.envs.core.limits import LONGEST_GAME
from meeplegym.envs.endogenesis.actions import ACTIONS
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.events import events
from meeplegym.envs.endogenesis.features import features
from meeplegym.envs.endogenesis.fill import fill
from meeplegym.envs.endogenesis.hidden import resample
from meeplegym.envs.endogenesis.invariants import check
from meeplegym.envs.endogenesis.memory import observe_full
from meeplegym.envs.endogenesis.metrics import measure, metrics
from meeplegym.envs.endogenesis.names import MAX_PLAYERS
from meeplegym.envs.endogenesis.observation import observe
from meeplegym.envs.endogenesis.options import EndogenesisOptions, seating
from meeplegym.envs.endogenesis.picture import picture
from meeplegym.envs.endogenesis.presentation import PRESENTATION
from meeplegym.envs.endogenesis.progress import all_progress, progress
from meeplegym.envs.endogenesis.prompts import caption, prompt
from meeplegym.envs.endogenesis.released import RELEASED
from meeplegym.envs.endogenesis.rules import steps
from meeplegym.envs.endogenesis.rules.setup import set_up
from meeplegym.envs.endogenesis.state import End, Frame, State
from meeplegym.envs.endogenesis.validation import SCHEMA
from meeplegym.envs.endogenesis.view import render

GAME = Game(
    name="endogenesis",
    title="Endogenesis",
    summary="Spirits build sets of skills and race for the killing blow on legendary monsters.",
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
        all_progress=all_progress,
        measure=measure,
        check=check,
        most_steps=LONGEST_GAME,
    ),
    max_seats=MAX_PLAYERS,
    options=EndogenesisOptions,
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
        **{f"standard_{n}": {"players": n} for n in (2, 4, 5)},
        **{f"tactical_{n}": {"mode": "tactical", "players": n} for n in (2, 3, 4, 5)},
        "royale_solo": {"mode": "chaos_royale"},
        "royale_solo_hard": {"mode": "chaos_royale", "difficulty": "hard"},
        "royale_pair_easy": {"mode": "chaos_royale", "players": 2, "difficulty": "easy"},
    },
)
