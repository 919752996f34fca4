"""Card strengths as rows, plots and findings."""

from collections.abc import Sequence
from functools import partial

from meeplegym.balance.estimates import RISK, Verdict, games_needed, judge
from meeplegym.balance.experiments.remedies import for_card
from meeplegym.balance.experiments.strength import (
    FORBID,
    NEUTRAL,
    NEVER_OFFERED,
    PackCard,
    Tested,
    Trial,
    try_cards,
    weigh_against_peers,
    wins_when_used,
)
from meeplegym.balance.lab import Lab
from meeplegym.balance.limits import common_limits
from meeplegym.balance.measures import Side
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import (
    Contrast,
    Draft,
    Finding,
    Panel,
    Row,
    Section,
    Table,
    cell,
    ranged,
    verdict,
)
from meeplegym.balance.pages.wording import (
    amount,
    columns,
    counted,
    estimate_in,
    gap,
    gap_range,
    opening,
    series,
    spoken,
)
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.errors import InputError

ABOVE, BELOW, IN_LINE, NO_PEERS = "above its peers", "below its peers", "in line", "no peers"
_STANDINGS = {Verdict.HIGH: ABOVE, Verdict.LOW: BELOW, Verdict.LEVEL: IN_LINE}
_EFFECTS = {Verdict.HIGH: "helps", Verdict.LOW: "hurts", Verdict.LEVEL: "hardly matters"}
_COLOURS = {ABOVE: plots.ALARM, BELOW: plots.ALARM, IN_LINE: plots.CALM, NO_PEERS: plots.PLAIN}
_MOST_FINDINGS, _MOST_PLOTTED, _MOST_DIGESTED = 10, 20, 20
_MOST_ADAPTED = 4
"""Players train without each of so many cards: all that were asked for, or those that stand out."""
METHOD_NOTE = (
    "A high win rate when played flatters the cards that leaders can afford. So each card was "
    "forbidden to one side, or removed if nobody chooses it, and the same games were played "
    "again. Its worth is the win rate that the side loses, in the games where the card came up. "
    "Its peers are the cards of its table that are nearest in cost, level and kind, tested in "
    "the same way. It stands out if it is surely apart from them, by the margin and by half of "
    "their worth."
)
SHOWN = {
    "Card": cell("name"),
    "On offer": cell("offered", ".0%"),
    "Worth, in points": ranged("worth", signed=True, unit=False),
    "Effect": cell("effect"),
    "Over its peers": ranged("over_peers", signed=True, unit=False),
    "Verdict": verdict,
}


def card_row(base: Results, test: Tested, risk: float, margin: float) -> Row:
    trial, card = test.trial, test.trial.card
    worth = None if test.problem else test.worth.interval(risk, 1)
    excess = test.excess.interval(risk, 2) if test.excess else None
    unsure, (rate, _, used) = Verdict.UNSURE.value, wins_when_used(base, card)
    standing = _STANDINGS.get(judge(excess, test.leeway(margin)), unsure) if excess else NO_PEERS
    more = excess and standing == unsure and games_needed(excess, test.leeway(margin), base.games)
    return (
        {"card": card.path, "name": card.card.name, "table": card.table}
        | {"origin": card.card.origin.name.lower(), "method": trial.method}
        | {"side": trial.side.name, "games": base.games, "offered": test.offered}
        | {"wins_when_used": rate if used else None, **columns("worth", worth)}
        | {"effect": _EFFECTS.get(judge(worth, margin), unsure) if worth else None}
        | {"peers_worth": test.typical.value if test.typical else None}
        | {**columns("over_peers", excess), "leeway": test.leeway(margin)}
        | columns("rounds_added", test.rounds.interval() if test.rounds else None)
        | {"verdict": test.problem or standing, "games_needed": more or None}
        | {"peers": series([peer.card.name for peer in test.peer_cards])}
    )


def outliers(rows: Sequence[Row]) -> list[Row]:
    """The surest first, with the strong before the weak."""
    found = [row for row in rows if row["verdict"] in (ABOVE, BELOW)]
    return sorted(found, key=lambda r: (r["verdict"] == BELOW, -_sure_gap(r)))


def _sure_gap(row: Row) -> float:
    return float(max(row["over_peers_low"], -row["over_peers_high"]))


def card_finding(row: Row) -> Finding:
    kind, side, above = spoken(row["table"]), spoken(row["side"]), row["verdict"] == ABOVE
    if row["method"] == FORBID:
        headline = f"{row['name']} is {'stronger' if above else 'weaker'} than the other {kind}"
        how = f"Being able to use it changes the win rate of {side}"
    else:
        headline = (
            f"{row['name']} is {'better' if above else 'worse'} for {side} than the other {kind}"
        )
        how = f"Having it in the game changes the win rate of {side}"
    evidence = (
        f"{how} by {gap(row['worth'])} points when it comes up, as it does in "
        f"{amount(row['offered'])} of games. Its peers ({row['peers']}) average "
        f"{gap(row['peers_worth'])}: a gap of "
        f"{gap_range(estimate_in(row, 'over_peers'))}, over {counted(row['games'], 'game')}."
    )
    return Finding("Cards", headline, evidence, row["card"])


def card_panels(rows: Sequence[Row], name: str) -> list[Panel]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        how = "forbidden to" if row["method"] == FORBID else "removed, for"
        title = f"{opening(spoken(row['table']))}, {how} {spoken(row['side'])}"
        groups.setdefault("" if row["worth"] is None else title, []).append(row)
    panels, untested = [], groups.pop("", [])
    for title, own in groups.items():
        own.sort(key=lambda row: -row["worth"])
        sure = sorted(own, key=lambda r: -_sure_gap(r) if r["over_peers"] is not None else 0)
        drawn = {row["card"] for row in sure[:_MOST_PLOTTED]}
        marks = [
            plots.Mark(r["name"], estimate_in(r, "worth"), _COLOURS.get(r["verdict"], plots.UNSURE))
            for r in own
            if r["card"] in drawn
        ]
        plot = partial(plots.dots, marks, "worth, in points of win rate", 0.0)
        note = f"The {len(marks)} of {len(own)} that stand out most." * (len(marks) < len(own))
        panels.append(Panel(title, note, Table(name, own, SHOWN), plot))
    if untested:
        shown = {"Card": cell("name"), "Table": cell("table"), "Why": cell("verdict")}
        if any(row["rounds_added"] is not None for row in untested):
            shown["Rounds that it adds (95% range)"] = ranged("rounds_added", False, signed=True)
        note = "Where one player always wins, a card that all meet alike changes only the pace."
        note *= any(row["verdict"] == NEUTRAL for row in untested)
        panels.append(Panel("Cards without a worth", note, Table(name, untested, shown)))
    return panels


def cards(lab: Lab, chosen: list[PackCard], games: int, method: str, side: Side | None) -> Draft:
    if not chosen:
        raise InputError(f"{lab.setup.game.name} has no cards that can be removed or forbidden")
    base, tests = try_cards(lab, chosen, games, method, side)
    tested = sum(not test.problem for test in tests)
    risk = RISK / 2 / max(1, tested)  # each card has two verdicts
    weigh_against_peers(tests, risk, lab.margin)
    rows = [card_row(base, test, risk, lab.margin) for test in tests]
    found, verdicts = outliers(rows), [row["verdict"] for row in rows]
    counts = {
        "stand out from their peers": len(found),
        "are in line with them": verdicts.count(IN_LINE),
        "need more games": verdicts.count(Verdict.UNSURE),
        "have too few peers to compare": verdicts.count(NO_PEERS),
        "never came up": verdicts.count(NEVER_OFFERED),
        "can favour no player": verdicts.count(NEUTRAL),
        "could not be tested": len(rows)
        - tested
        - sum(map(verdicts.count, (NEVER_OFFERED, NEUTRAL))),
    }
    summary = (
        f"{lab.setup.game.title}: {counted(len(rows), 'card')}, with {games:,} games for each. "
        f"Of these, {', '.join(f'{n} {what}' for what, n in counts.items() if n)}."
    )
    note = (
        f"{METHOD_NOTE} Orange stands out, green is in line and grey needs more games. The ranges "
        f"allow for the number of cards: the chance of any false alarm is at most {RISK:.0%}."
    )
    asked = found if tested > _MOST_ADAPTED else [r for r in rows if r["worth"] is not None]
    by_path = {test.trial.card.path: test for test in tests}
    ranked = sorted(rows, key=lambda row: 1 if row["worth"] is None else -row["worth_low"])
    shown = {"Table": cell("table"), "Side": cell("side"), **SHOWN}
    limit = (
        "A forbidden card is still dealt, and may clog a hand. Cards were tested one at a time, so "
        "two that can stand in for each other both look weak."
    )
    return Draft(
        f"{lab.setup.game.title}: the strength of cards",
        summary,
        [for_card(lab, card_finding(row), by_path[row["card"]]) for row in found[:_MOST_FINDINGS]],
        [Section("What each card is worth", note, card_panels(rows, "cards"))],
        [*common_limits(lab), limit],
        Table("cards", ranked[:_MOST_DIGESTED], shown).texts(),
        contrasts=[_contrast(lab, by_path[row["card"]].trial) for row in asked[:_MOST_ADAPTED]],
    )


def _contrast(lab: Lab, trial: Trial) -> Contrast:
    without = lab.setup.variant(patch=trial.patch(lab.setup))
    question = f"without and with {trial.card.card.name}"
    return Contrast(question, without, lab.setup, [f"wins.{trial.side.name}"])
