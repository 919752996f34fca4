"""The one import that a game's author needs. docs/kit.md describes every name."""

from pydantic import Field

from meeplegym.envs.core.actions import ActionKind, act_of, item_of, option
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.bits import (
    Bits,
    after,
    bit,
    clamp,
    each,
    each_from_last,
    first,
    has,
    last,
    set_of,
    several,
    with_member,
    without,
)
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.common_words import CommonWords
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.events import NUMBER, SEAT, Events
from meeplegym.envs.core.features import Features, View
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.game import Game, Rules, Seating, player_names
from meeplegym.envs.core.intrinsics import copy, zero
from meeplegym.envs.core.knowledge import (
    deal_hand,
    deal_unseen,
    face,
    face_down,
    knowers,
    knows,
    pool_deck,
    pool_hand,
    pool_unseen,
    redeal_deck,
    redeal_unseen,
)
from meeplegym.envs.core.limits import EVERYONE, MAX_SEATS
from meeplegym.envs.core.metrics import Metrics, Report
from meeplegym.envs.core.options import Options
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.recall import recall_script
from meeplegym.envs.core.packs.schema import (
    Card,
    Row,
    Schema,
    Settings,
    Table,
    at_most,
    between,
    exactly,
)
from meeplegym.envs.core.packs.store import store, store_rows
from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Condition,
    Effects,
    Flag,
    Name,
    Names,
    Number,
    Ref,
    Script,
    Vocabulary,
)
from meeplegym.envs.core.piles import Pile, scratch_pile
from meeplegym.envs.core.presentation import (
    CardWords,
    Clause,
    MoveWords,
    Objective,
    Presentation,
    Standing,
)
from meeplegym.envs.core.records import NONE, Record, i8, i16, i32, i64
from meeplegym.envs.core.scripts import Interpreter
from meeplegym.envs.core.seats import NOBODY, Seat, Seats, clockwise, next_in_turn, rivals
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.steps import Steps, best_option
from meeplegym.envs.core.terms import NO_EFFECT, Node, chain, evaluate
from meeplegym.envs.core.wording import counted, joined, words
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.narration.players import player_name
from meeplegym.envs.runtime.scenario import Scenario
from meeplegym.envs.runtime.setup import Setup

__all__ = [
    "EVERYONE",
    "MAX_SEATS",
    "NOBODY",
    "NONE",
    "NO_EFFECT",
    "NUMBER",
    "SEAT",
    "ActionKind",
    "Amount",
    "Axis",
    "Bits",
    "Box",
    "Canvas",
    "Card",
    "CardWords",
    "Clause",
    "CommonWords",
    "Condition",
    "ContentBase",
    "Effects",
    "Events",
    "Features",
    "Field",
    "Flag",
    "FrameBase",
    "Game",
    "InputError",
    "Interpreter",
    "Metrics",
    "MoveWords",
    "Name",
    "Names",
    "Node",
    "Number",
    "Objective",
    "Options",
    "Pack",
    "Pile",
    "Presentation",
    "Record",
    "Ref",
    "Report",
    "Row",
    "Rules",
    "Scenario",
    "Schema",
    "Script",
    "Seat",
    "Seating",
    "Seats",
    "Settings",
    "Setup",
    "Standing",
    "StateBase",
    "Steps",
    "Stream",
    "Table",
    "View",
    "Vocabulary",
    "act_of",
    "after",
    "at_most",
    "best_option",
    "between",
    "bit",
    "chain",
    "clamp",
    "clockwise",
    "copy",
    "counted",
    "deal_hand",
    "deal_unseen",
    "each",
    "each_from_last",
    "evaluate",
    "exactly",
    "face",
    "face_down",
    "first",
    "has",
    "i8",
    "i16",
    "i32",
    "i64",
    "in_words",
    "item_of",
    "joined",
    "knowers",
    "knows",
    "last",
    "next_in_turn",
    "option",
    "player_name",
    "player_names",
    "pool_deck",
    "pool_hand",
    "pool_unseen",
    "recall_script",
    "redeal_deck",
    "redeal_unseen",
    "rivals",
    "scratch_pile",
    "set_of",
    "several",
    "store",
    "store_rows",
    "with_member",
    "without",
    "words",
    "zero",
]
