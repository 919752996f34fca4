"""Cards and terms, in a player's words."""

from typing import Any

from meeplegym.envs.andromedas_edge import tables
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import bundle, describe, unit
from meeplegym.envs.andromedas_edge.names import (
    CardKind,
    Hull,
    Kind,
    Power,
    Rank,
    Slot,
    Start,
    Timing,
)
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.presentation import CardWords
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, joined, words
from meeplegym.envs.runtime.setup import Setup

MOMENTS = {
    Timing.OWN_TURN: "on your turn",
    Timing.ANY_TURN: "on any player's turn",
    Timing.LAUNCH: "before you launch",
    Timing.RETURN: "while you return to station",
    Timing.STRIKE: "before a raider strikes",
    Timing.ESCALATION: "in a battle's escalation",
    Timing.DIPLOMACY: "in a battle's diplomacy step",
    Timing.PREPARATIONS: "in a battle's preparations",
    Timing.AFTER_ROLL: "after the dice are rolled",
    Timing.DEFEAT: "when you lose a battle",
    Timing.RAIDERS_WIN: "when raiders win a battle",
    Timing.DAMAGE: "before your ships take damage",
    Timing.EVENT_SCORING: "before an event is scored",
    Timing.OWN_STEP: "before you advance on a track",
    Timing.RIVAL_STEP: "when an opponent advances on a track",
    Timing.MOVEMENT: "when your ship uses Jump, Voyage or Attack",
}
_KINDS = {
    CardKind.EVENT: "Playing it advances the event marker.",
    CardKind.SUSTAIN: "It stays in play until you return to station.",
    CardKind.PERMANENT: "It stays in play for good.",
}
_POWERS = {
    Power.ENERGY_DRAIN: "While it is on the board, playing a card costs 1 energy or 1 VP.",
    Power.SMUGGLED_COMPONENTS: "While it is on the board, developing costs {amount} less.",
    Power.ABDUCTION: "On entering, it takes up to {amount} of each player's leaders from regions"
    " other than Alliance Bases.",
    Power.DEVASTATING_STRIKE: "It has +{amount} targeting in a turn in which it struck.",
    Power.TENTACLES: "When its battle begins, every adjacent ship that can enter is pulled in.",
    Power.FREEZE: "No ship may join its battle in escalation.",
    Power.BARRAGE: "When it wins, each player in the battle damages one of their modules.",
    Power.IONIC_DISRUPTION: "When it strikes, each player damages one of their ships there.",
    Power.HORNET_STING: "Whoever commandeers one may give it up to add a result to a roll.",
    Power.HIVE: "It carries {amount} Hornets, loses one to each damage, and leaves with the last.",
    Power.HOP: "It strikes only from the very end of its range. It carries {amount} modules, loses"
    " one to each damage, and leaves with the last.",
    Power.OMNISCIENCE: "It strikes at an Alliance Base from any distance.",
    Power.PREDICTABLE: "It never rolls: its dice always show {results}.",
    Power.SHADOW_WARP: "When it strikes, each player moves one of their ships there to the"
    " Nethervoid.",
}
_STARTS = {
    Start.NEBULA: "a random nebula",
    Start.PLANET: "the newest planet",
    Start.NETHERVOID: "the Nethervoid",
}
_SLOTS = {
    Slot.INPUT: "Input slot (filling it scores {} VP): it works only with a moon here, whose"
    " resources you pay at each activation.",
    Slot.OUTPUT: "Output slot (filling it scores {} VP): a moon here pays out at each activation.",
}


def power_words(row: tables.RaiderRow) -> str:
    meaning = _POWERS[row.power].format(amount=row.amount, results=joined(map(str, row.results)))
    return f"{words(row.power).title()}: {meaning}"


def module_rules(pack: Pack, row: tables.ModuleRow) -> str:
    slot = _SLOTS.get(row.slot, "").format(row.slot_vp)
    return _lines(pack, row.effect, row.scoring, slot)


def _lines(pack: Pack, *parts: Script | str) -> str:
    return "\n".join(
        part if isinstance(part, str) else in_words(part, pack) for part in parts if part
    )


def _values(row: Any) -> list[str]:
    facts = [f"range {row.range}", f"weapons {row.weapons}", f"shields {row.shields}"]
    facts += [f"targeting +{row.targeting}"] * bool(row.targeting)
    return facts + [words(keyword).title() for keyword in getattr(row, "keywords", ())]


def _raider(pack: Pack, row: tables.RaiderRow) -> CardWords:
    start = _STARTS.get(row.start) or f"the {pack[tables.SITES][row.base].name}"
    swarm = "Swarm: all its figures in range strike together." * (row.rank == Rank.S)
    power = power_words(row) if row.power else ""
    rules = _lines(pack, swarm, power, f"Reward: {in_words(row.reward, pack)}")
    return CardWords([f"class {row.rank.name} raider", *_values(row), f"enters at {start}"], rules)


def _site(pack: Pack, row: tables.SiteRow) -> CardWords:
    facts = ["Alliance Base"] * (row.kind == Kind.BASE) + ["needs Voyage"] * row.voyage
    when = "Once it is restored, each" if row.kind in (Kind.STAR, Kind.SHRINE) else "Each"
    scores = f"{when} adjacent development scores {row.vp} VP at the end." * bool(row.vp)
    return CardWords(facts, _lines(pack, row.action, scores))


def card(setup: Setup, table: Table[Any], row: Any) -> CardWords:
    pack = setup.pack
    match row:
        case tables.TacticRow():
            facts = ["exotech"] * row.exotech + [f"play {MOMENTS[row.timing]}"]
            return CardWords(facts, _lines(pack, row.effect, _KINDS.get(row.kind, "")))
        case tables.ModuleRow():
            facts = [f"{'core ' * row.core}{words(row.row)} module"]
            facts += ["arrives damaged"] * row.damaged
            halves = (row.left_vp, "left"), (row.right_vp, "right")
            facts += [f"{vp} VP in its {side} half slot" for vp, side in halves if vp]
            return CardWords(facts, module_rules(pack, row))
        case tables.FactionRow():
            start = f"At the start: {in_words(row.start, pack)}"
            own = (
                [f"own upgrade: {pack[tables.UPGRADES][row.upgrade].name}"]
                if row.upgrade != NONE
                else []
            )
            return CardWords(["faction", *own], _lines(pack, row.ability, row.scoring, start))
        case tables.UpgradeRow():
            facts = [f"upgrades your {words(Hull(row.ship))}", *_values(row)]
            return CardWords(facts, _lines(pack, row.ability))
        case tables.ShipRow():
            return CardWords([*_values(row), f"costs {describe(bundle(row.cost))}"])
        case tables.TokenRow():
            kind = "supremacy" if row.supremacy else "discovery"
            return CardWords(
                [f"{kind} token", "spend it as a free action"], _lines(pack, row.effect)
            )
        case tables.DevelopmentRow():
            facts = [f"{words(row.track)} development", "use it once, as a free action"]
            return CardWords(facts, _lines(pack, row.effect))
        case tables.EventRow():
            facts = [
                f"scores the {words(row.track)} track",
                f"calls the class {row.rank.name} raider",
            ]
            return CardWords(facts, _lines(pack, row.effect))
        case tables.RaiderRow():
            return _raider(pack, row)
        case tables.SiteRow():
            return _site(pack, row)
        case tables.PlanetRow():
            price = f"{counted(row.leaders, 'leader')}, {describe(bundle(row.cost))}"
            gives = (
                f"A launch here claims its top moon, or else gives {describe(unit(row.resource))}."
            )
            return CardWords([f"{words(row.track)} planet", f"develops for {price}"], gives)
        case tables.UnityRow() if row.holds_at(setup.options.level):
            return CardWords([f"Unity's {words(row.decision)} rule"], _lines(pack, row.rule))
        case tables.CommandRow():
            return CardWords(["Unity's command"], _lines(pack, row.effect))
    # A moon's name says what it gives, and prices and track spaces are printed on the board.
    return CardWords()


def terms(setup: Setup) -> dict[str, str]:
    content: Content = setup.content
    return {
        "free action": "Something that you may do before, during or after your turn's launch or"
        " return, as often as you can afford it.",
        "return to station": "Instead of launching, place your ships from the board on your "
        "modules to activate them. All your ships then go to your Launch Bay.",
        "terminus": f"When anyone has {content.terminus} VP, everyone takes one more turn. Then "
        "comes final scoring, which is often most of the score.",
        "range": "How far from one of your other ships a ship can launch, and from how far it "
        "can join a battle.",
        "weapons": "The dice that a ship adds in battle. A side rolls at most "
        f"{content.most_dice}, and the highest dice are compared first.",
        "shields": "The damage that a ship can take and stay. One more sends it to the Scrapyard.",
        "targeting": "Dice below it are rolled again. It is your number of ships in the battle "
        f"plus bonuses, at most {content.most_targeting}.",
        "Voyage": "The ship may enter nebulae and other regions that need it.",
        "Attack": "Your first ship on the board may launch into an occupied region.",
        "Jump": "Pay 1 energy for unlimited range on one launch or move. Free Jump costs nothing.",
        "Escort": "Your other ships in its region take no damage.",
        "Salvage": "When wrecked, the ship goes to the Repair Barge and not the Scrapyard.",
        "Rebuild": "The ship leaves the Scrapyard for your Launch Bay at the end of your turn.",
        "Harvest": "A moon that the ship claims also pays out at once.",
        "Dredge": "Where there is no moon to claim, the ship takes one from the discards.",
        "Launch Bay": "Where your ships wait to be launched.",
        "Scrapyard": "Where wrecked ships wait. They come home when you return to station, but "
        "activate no module.",
        "Repair Barge": "Ships here can activate modules when you return to station.",
        "repair action": "Mend a module or a shield, or move a ship from the Scrapyard to the "
        f"Repair Barge. With nothing to mend, score {content.idle_repair_vp} VP.",
        "credit": "A resource that also stands in for titanium, ice or nanocarbon.",
        "leader": "Recruit yours from regions where you have a ship, and spend them to develop "
        f"planets. Each on your station scores {content.leader_vp} VP at the end.",
        "develop": "Give up your transport on a planet, with its price in leaders and "
        "resources. You score the leaders nearby, advance on its track and take a development "
        "card.",
        "moon": "Abandon it for what it shows, or slot it in a module to be paid again and again.",
        "Tactical Operations": "After losing a battle, draw a card or take what the moon in "
        "this slot gives.",
        "event marker": "At the end of its track a new planet appears, and after that turn an "
        "event scores one track for everyone and calls a raider.",
        "strike": "After a launch, a raider that has the region in range moves there and fights.",
        "escalation": "The first step of a battle, in which each player may bring in ships that"
        " have it in range.",
        "diplomacy": "The step of a battle after escalation, in which each player in it may "
        "play one diplomacy card.",
        "preparations": "The step of a battle before the roll, for cards and for buying dice at"
        " 1 energy each.",
        "commandeer": "Take a raider as a ship of your own, until it loses a battle.",
        "round": "For a card that lasts some rounds, one begins with each of your own turns.",
        "exotech": "A deck of stronger cards, held and played like tactics cards.",
        "enshrine": "The leader stays on that space of the track, and scores its VP at the end.",
        "Sting": f"After a roll, spend it to add a result of {content.sting_result}.",
        "Hab": "A marker on a planet, which its faction scores at the end.",
        "Alliance Base": "A region with an action. You may launch there only if you can take it.",
        "Unity": "The solo opponent. A die moves its probe to the region that it launches to, "
        "and at a base it takes the next command on its wheel. It pays no resources, and scores"
        " VP for what it cannot use.",
    } | {
        words(row.power).title(): power_words(row).partition(": ")[2]
        for row in setup.pack[tables.RAIDERS]
        if row.power
    }
