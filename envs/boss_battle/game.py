"""Boss Battle, as the core sees it."""

from meeplegym.envs.boss_battle import view
from meeplegym.envs.boss_battle.actions import ACTIONS
from meeplegym.envs.boss_battle.automa import automa
from meeplegym.envs.boss_battle.board import SEATS
from meeplegym.envs.boss_battle.content import SCHEMA, Content, fill
from meeplegym.envs.boss_battle.events import events
from meeplegym.envs.boss_battle.hidden import resample
from meeplegym.envs.boss_battle.invariants import check
from meeplegym.envs.boss_battle.metrics import measure, metrics, progress
from meeplegym.envs.boss_battle.observation import features, observe
from meeplegym.envs.boss_battle.options import BossBattleOptions, seating
from meeplegym.envs.boss_battle.picture import picture
from meeplegym.envs.boss_battle.rules import countdown, resolution, steps  # noqa: F401
from meeplegym.envs.boss_battle.rules.setup import set_up
from meeplegym.envs.boss_battle.state import End, Frame, State
from meeplegym.envs.core.game import Game, Rules

GAME = Game(
    name="boss_battle",
    title="Boss Battle: Ash and Bone",
    summary="Three heroes fight one boss over three lanes of queued cards.",
    rules=Rules(
        state=State,
        frame=Frame,
        content=Content,
        steps=steps,
        set_up=set_up,
        observe=observe,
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
    events=events,
    metrics=metrics,
    end_reasons=End,
    render=view.render,
    prompt=view.prompt,
    caption=view.caption,
    picture=picture,
    setups={
        "default": {},
        "automated_boss": {"automated": ["boss_0"]},
        "automated_heroes": {"automated": ["hero_0", "hero_1", "hero_2"]},
        "solo_hero": {
            "automated": ["hero_0", "hero_2", "boss_0"],
            "heroes": ["guardian", "trapper", "healer"],
            "boss": "bone_regent",
        },
    },
)
