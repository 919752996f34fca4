import shlex

import numpy as np
import pytest
from scipy import stats

import meeplegym as mg
from meeplegym import balance
from meeplegym.api import set_up
from meeplegym.balance.audit.faults import FAULTS
from meeplegym.balance.estimates import RISK
from meeplegym.balance.experiments.strength import cards_of

from support.cli import run

# Only the potion lifts health over 13, and only then does the giant strike.
COMBO = (
    'potion,Potion,4,attack,"heal(20); damage(0); damage(14, target=me)"',
    'giant,Giant,4,attack,"damage(0); when(health(me) > 13, then=damage(20))"',
)


def test_a_planted_combo_is_found_and_its_gain_matches_bare_simulations(duel, pack):
    content = pack(*COMBO)
    study = balance.pairs(duel, content=content, games=6000, threads=1)
    (finding,) = study.findings
    assert finding["about"] in ("cards.potion+cards.giant", "cards.giant+cards.potion")

    def wins(*cards):
        patch = {f"cards.{card}.forbidden": "player_0" for card in cards}
        return mg.simulate(duel, content=content, patch=patch, games=20_000).wins[:, 0].mean()

    row = study.tables["pairs"][0]
    bare = wins() + wins("potion", "giant") - wins("potion") - wins("giant")
    assert row["synergy_low"] < bare < row["synergy_high"]
    again = run(*shlex.split(finding["command"])[1:], "--games", 6000, "--json").json()
    assert len(again["findings"]) == 1


def test_cards_that_ignore_each_other_raise_no_more_alarms_than_stated(duel, pack):
    given, runs = {"content": pack(), "games": 600, "margin": 0.001, "threads": 1}, 10
    studies = [balance.pairs(duel, "plain_[0-3]", seed=seed, **given) for seed in range(runs)]
    assert sum(bool(study.findings) for study in studies) <= stats.binom.ppf(0.99, runs, RISK)


def test_one_card_makes_no_pair(duel):
    with pytest.raises(mg.InputError, match="name more"):
        balance.pairs(duel, "jab", games=100)


def test_an_audit_plants_faults_that_matter_and_finds_them(duel, pack):
    content = pack()
    study = balance.audit(duel, content=content, faults=2, combos=1, games=4000, threads=1)
    assert study.data["found"] == study.data["planted"] == {"fault": 2, "combo": 0}
    assert "1 more were asked for" in str(study)
    for row in study.tables["planted"]:
        patch = dict([row["patch"].split("=", 1)])
        given = {"content": content, "games": 4000, "seed": 9, "threads": 1}
        was, now = (
            balance.cards(duel, row["cards"], patch=own, **given).tables["cards"][0]
            for own in (None, patch)
        )
        change = now["worth"] * now["offered"] - was["worth"] * was["offered"]
        assert row["points"] == pytest.approx(change, abs=0.04)
        assert abs(row["points"]) >= 0.08


def test_a_useless_card_keeps_its_copies():
    setup = set_up("nemesis")
    (card,) = cards_of(setup, ["items.energy_charge"])
    patch = FAULTS["useless"](setup, card, np.random.default_rng(0))
    assert patch == {"items.energy_charge.effect.reload.amount": 0}
