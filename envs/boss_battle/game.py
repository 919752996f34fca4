"""Boss Battle, as the core sees it."""

from meeplegym.envs.boss_battle.actions import ACTIONS
from meeplegym.envs.boss_battle.automa import automa
from meeplegym.envs.boss_battle.board import SEATS
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.events import events
from meeplegym.envs.boss_battle.features import features
from meeplegym.envs.boss_battle.fill import fill
from meeplegym.envs.boss_battle.hidden import resample
from meeplegym.envs.boss_battle.invariants import check
from meeplegym.envs.boss_battle.metrics import measure, metrics
from meeplegym.envs.boss_battle.observation import observe
from meeplegym.envs.boss_battle.options import BossBattleOptions, seating
from meeplegym.envs.boss_battle.picture import picture
from meeplegym.envs.boss_battle.presentation import PRESENTATION
from meeplegym.envs.boss_battle.progress import progress
from meeplegym.envs.boss_battle.prompts import caption, prompt
from meeplegym.envs.boss_battle.recollection import observe_full
from meeplegym.envs.boss_battle.released import RELEASED
from meeplegym.envs.boss_battle.rules import steps
from meeplegym.envs.boss_battle.rules.setup import set_up
from meeplegym.envs.boss_battle.state import End, Frame, State
from meeplegym.envs.boss_battle.validation import SCHEMA
from meeplegym.envs.boss_battle.view import render
from meeplegym.envs.core.game import Game, Rules

GAME = Game(
    name="boss_battle",
    title="Boss Battle: Ash and Bone",
    summary="Three heroes fight one boss over three lanes of queued cards.",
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
        automa=automa,
    ),
    max_seats=SEATS,
    options=BossBattleOptions,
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
        "automated_boss": {"automated": ["boss_0"]},
        "automated_heroes": {"automated": ["hero_0", "hero_1", "hero_2"]},
        "solo_hero": {
            "automated": ["hero_0", "hero_2", "boss_0"],
            "heroes": ["guardian", "trapper", "healer"],
            "boss": "bone_regent",
        },
        "easy_boss": {"automated": ["boss_0"], "difficulty": "easy"},
        "hard_boss": {"automated": ["boss_0"], "difficulty": "hard"},
    },
)
