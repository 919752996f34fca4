"""What a report says of cards, scripts and pace, and what it tells its reader to do."""

import shlex
from dataclasses import replace

import pytest
from scipy import stats

import meeplegym as mg
from meeplegym import balance
from meeplegym.balance.audit.planting import Planter
from meeplegym.balance.experiments import remedies
from meeplegym.balance.experiments.peers import distances, nearest
from meeplegym.balance.experiments.strength import AUTO, FORBID, cards_of, plan
from meeplegym.balance.lab import Job, Lab
from meeplegym.balance.measures import find_measure
from meeplegym.balance.reports import scripts, usage
from meeplegym.balance.reports.checks import FAMILY_RISK, judged
from meeplegym.balance.reports.fairness import fairness_checks
from meeplegym.balance.reports.inspection import Inspection, Sizes
from meeplegym.balance.reports.pacing import pacing_checks, ways_to_win
from meeplegym.balance.versions import Versions
from meeplegym.benchmarks.simulation.runner import Runner

from support.cli import run

HAMMER = "hammer,Hammer,2,attack,damage(7)"
PARTY = ["duellist", "mage", "guardian"]


def lab_for(game, seed=0, margin=0.03, **given):
    setup = mg.make(game, **given).setup
    return Lab(Versions(setup), "heuristic", seed, margin, Runner(1), lambda *_: "")


def played(lab, games):
    return lab.play(Job(lab.setup, lab.agents, games, detail=True))


def test_a_strong_card_gets_a_tested_change_and_a_command_that_runs(duel, pack):
    content = pack(HAMMER)
    study = balance.report(duel, content=content, games=4000, other_agents=[], threads=1)
    assert all(finding["next_step"] for finding in study.findings)
    assert f"{len(study.findings)} thing" in study.data["summary"]
    assert f"{study.data['played']:,} games" in study.data["summary"]
    (finding,) = (one for one in study.findings if one["about"] == "cards.hammer")
    assert finding["proposal"] == {"cards.hammer.effect.damage.amount": 2}
    assert set(finding["proposal"]) <= set(finding["paths"])
    again = run(*shlex.split(finding["command"])[1:], "--games", 2000, "--json").json()
    (row,) = (row for row in again["tables"]["cards"] if row["card"] == "cards.hammer")
    assert row["over_peers"] is not None
    assert row["worth_high"] < study.tables["card_retests"][0]["worth_low"]


def test_a_report_on_identical_cards_raises_no_more_alarms_than_stated(duel, pack):
    content, runs = pack(), 15
    labs = (lab_for(duel, seed, 0.001, content=content) for seed in range(runs))
    alarms = sum(bool(Inspection.of(lab, Sizes(1000, 11)).outliers) for lab in labs)
    assert alarms <= stats.binom.ppf(0.99, runs, FAMILY_RISK)


def test_a_card_is_held_against_those_of_its_price(duel, pack):
    rare = [f"rare_{n},Rare {n},1,reaction,heal(1)" for n in range(5)]
    study = balance.cards(duel, ["rare_*", "plain_[0-5]"], content=pack(*rare), games=300)
    peers = {row["card"]: row["peers"] for row in study.tables["cards"]}
    assert peers["cards.plain_0"] == "Plain 1, Plain 2, Plain 3, Plain 4 and Plain 5"


def test_a_cards_peers_are_of_its_level():
    cards = {card.card.name: card.card for card in cards_of(mg.make("boss_battle").setup)}
    every = [card for card in cards.values() if card.type == cards["Thrust"].type]
    apart = distances(every)[every.index(cards["Thrust"])]
    peers = [every[place] for place in nearest(apart, range(len(every)), 6)]
    assert max(card.level + card.cost_discard for card in peers) <= 1


def test_a_card_that_the_first_seat_alone_holds_is_forbidden_and_not_removed():
    base = played(lab_for("boss_battle", heroes=PARTY), 60)
    for card in cards_of(base.setup, ["flick", "riposte", "quickstep"]):
        trial = plan(base, card, AUTO, None)
        assert (trial.method, trial.side.name) == ("forbid", "heroes")
    base = played(lab_for("endogenesis"), 20)
    assert {plan(base, c, AUTO, None).method for c in cards_of(base.setup, ["monsters"])} == {
        "remove"
    }


def test_a_card_that_is_dealt_but_never_on_offer_is_told_from_one_that_is_not_dealt(duel):
    lab = lab_for(duel, patch={"cards.salve.forbidden": "all", "cards.parry.copies": 0})
    found = usage.out_of_reach(lab, played(lab, 1000))
    assert usage.reach_finding(found).paths == ["cards.salve"]


def test_conditions_and_computed_amounts_are_counted(duel, pack):
    never = 'never,Never,4,attack,"when(health(me) > 40, then=damage(9)); damage(hand(foe))"'
    always = 'always,Always,4,attack,"when(health(me) < 41, then=damage(1)); damage(1)"'
    rows = scripts.script_rows(lab_for(duel, content=pack(never, always)), 500)
    found = {row["path"]: row for row in rows}
    assert found["cards.never.effect.when.condition"]["share"] == 0
    assert found["cards.always.effect.when.condition"]["share"] == 1
    assert found["cards.never.effect.damage_2.amount"]["highest"] == 3
    (finding,) = scripts.script_findings(rows)
    assert finding.paths == ["cards.never.effect.when.condition"]
    lab = replace(lab_for(duel), command=lambda kind, flags: f"{kind} {flags[0][0]}")
    assert remedies.for_text(lab, finding).command == "show never"


def test_an_effect_that_does_nothing_is_named():
    path, sharp = "cards.flick.text.draw", {"cards.flick.swords": 9}
    for amount in (1, 0):
        lab = lab_for("boss_battle", heroes=PARTY, patch={f"{path}.amount": amount} | sharp)
        (row,) = (row for row in scripts.script_rows(lab, 600) if row["path"] == path)
        assert row["never"] == (amount == 0)


def test_every_id_in_the_fairness_table_is_a_metric_with_that_rate():
    results = played(lab_for("boss_battle"), 300)
    checks = fairness_checks(results)
    assert any(".with." in check.id or ".against." in check.id for check in checks)
    for check in checks:
        found = find_measure(results.setup, check.id).sample(results)
        assert found.value == pytest.approx(check.rate, abs=1e-6), check.id


def test_a_side_that_mostly_passes_and_a_way_to_win_that_never_happens_are_found():
    def wrong(**patch):
        results = played(lab_for("boss_battle", patch=patch), 1200)
        return {one.check.id for one in judged(pacing_checks(results, ways), 0.03) if one.wrong}

    lab = lab_for("boss_battle")
    ways = ways_to_win(lab, 300)
    assert ways["boss_defeated"].name == "heroes"
    idle = {f"{c.path}.forbidden": "heroes" for c in cards_of(lab.setup) if c.card.in_deck}
    signs = {"rests.heroes.share", "ending.boss_defeated.floor"}
    assert signs <= wrong(**idle)
    assert not signs & wrong()


@pytest.mark.parametrize(
    ("game", "starved"),
    [
        ("nemesis", {"hand_size": 1, "costs.move": 3, "costs.careful_move": 3}),
        ("endogenesis", {"draw": 1, "draw_discard": 1, "skip_draw": 0, "prism_draw": 1}),
    ],
)
def test_players_who_can_afford_nothing_are_seen_to_pass(game, starved):
    def passes(settings):
        lab = lab_for(game, patch={f"settings.{name}": value for name, value in settings.items()})
        checks = judged(pacing_checks(played(lab, 200), {}), 0.03)
        (own,) = (one for one in checks if one.check.id.startswith("idle_"))
        return own.wrong

    assert passes(starved) and not passes({})


def test_a_card_that_is_on_offer_too_seldom_to_judge_its_use_is_still_named():
    lab = lab_for("nemesis", patch={"cards.full_auto.cost": 5})
    main = played(lab, 1500)
    checks = judged(usage.usage_checks(main), lab.margin)
    (own,) = (one for one in checks if one.check.rows == ("cards.full_auto",))
    named = {card.path for card in usage.out_of_reach(lab, main, checks)}
    assert not own.wrong and "cards.full_auto" in named
    assert not named & {one.check.rows[0] for one in checks if one.wrong}


def test_a_combo_with_a_card_that_the_pack_cannot_do_without_is_passed_over():
    lab = lab_for("andromedas_edge")
    planter, wanted = Planter(lab, 20), ["modules.architect", "tactics"]
    trials = [plan(planter.base, card, FORBID, None) for card in cards_of(lab.setup, wanted)]
    core = next(trial for trial in trials if trial.card.path == "modules.architect")
    other = next(trial for trial in trials if trial is not core)
    assert planter._combo_size(lab.setup, [core, other], 20, 0) == 0
