"""What each legal move costs and does in this position."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.presentation import MoveWords
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import capitalised, counted
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.actions import Act, target_of
from meeplegym.envs.endogenesis.names import MAX_HAND, Timing
from meeplegym.envs.endogenesis.rules.building import health_cost
from meeplegym.envs.endogenesis.rules.effects import owner_of_slots
from meeplegym.envs.endogenesis.rules.fighters import monster_card
from meeplegym.envs.endogenesis.rules.powers import cost_of, hit_bonus, strikes_true
from meeplegym.envs.endogenesis.state import Attack, Op, Phase, State, is_player
from meeplegym.envs.endogenesis.tables import MONSTERS, SKILLS, WONDERS, knowledge_rows
from meeplegym.envs.endogenesis.wording import facts, reward_text, row_text, script_text, skill_cost
from meeplegym.envs.runtime.setup import Setup

GROUPS = {
    "Act": (Act.USE, Act.WONDER, Act.PRISM),
    "Gain a class": (Act.CLASS,),
    "Build your character": (Act.EQUIP, Act.UPGRADE, Act.UPGRADE_HEALTH),
    "Discard for energy": (Act.ENERGY,),
}
_GROUP_OF: dict[int, str] = {act: group for group, acts in GROUPS.items() for act in acts}
_FOR_GOOD = (Act.ENERGY, Act.UPGRADE, Act.UPGRADE_HEALTH, Act.WONDER, Act.CLASS, Act.PRISM)


def move_words(state: State, setup: Setup, act: int, item: int) -> MoveWords:
    frame, card = state.frames.top, None
    if act in (Act.USE, Act.UPGRADE, Act.SLOT) and frame.op != Op.EQUIP_SLOT:
        owner = owner_of_slots(frame)
        if has(hidden.slots_known(setup.content, state.players[owner], frame.seat, owner), item):
            card = SKILLS, state.players[owner].slots[item].card
    return MoveWords(
        cost=_cost(state, setup, act, item),
        effect=" ".join(filter(None, _effect(state, setup, act, item))),
        group=_GROUP_OF.get(act, "") if frame.op in (Op.TURN, Op.BUILD) else "",
        for_good=act in _FOR_GOOD,
        last=act in (Act.PASS, Act.SKIP),
        card=card,
    )


def _cost(state: State, setup: Setup, act: int, item: int) -> str:
    content, frame = setup.content, state.frames.top
    match act:
        case Act.USE:
            row = setup.pack[SKILLS][state.players[frame.seat].slots[item].card]
            return skill_cost(row, cost_of(state, content, frame.seat, item))
        case Act.WONDER if frame.op != Op.KEEP_WONDER and content.wonders[item].cost:
            return f"{content.wonders[item].cost} energy"
        case Act.UPGRADE:
            return "1 shard"
        case Act.UPGRADE_HEALTH:
            return counted(health_cost(content, state.max_health[frame.seat]), "shard")
        case Act.CLASS:
            return "a glyph"
        case Act.PRISM:
            return "a prism"
    return ""


def _effect(state: State, setup: Setup, act: int, item: int) -> list[str]:
    pack, content, frame = setup.pack, setup.content, state.frames.top
    seat, player = frame.seat, state.players[frame.seat]
    match act:
        case Act.PASS | Act.SKIP if frame.op == Op.TURN:
            return _turn_end(state, setup, seat, act == Act.SKIP)
        case Act.ENERGY if not content.cards[item].skill and content.cards[item].on_discard:
            return [script_text(knowledge_rows(pack)[item], "on_discard", pack)]
        case Act.EQUIP:
            row = pack[SKILLS][item]
            shards = player.slots[frame.slot].shards if frame.op == Op.REPLACE else 0
            return [
                "A reaction, kept face down." * (row.timing == Timing.REACTION),
                f"Each use costs {skill_cost(row)}.",
                row_text(row, pack, shards),
                "It is a true strike." * row.true_strike,
            ]
        case Act.SLOT if frame.op == Op.EQUIP_SLOT:
            held, waits = player.slots[item], state.phase == Phase.PLAYER_TURNS
            old = held.card != NONE and f"{pack[SKILLS][held.card].name} returns to your hand."
            row = pack[SKILLS][frame.card]
            wait = f"{row.name} cannot be used this turn." * waits
            return [old or "", row_text(row, pack, held.shards), wait]
        case Act.UPGRADE:
            return _upgrade(state, setup, seat, item)
        case Act.UPGRADE_HEALTH:
            health, maximum = state.health[seat] + 1, state.max_health[seat] + 1
            left = hidden.wonder_deck_seen(state, content, seat)
            wonder = has(content.wonder_health, maximum) and left > 0
            return [f"Your health becomes {health} of {maximum}.", "You gain a wonder." * wonder]
        case Act.USE:
            held, bonus = player.slots[item], hit_bonus(state, content, seat, item, False)
            true = frame.op == Op.TURN and strikes_true(state, content, seat, item)
            short = cost_of(state, content, seat, item) > state.turn.energy[seat]
            return [
                row_text(pack[SKILLS][held.card], pack, held.shards),
                f"Each hit deals {bonus:+} damage." * bool(bonus),
                "It is a true strike." * true,
                "You discard cards for the energy." * short,
            ]
        case Act.WONDER:
            kind = f"{capitalised(', '.join(facts(pack[WONDERS][item])))}."
            return [kind * (frame.op == Op.KEEP_WONDER), row_text(pack[WONDERS][item], pack)]
        case Act.PRISM:
            return [f"Deal {content.chaos_royale.prism_damage} damage, which it cannot answer."]
        case Act.OPPONENT | Act.MONSTER:
            return _target(state, setup, target_of(seat, act, item, content.seats))
    return []


def _turn_end(state: State, setup: Setup, seat: int, skips: bool) -> list[str]:
    content, hand = setup.content, len(state.players[seat].hand)
    reshuffles = not content.royale and not state.turn.reshuffled
    left = len(state.deck) + reshuffles * len(state.discards)
    drawn = skips * max(0, min(content.skip_draw, left, MAX_HAND - hand))
    over, energy = hand + drawn - content.hand_limit, state.turn.energy[seat]
    return [
        f"Draw {counted(drawn, 'card') if drawn else 'nothing'}, and your turn ends." * skips,
        f"Your {energy} energy is lost." * bool(energy),
        f"You must discard {counted(over, 'card')} to meet the hand limit." * (over > 0),
    ]


def _upgrade(state: State, setup: Setup, seat: int, slot: int) -> list[str]:
    held = state.players[seat].slots[slot]
    said = f"The slot will hold {counted(held.shards + 1, 'shard')} for good."
    if held.card == NONE:
        return [said]
    row = setup.pack[SKILLS][held.card]
    now, then = (row_text(row, setup.pack, held.shards + more) for more in (0, 1))
    return [f"It will read: {then}" if then != now else "This skill does not change yet.", said]


def _target(state: State, setup: Setup, target: int) -> list[str]:
    battle, turn = state.battle, state.turn
    answerable = battle.attack == Attack.SKILL and not battle.true_strike
    answerable = answerable and not has(turn.stunned, target)
    if is_player(target):
        ready = bool(state.players[target].face_down & ~turn.exhausted[target])
        reward = counted(setup.content.kill_shards + state.pot, "shard")
        return [f"A kill gives {reward}.", "They may use a reaction." * (answerable and ready)]
    row = setup.pack[MONSTERS][monster_card(state, target)]
    said = [f"A kill gives {reward_text(row)}."]
    if answerable and row.reaction and not has(turn.reacted, target):
        said.append(f"Its reaction: {script_text(row, 'reaction', setup.pack)}")
    if row.death_cry:
        said.append(f"When it dies: {script_text(row, 'death_cry', setup.pack)}")
    return said
