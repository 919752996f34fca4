"""Packs that heap more on one player than the standard one can."""

import pytest

import meeplegym as mg
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.names import MAX_MODULES, Perk, Until
from meeplegym.envs.andromedas_edge.rules.perks import expire
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.core.bits import bit
from meeplegym.envs.narration.narrator import Narrator

from andromedas_edge.table import Table


def with_abilities(count):
    return Table().do("; ".join(f"ability(vp({n}), once=true)" for n in range(1, count + 1)))


@pytest.mark.rule("AE-224")
@pytest.mark.parametrize(
    "held, picks, used",
    [
        (6, [6], 6),
        (7, [5], 5),
        (7, [6, 1], 6),
        (7, [6, 2], 7),
        (11, [6, 6], 11),
        (12, [6, 6, 2], 12),
    ],
)
def test_any_ability_can_be_used_first(held, picks, used):
    t = with_abilities(held).free(*(f"ability:{pick}" for pick in picks))
    assert t.me.vp == 10 + used and t.me.free_actions == 1
    assert t.question == Op.FREE_ACTIONS and t.told("uses an ability") == 1


@pytest.mark.rule("AE-224")
def test_the_sixth_action_is_offered_while_a_later_ability_is_usable():
    t = with_abilities(7).free()
    sixth = t.setup.action_names.index("ability:6")
    assert t.position.caption(sixth) == "Another ability"
    t.play("ability:6")
    assert t.legal == {"ability:1", "ability:2"} and "other ability" in t.position.prompt()
    assert "7 VP" in Narrator(t.position, 0).moves[1].effect
    t.play("ability:1", "ability:6")
    assert t.me.vp == 10 + 6 + 7 and "ability:6" not in t.legal


def test_the_heuristic_finds_its_best_ability_among_the_later_ones():
    script = "ability(lose_vp); " * 7 + "ability(vp(20), once=true)"
    patch = {"factions.space_pirates.ability": script}
    factions = ["space_pirates", "allied_tribes"]
    env = mg.make(
        "andromedas_edge", players=2, factions=factions, patch=patch, engine="interpreted"
    )
    env.reset(seed=0)
    agent = mg.load_agent("heuristic")
    while "player_0 uses an ability of Space Pirates" not in " ".join(env.log("player_0")):
        env.step(agent.act(env))
    assert env.log("player_0")[-1].startswith("player_0 scores 20 VP")


@pytest.mark.rule("AE-224")
def test_48_standing_abilities_all_work_and_the_log_tells_of_a_49th():
    t = Table().do("on(repair, vp); " * 49)
    assert t.told("cannot gain another") == 1
    assert t.do("repair").me.vp == 10 + 48 + t.content.idle_repair_vp


@pytest.mark.rule("AE-224")
def test_a_row_with_49_standing_abilities_is_refused():
    def make(count):
        patch = {"factions.space_pirates.ability": "on(repair, vp); " * count}
        return mg.make("andromedas_edge", patch=patch)

    make(48)
    with pytest.raises(mg.InputError, match="room for 48"):
        make(49)


@pytest.mark.rule("AE-224")
def test_lasting_bonuses_add_up_to_999_and_each_ends_in_its_time():
    t = Table()
    for _ in range(4):
        t.do("vault(2); vault(3, until=turn_end); " * 25)
    assert t.me.perks[Perk.VAULT] == 500
    expire(t.me, t.content, bit(Until.TURN_END))
    assert t.me.perks[Perk.VAULT] == 200
    assert t.do("vault(9); " * 90).me.perks[Perk.VAULT] == 999


@pytest.mark.rule("AE-213")
@pytest.mark.parametrize("script", ["on(repair, repair)", "on(repair, [repair, vp])"])
def test_the_log_tells_of_a_script_that_is_cut_short(script):
    assert Table().do(f"{script}; repair").told("cut short")
    assert not Table().do("on(repair, vp); repair").told("cut short")


def test_a_question_has_room_for_every_module():
    state = Table().state
    state.flow.options.clear()
    for module in range(MAX_MODULES):
        state.offer(Act.MODULE, module)
    assert len(state.flow.options) == MAX_MODULES
