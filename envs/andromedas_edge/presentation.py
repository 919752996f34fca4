"""The game's words for people, and its ending."""

from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.events import SOURCES
from meeplegym.envs.andromedas_edge.glossary import card, terms
from meeplegym.envs.andromedas_edge.moves import GROUPS, move
from meeplegym.envs.andromedas_edge.names import Why
from meeplegym.envs.andromedas_edge.procedure import automata
from meeplegym.envs.andromedas_edge.rules.scoring import final_score, score_parts
from meeplegym.envs.andromedas_edge.state import End, State
from meeplegym.envs.andromedas_edge.tables import FACTIONS
from meeplegym.envs.core.presentation import Presentation, Standing
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted
from meeplegym.envs.runtime.setup import Setup


def _why(state: State, setup: Setup) -> str:
    content: Content = setup.content
    cause = (
        f"A score reached the terminus of {content.terminus} VP, and everyone had one more turn."
    )
    if state.flow.end_reason == End.TURN_LIMIT:
        cause = f"The game reached its limit of {counted(content.turn_limit, 'turn')} each."
    scores = [final_score(state, content, seat) for seat in content.each_seat()]
    if scores.count(max(scores)) == 1:
        return f"{cause} The highest final score wins."
    ties = "A tie goes to more modules, then to more resources, and is then shared."
    if content.unity_seat != NONE:
        ties = "Unity wins a tie."
    return f"{cause} The highest final scores are equal. {ties}"


def _standing(state: State, setup: Setup, seat: int) -> Standing:
    parts = score_parts(state, setup.content, seat)
    sources = SOURCES | {Why.PLAY: "scored during play"}
    faction = state.players[seat].faction
    return Standing(
        fate=f"Played the {setup.pack[FACTIONS][faction].name}." if faction != NONE else "",
        score=[(sources[Why(why)], vp) for why, vp in parts if vp or why == Why.PLAY],
    )


PRESENTATION = Presentation(
    move=move,
    groups=GROUPS,
    card=card,
    terms=terms,
    why=_why,
    standing=_standing,
    automata=automata,
    automa_options={"players": 1},
)
