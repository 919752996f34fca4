"""The game's words for people: players' names and the ending."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.presentation import Clause, Objective, Presentation, Standing
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import chain
from meeplegym.envs.core.wording import capitalised, counted
from meeplegym.envs.nemesis.actions import WORLD
from meeplegym.envs.nemesis.card_text import card_words, clause_texts, terms
from meeplegym.envs.nemesis.events import CAUSES, ENDINGS
from meeplegym.envs.nemesis.move_text import GROUPS, move_words
from meeplegym.envs.nemesis.names import End, Fate, Mode
from meeplegym.envs.nemesis.rules.victory import goal_met
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.tables import CHARACTERS, OBJECTIVES
from meeplegym.envs.nemesis.view import known_objectives
from meeplegym.envs.runtime.setup import Setup


def _player(state: State, setup: Setup, seat: int) -> str:
    """Objectives go by a player's number, which is dealt."""
    player = state.players[seat]
    if player.character == NONE:
        return f"Crew #{player.number}"
    return f"{setup.pack[CHARACTERS][player.character].name} #{player.number}"


def _why(state: State, setup: Setup) -> str:
    said, working = [f"{ENDINGS[state.end_reason]}."], state.working_engines.bit_count()
    if state.arrival != NONE:
        said.append(f"It reaches {WORLD.words(setup.pack)[state.arrival]}.")
    elif state.ship_destroyed and state.end_reason in (End.JUMP, End.EVACUATED):
        said.append(f"With only {counted(working, 'working engine')}, it is destroyed.")
    if setup.content.mode == Mode.COOP:
        return " ".join([*said, "The crew wins if anyone survives and every objective is met."])
    return " ".join([*said, "Whoever survives with their objective met wins."])


def _fate(state: State, setup: Setup, seat: int) -> str:
    player = state.players[seat]
    when = f"in round {player.left_in_round}" if player.left_in_round else "earlier"
    escaped = player.pod != NONE and has(state.pods[player.pod].crew, seat)
    left = f"Escaped in pod {player.pod + 1} {when}" if escaped else f"Hibernated {when}"
    match player.fate:
        case Fate.ALIVE:
            return f"{left}, and survived."
        case Fate.ENGINES:
            return f"{left}, and died when the engines failed."
        case Fate.DESTINATION:
            world = WORLD.words(setup.pack)[state.arrival]
            return f"{left}, and never woke: the ship went to {world}."
        case Fate.CONTAMINATION:
            return f"{left}, but was infected, and drew contamination in the last check."
        case Fate.JUMP:
            return "Was still awake aboard when the ship jumped, and died."
        case Fate.EXPLOSION:
            return "Was aboard when the ship was destroyed, and died."
    return f"Died of {CAUSES[player.fate]} {when}."


def _objective(state: State, setup: Setup, seat: int, objective: int) -> Objective:
    content, row = setup.content, setup.pack[OBJECTIVES][objective]
    data, ways = content.objectives[objective], []
    for way, script in ((row.goal, data.goal), (row.alternative, data.alternative)):
        met = (goal_met(state, content, seat, goal) for goal in chain(content.effects, script))
        texts = clause_texts(way, setup.pack)
        texts[:1] = map(capitalised, texts[:1])
        ways += [list(map(Clause, texts, met))] * bool(way)
    return Objective(row.name, ways)


def _standing(state: State, setup: Setup, seat: int) -> Standing:
    held = known_objectives(state.players[seat], NONE)
    objectives = [_objective(state, setup, seat, objective) for objective in held]
    return Standing(fate=_fate(state, setup, seat), objectives=objectives)


PRESENTATION = Presentation(
    player=_player,
    move=move_words,
    groups=tuple(GROUPS),
    card=card_words,
    terms=terms,
    why=_why,
    standing=_standing,
)
