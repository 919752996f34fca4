"""The game's words for people: what moves cost and do, its cards and terms, and the ending."""

from typing import Any

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.packs.schema import Row, Table
from meeplegym.envs.core.presentation import CardWords, Presentation, Standing
from meeplegym.envs.core.wording import counted, joined
from meeplegym.envs.endogenesis import wording
from meeplegym.envs.endogenesis.moves import GROUPS, move_words
from meeplegym.envs.endogenesis.names import Mode, Size
from meeplegym.envs.endogenesis.rules.endings import prism_points, score, shard_score
from meeplegym.envs.endogenesis.state import End, State
from meeplegym.envs.endogenesis.tables import SkillRow
from meeplegym.envs.runtime.setup import Setup


def _card(setup: Setup, table: Table[Any], row: Row) -> CardWords:
    lines, content = wording.row_lines(row, setup.pack), setup.content
    if isinstance(row, SkillRow):
        most = content.basic_shards if row.size == Size.BASIC else content.ultimate_shards
        lines.append(wording.levels_text(row, most))
    return CardWords(wording.facts(row), "\n".join(filter(None, lines)))


def _prism(setup: Setup) -> str:
    content = setup.content
    if content.royale:
        return f"Spend one to deal {content.chaos_royale.prism_damage} damage to a monster."
    if content.mode == Mode.TACTICAL:
        points = joined(map(str, content.tactical.prism_points), "or")
        return f"You gain at most one a round. One, two or three score {points}."
    return (
        f"A player with {content.prisms_to_win} wins. Once two players have "
        f"{content.prisms_to_score}, the higher score of the two wins."
    )


def _terms(setup: Setup) -> dict[str, str]:
    friends = "your partner" if setup.content.royale else "nobody else"
    return {
        "prism": f"The reward for killing a legendary monster. {_prism(setup)}",
        "shard": "Spent for good on a slot or on maximum health. Held or spent, it scores a point.",
        "energy": "Pays for skills. You gain it by discarding cards, and lose it as any turn ends.",
        "exhausted": "The skill was just used or equipped, and is ready again when this turn ends.",
        "reaction": "A player's lies face down and answers a skill that targets them. A monster's "
        "answers the first skill that targets it in a turn.",
        "ultimate": "It fits only the ultimate slot, once all three basic slots are filled.",
        "defence": "Each point stops 1 damage in this battle.",
        "true strike": "No reaction can answer it, though a reactive wonder can.",
        "marked": "Until this turn ends, some cards do more to this target.",
        "stunned": "Until this turn ends it cannot act or react. Its own turn ends at once.",
        "wonder": "A card that is played from hand without a slot. No reaction can answer it.",
        "glyph": "Play it to gain a class, once your four skills qualify and anyone has a prism.",
        "distortion": "A rule for the whole table. A new one replaces the last.",
        "mercy": "The monster goes under the chaos deck instead of appearing.",
        "friend": f"To a player: you and {friends}. To a monster: the monsters.",
    }


def _why(state: State, setup: Setup) -> str:
    content, names = setup.content, setup.seat_names
    winners = [seat for seat in each(content.players) if state.flow.rewards[seat] > 0]
    match End(state.flow.end_reason):
        case End.PRISMS:
            prisms = counted(content.prisms_to_win, "prism")
            return f"{joined(names[seat] for seat in winners)} reached {prisms}."
        case End.CHAOS_CLEARED:
            return "Every monster in the chaos deck is dead."
        case End.ALL_DEAD:
            return f"Every player died, {_monsters_left(state, setup)}."
        case End.OUT_OF_CARDS:
            return f"The knowledge deck and every hand ran out, {_monsters_left(state, setup)}."
        case End.ROUND_LIMIT if content.royale:
            return f"Round {state.round}, the last, ended {_monsters_left(state, setup)}."
        case End.ROUND_LIMIT:
            cause = f"Round {state.round} was the last, so the most prisms win, and then"
        case _ if content.mode == Mode.TACTICAL:
            cause = f"All {state.round} rounds are over, so"
        case _:
            enough = content.prisms_to_score
            rivals = (names[s] for s in each(content.players) if state.players[s].prisms >= enough)
            cause = f"{joined(rivals)} have {counted(enough, 'prism')} each, so between them"
    return f"{cause} the highest score wins. Maximum health breaks a tie."


def _monsters_left(state: State, setup: Setup) -> str:
    total = counted(setup.content.monster_count, "monster")
    return f"with {state.monsters_killed} of {total} killed"


def _standing(state: State, setup: Setup, seat: int) -> Standing:
    content, player, tally = setup.content, state.players[seat], state.tallies[seat]
    kills = f"Killed {counted(tally.monster_kills, 'monster')}"
    if content.royale:
        return Standing(fate=f"{kills} and {'survived' if has(state.present, seat) else 'died'}.")
    fate = (
        f"{kills} and {counted(tally.player_kills, 'opponent')}, "
        f"died {counted(tally.deaths, 'time')} and holds {counted(player.prisms, 'prism')}."
    )
    on_slots = sum(place.shards for place in player.slots)
    shards = shard_score(content, player, state.max_health[seat])
    sources = [
        ("maximum health, in shards", shards - on_slots - player.shards),
        ("shards on slots", on_slots),
        ("unspent shards", player.shards),
    ]
    if content.mode == Mode.TACTICAL:
        prisms = prism_points(content, player.prisms)
        lead = score(state, content, seat) - shards - prisms
        sources += [("prisms", prisms), ("highest maximum health", lead)]
    return Standing(fate=fate, score=sources)


PRESENTATION = Presentation(
    move=move_words, groups=tuple(GROUPS), card=_card, terms=_terms, why=_why, standing=_standing
)
