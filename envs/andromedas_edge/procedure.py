"""Unity's whole procedure in words, for a person who runs it at a real table."""

from collections.abc import Iterator

from meeplegym.envs.andromedas_edge.names import Decision, Expansion, Track
from meeplegym.envs.andromedas_edge.tables import COMMANDS, SITES, UnitySettings
from meeplegym.envs.andromedas_edge.unity_rules import rules_for
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.presentation import AutomaRule, AutomaSection, Procedure
from meeplegym.envs.core.wording import counted, joined, words
from meeplegym.envs.runtime.setup import Setup

_SHIPS = "the order transport, fighter, science vessel, heavy cruiser"
_TRACKS = f"the order {', '.join(map(words, Track))}"


def automata(setup: Setup) -> list[Procedure]:
    name = "Unity Evolved" if setup.options.unity == "evolved" else "Unity"
    parts = (_basics, _turn, _picks, _battles, _ending)
    sections = [section for part in parts for section in part(setup, setup.pack.settings.unity)]
    return [Procedure(f"{name}, {setup.options.difficulty}", sections)]


def _section(heading: str, *paragraphs: str) -> AutomaSection:
    return AutomaSection(heading, "\n".join(filter(None, paragraphs)))


def _decision(setup: Setup, decision: Decision, heading: str, *paragraphs: str) -> AutomaSection:
    rows = rules_for(setup.pack, decision, setup.options.level)
    rules = [AutomaRule(row.name, in_words(row.rule, setup.pack)) for _, row in rows]
    return _section(heading, *paragraphs)._replace(rules=rules)


def _with(setup: Setup, expansion: Expansion, text: str) -> str:
    return text if expansion in setup.options.expansions else ""


def _basics(setup: Setup, unity: UnitySettings) -> Iterator[AutomaSection]:
    evolved = (
        f"Then advance it {counted(unity.evolved_steps, 'step')} on every track, with rewards."
    )
    yield _section(
        "Set-up",
        "Set up for two players. You go first. Unity gets ships, leaders, markers and a neutral"
        " upgrade for each type of ship, but no faction, resources or core modules.",
        f"Deal it {counted(unity.starting_cards, 'tactics card')} face down, and advance it 1 step"
        f" on {counted(unity.starting_tracks, 'random track')}."
        + f" {evolved}"
        * (setup.options.unity == "evolved"),
        f"Put the probe on the {setup.pack[SITES][unity.probe_start].name}, and the Command marker"
        f" on space {len(setup.pack[COMMANDS])} of the wheel.",
        *_head_starts(setup),
    )
    yield _section(
        "Always",
        "Unity pays no resources, gains none but cards, and ignores module damage. It never plays a"
        " card or commandeers, and discards its oldest cards down to its hand limit. It draws a"
        " tactics card in place of an exotech card.",
        "It scores events, but ignores their effects on players. It declines whatever is optional."
        " Its modules do nothing and cannot be targeted. A resource that you take from it comes"
        " from the supply.",
        "To make a choice, list what is allowed and go down the numbered rules. Each narrows the"
        " list. Skip one that would empty it, unless it says to rule out. Any other choice of"
        " regions or leaders goes by reading order: row by row from the nebulae, left to right.",
    )


def _head_starts(setup: Setup) -> Iterator[str]:
    handicap = setup.pack.settings.handicap
    for seat, whom in enumerate(("yourself", "Unity")):
        gains = [f"{vp} VP" for vp in handicap.vp[seat : seat + 1] if vp]
        gains += (counted(n, "credit") for n in handicap.credits[:1] if n and not seat)
        gains += (counted(n, "card") for n in handicap.cards[seat : seat + 1] if n)
        if gains:
            yield f"As a handicap, give {whom} an extra {joined(gains)}."


def _turn(setup: Setup, unity: UnitySettings) -> Iterator[AutomaSection]:
    yield _decision(
        setup,
        Decision.LAUNCH,
        "Its turn: which ship",
        "List the ships in its Launch Bay that have a legal region: one that the ship may enter and"
        " that holds no ship of Unity's. Range, occupation and costs do not matter."
        + _with(
            setup, Expansion.SHRINES, " A Shrine also needs a station leader and a free track."
        ),
        "If none is left, Unity returns to station. Rule none out while all its ships are in the"
        f" Launch Bay. Ties go by {_SHIPS}.",
    )
    yield _decision(
        setup,
        Decision.DESTINATION,
        "Where it launches",
        "Roll a die, and move the probe so many regions in reading order, wrapping round and not"
        " counting those that no ship may enter. List the legal regions. If the probe is not on one"
        " that is left, move it on to the next that is. The ship launches to the probe.",
    )
    vp = f"{unity.region_vp} VP"
    yield _section(
        "On arrival",
        "Unity recruits its leaders there, and discards any bonus resources. Then, in place of the"
        " region's action:",
        f"Planet or nebula: if there is a moon, discard the top one and score {vp}.",
        "Alliance Base: take the next command.",
        _with(setup, Expansion.COSMIC_SWAMP, "Cosmic Swamp: take the next command."),
        _with(
            setup, Expansion.CORRUPTED_STARS, "Star: remove a marker, and take the next command."
        ),
        _with(
            setup,
            Expansion.SHRINES,
            "Shrine: take its action for free. Given a choice of tracks, Unity takes the one with"
            " its highest number among those without its leader.",
        ),
        _with(setup, Expansion.VORTEXES, f"Vortex: score {vp}."),
        _with(setup, Expansion.NETHERVOID, f"Nethervoid: score {vp}."),
        "You place the pieces that a shockwave of Unity's pushes, and the probe with them."
        * bool({Expansion.SHRINES, Expansion.CORRUPTED_STARS} & setup.options.expansions),
        "A strike and a battle follow as usual.",
    )
    yield _section(
        "Returning to station",
        "Unity develops if it is able to, takes the next command, and brings all its ships to the"
        " Launch Bay undamaged.",
    )
    yield AutomaSection(
        "The command wheel",
        'Move the Command marker on one space, wrapping round, and obey it. "You" is Unity.',
        [AutomaRule(row.name, in_words(row.effect, setup.pack)) for row in setup.pack[COMMANDS]],
    )


def _picks(setup: Setup, unity: UnitySettings) -> Iterator[AutomaSection]:
    yield _decision(
        setup,
        Decision.DEVELOPMENT,
        "Developing",
        "Unity develops by the usual rules, but pays only the leaders. It takes an"
        f" original card, and scores {unity.development_vp} VP in place of the ability. Ties go by"
        " reading order.",
    )
    yield _decision(
        setup,
        Decision.MODULE,
        "Gaining a module",
        "Pick among the types allowed. It takes the cheapest module, and advances on its track.",
    )
    yield _decision(
        setup,
        Decision.TRACK,
        "Advancing on a track",
        f"A discovery token (a random one) or a supremacy token is discarded for {unity.token_vp}"
        f" VP. Given a choice of tracks, ties go by {_TRACKS}.",
    )
    yield _decision(
        setup,
        Decision.BUILD,
        "Building a ship",
        f"Unity is short of transports with fewer than {unity.fewest_transports}.",
    )
    yield _decision(
        setup,
        Decision.UPGRADE,
        "Gaining an upgrade",
        "It gives only its values, its keywords and the free ship.",
    )


def _battles(setup: Setup, unity: UnitySettings) -> Iterator[AutomaSection]:
    yield _decision(
        setup,
        Decision.RAIDER,
        "Which raider strikes",
        "On its turn, Unity picks among those in range.",
    )
    yield _decision(
        setup,
        Decision.ESCALATION,
        "Escalation",
        "List its ships that have the battle in range, without Jump. Send in one that is left, and"
        " repeat until none is.",
    )
    yield _section(
        "Dice and spoils",
        f"It discards up to {counted(unity.battle_cards, 'card')}, oldest first, for a die each,"
        f" up to {setup.pack.settings.most_dice} dice. If it loses, it draws a card.",
        "It takes a raider's reward of cards, track steps, leaders or a module (a random one). Any"
        f" other reward is {unity.reward_vp} VP.",
    )
    yield _decision(
        setup,
        Decision.SHIP,
        "Picking its own ship",
        "When one must take damage, move or be repaired. It repairs no blighted planet.",
    )


def _ending(setup: Setup, unity: UnitySettings) -> Iterator[AutomaSection]:
    modules = joined(f"{vp} for {words(Track(row))}" for row, vp in enumerate(unity.module_vp))
    yield _section(
        "The end",
        "Unity's score can reach the terminus as yours can. It scores its tracks, developments and"
        " leaders as you do, and its vault counts cards only. Each of its modules scores by type:"
        f" {modules}. You win only with the higher total.",
    )
