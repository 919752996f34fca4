"""How often each card is offered and used."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from meeplegym.balance.estimates import share_of
from meeplegym.balance.experiments.strength import PackCard, cards_of, wins_when_used
from meeplegym.balance.lab import Job, Lab
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import Finding, Panel, Row, Section, Table, cell, grouped, ranged
from meeplegym.balance.pages.wording import all_of, columns, counted, opening, series, spoken
from meeplegym.balance.reports.checks import FAMILY_RISK, Check, Judged
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.runtime.tallies import ANY_SEAT, OFFERED, USED

TOPIC = "Card use"
_HARDLY_EVER, _OUT_OF_REACH, _GLANCE = 0.02, 0.01, 20
_SHOWN = {
    "Card": cell("name"),
    "On offer in": cell("offered", ".1%"),
    "Then used in (range)": ranged("used"),
    "Win rate when used": cell("wins_when_used", ".1%"),
    "Usual for those seats": cell("usual_wins", ".1%"),
    "Origin": lambda row: spoken(row["origin"]),
}


def _counts(results: Results, card: PackCard) -> tuple[int, int]:
    counts = results.outcomes.cards[card.row, ANY_SEAT]
    return int(counts[OFFERED]), int(counts[USED])


def usage_checks(results: Results) -> list[Check]:
    checks = []
    for card in cards_of(results.setup):
        (offered, used), name = _counts(results, card), card.card.name
        if offered:
            what, rate = (
                "Of the games where it is on offer, the share in which it is used",
                share_of(used, offered),
            )
            gap, low = rate.shifted(-_HARDLY_EVER), f"{name} is hardly ever used"
            head = f"use.{card.path}", TOPIC, name, what
            checks.append(Check(*head, rate.value, "", gap, "", low, (card.path,)))
    return checks


def out_of_reach(lab: Lab, main: Results, checks: Sequence[Judged] = ()) -> list[PackCard]:
    """Cards that hardly ever come into play, although games go otherwise once they are removed.

    That tells them from the cards of other modes. Those that `checks` name are left to them.
    """
    cards, games, setups = cards_of(main.setup), min(main.games, _GLANCE), {}
    shunned = {one.check.rows[0] for one in checks if one.wrong}
    for card in (card for card in cards if card.path not in shunned):
        used = share_of(_counts(main, card)[1], main.games)
        if used.share(FAMILY_RISK / len(cards)).high < _OUT_OF_REACH:
            with suppress(PackError):
                setups[card.row] = lab.setup.variant(patch={f"{card.path}.removed": True})
    played = lab.play_each(Job(setup, lab.agents, games) for setup in setups.values())
    dealt = {
        row
        for row, without in zip(setups, played, strict=True)
        if (without.decisions != main.decisions[:games]).any()
    }
    return [card for card in cards if card.row in dealt]


def reach_finding(cards: list[PackCard]) -> Finding:
    names = [card.card.name for card in cards]
    return Finding(
        TOPIC,
        f"{series(names)} can hardly ever be used",
        f"In the game, but seldom on offer, and used in under {_OUT_OF_REACH:.0%} of games: "
        f"{all_of(names)}.",
        "offer",
        next_step="Lower the cost or level, or loosen what the text requires.",
        paths=[card.path for card in cards],
    )


def unused_finding(unused: list[Judged], used_by: dict[str, list[str]]) -> Finding:
    """One for many cards. `used_by` has the names of those that each trained agent does use."""
    names = [one.check.name for one in unused]
    evidence = f"Used in under {_HARDLY_EVER:.0%} of the games where on offer: {all_of(names)}."
    for agent, own in used_by.items():
        evidence += f" {agent} does use {all_of(own)}, so that may be the bot's weakness." * bool(
            own
        )
    headline = (
        f"{counted(len(names), 'more card')} {'is' if len(names) == 1 else 'are'} hardly ever used"
    )
    return Finding(TOPIC, headline, evidence, "use")


def _row(results: Results, card: PackCard, unused: set[str]) -> Row:
    (offered, used), (rate, usual, _) = _counts(results, card), wins_when_used(results, card)
    return (
        {"card": card.path, "name": card.card.name, "table": card.table}
        | {"origin": card.card.origin.name.lower(), "games": results.games}
        | {"offered": offered / results.games}
        | columns("used", share_of(used, offered).share() if offered else None)
        | {"wins_when_used": rate if used else None, "usual_wins": usual if used else None}
        | {"hardly_used": f"use.{card.path}" in unused}
    )


def usage_section(results: Results, checks: list[Judged]) -> Section:
    unused = {one.check.id for one in checks if one.wrong}
    rows = [_row(results, card, unused) for card in cards_of(results.setup)]
    spots = [(row["offered"], row["used"], row["hardly_used"]) for row in rows if row["offered"]]
    notes = [
        f"{heading}: {series(names)}."
        for heading, names in (
            ("Hardly ever used (orange)", [row["name"] for row in rows if row["hardly_used"]]),
            ("Never on offer in this set-up", [row["name"] for row in rows if not row["offered"]]),
        )
        if names
    ]
    axes = "on offer in (% of games)", "then used in (% of those)"
    panels = [Panel("", " ".join(notes), plot=partial(plots.scatter, spots, *axes))]
    for table, own in grouped(rows, "table").items():
        own.sort(key=lambda row: -(row["used"] or 0))
        panels.append(
            Panel(opening(spoken(table)), "", Table("card_use", own, _SHOWN), folded=True)
        )
    note = (
        "Each dot is a card. It is on offer in a game if anyone has the chance to use it. Its win "
        "rate when used is no measure of strength: see the next section for that."
    )
    return Section(TOPIC, note, panels)
