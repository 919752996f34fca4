import pytest

import meeplegym as mg
from meeplegym.agents.heuristics import Style
from meeplegym.agents.heuristics.boss_battle import choose
from meeplegym.envs.core.chance import Stream

from boss_battle.table import ANN, OGRE, RIGHT, Table, card, counter, field

SIDES = pytest.mark.parametrize("seat", [ANN, OGRE], ids=["heroes", "boss"])


def match(agent, against, seat, games=2000):
    heroes, boss = (against, agent) if seat == OGRE else (agent, against)
    return mg.simulate("boss_battle", agents=[heroes] * 3 + [boss], games=games, seed=0, threads=1)


def picks(table):
    return table.name_of(choose(table.state, table.content, Style.DEFAULT, Stream()))


@SIDES
def test_it_beats_random_play(seat):
    assert match("heuristic", "random", seat).wins[:, seat].mean() >= 0.9


@SIDES
@pytest.mark.parametrize("against", ["automa", "heuristic"])
def test_it_does_better_than_the_automa_in_the_same_seats(seat, against):
    ours, theirs = (match(a, against, seat).wins[:, seat].mean() for a in ("heuristic", "automa"))
    assert ours > theirs + 0.05


@SIDES
def test_a_cautious_player_ends_healthier_and_an_aggressive_one_hits_harder(seat):
    bold, careful = (match(f"heuristic:{s}", "automa", seat) for s in ("aggressive", "cautious"))
    team = [OGRE] if seat == OGRE else [0, 1, 2]

    def pace(results):
        return results.metrics["damage_dealt"][:, team].sum() / results.metrics["rounds"].sum()

    assert pace(bold) > 1.05 * pace(careful)
    assert careful.metrics["health"][:, team].mean() > bold.metrics["health"][:, team].mean()


def test_it_reads_cards_that_it_has_never_met():
    table = Table(bolt=card(ANN, "when_placed(pierce(9))", slot=2), jab=card(ANN, swords=4))
    assert picks(table.set_health(ogre=9).hand(ANN, "bolt", "jab").turn(ANN)) == "card:bolt"


def test_it_shields_a_hero_who_would_fall():
    table = Table(wall=field(ANN, 4, speed=6), jab=card(ANN, swords=3), club=card(OGRE, swords=9))
    table.set_health(cyd=9).put("club", RIGHT).hand(ANN, "wall", "jab").turn(ANN)
    assert picks(table) == "card:wall" and picks(table.play("card:wall")) == "lane:hero_right"


def test_it_saves_a_counter_for_a_blow_that_is_worth_it():
    table = Table(no=counter(OGRE, "before_resolve(cancel)"), maul=card(ANN, swords=9))
    assert picks(table.hand(OGRE, "no").put("ann0").resolve()) == "pass"
    assert picks(table.put("maul").resolve()) == "card:no"
