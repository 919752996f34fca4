import pytest

from meeplegym.envs.endogenesis.state import Op

from endogenesis.table import MONSTER, Table

LEFT = "opponent:1"


@pytest.mark.rule("EN-034")
def test_enemies():
    game = Table().equip(0, "jab", "wave").turn().play("use:basic_1")
    assert game.legal == {"opponent:1", "opponent:2", "monster:1"}
    game.play("opponent:2", "use:basic_2")
    assert (game.health, game.monster_health) == ([10, 8, 7], 48)


@pytest.mark.rule("EN-035", "EN-036", "EN-041")
def test_damage_and_bonus_damage_are_one_hit():
    assert Table().equip(0, "combo").turn().hit().monster_health == 46
    assert Table("shell").equip(0, "combo").turn().hit().monster_health == 18


@pytest.mark.rule("EN-036")
def test_an_active_skill_needs_ones_own_turn_and_a_living_target():
    game = Table(players=2).equip(0, "smash", "duel", "mend").equip(1, "jab")
    game.state.health[1] = 5
    game.turn().hit(1, LEFT)
    assert (game.seat, game.offered("use")) == (0, {"basic_3"})


@pytest.mark.rule("EN-040", "EN-041", "EN-018")
def test_a_monster_reacts_to_the_first_attack_of_each_turn():
    game = Table("shell").equip(0, "smash", "smash").equip(1, "jab").turn()
    assert (game.hit(1).monster_health, game.hit(2).monster_health) == (17, 12)
    assert game.hit().monster_health == 12
    assert Table("thorny").equip(0, "jab").turn().hit().health[0] == 7


@pytest.mark.rule("EN-042", "EN-043", "EN-047")
def test_a_reaction_is_paid_for_and_replaced():
    game = Table().equip(0, "smash", "smash").equip(1, "block")
    game.give(1, "cell", "dodge", "jab", "big_wall").turn().hit(1, LEFT)
    assert (game.seat, game.legal) == (1, {"pass", "use:basic_1"})
    assert "pass" not in game.play("use:basic_1").legal
    game.play("energy:cell", "pass")
    assert game.legal == {"equip:block", "equip:dodge"}
    game.play("equip:dodge")
    assert (game.health[1], game.slot(1, 0), game.state.turn.energy[1]) == (7, "dodge", 7)
    assert game.hand(1) == ["big_wall", "block", "jab"] and game.players[1].face_down == 1
    assert game.hit(2, LEFT).health[1] == 2


@pytest.mark.rule("EN-044", "EN-053", "EN-054")
def test_wonders_and_true_strikes_meet_only_reactive_wonders():
    game = Table("shell").equip(0, "pierce", "pierce", "smash").equip(1, "parry")
    game.wonders(0, "bolt").wonders(1, "ward").turn()
    assert game.play("wonder:bolt", LEFT).legal == {"pass", "wonder:ward"}
    assert game.play("pass").hit(1, LEFT).legal == {"pass", "wonder:ward"}
    assert game.play("wonder:ward").health[1] == 10 - 3 - 1
    assert (game.hit(2).monster_health, game.hit(3).monster_health) == (18, 15)
    game = Table("shell").equip(0, "smash").wonders(0, "bolt").turn()
    assert game.play("wonder:bolt", "monster:1").hit().monster_health == 20 - 3 - 3


@pytest.mark.rule("EN-045", "EN-046")
def test_the_killing_blow_goes_clockwise_from_the_user():
    game = Table().equip(1, "wave").equip(2, "riposte").equip(0, "riposte")
    game.state.health[1] = 5
    game.turn(1).play("use:basic_1")
    assert (game.seat, game.health) == (2, [10, 5, 10])
    assert (game.play("use:basic_1").seat, game.health) == (0, [10, 5, 10])
    game.play("use:basic_1")
    assert (game.shards, game.state.tallies[1].deaths) == ([1, 0, 0], 1)


@pytest.mark.rule("EN-046", "EN-048")
def test_the_users_hit_lands_before_a_responses_damage():
    game = Table().equip(0, "wave").equip(1, "cinder_cloud").give(1, "cell")
    game.state.health[MONSTER] = 3
    game.turn().play("use:basic_1", "use:basic_1")
    assert [game.state.tallies[seat].monster_kills for seat in range(3)] == [0, 1, 0]


@pytest.mark.rule("EN-047", "EN-048")
def test_one_skill_then_one_wonder_and_responses_resolve_at_zero():
    game = Table().equip(0, "smash", "parry").equip(1, "riposte", "parry")
    game.wonders(1, "ward", "ward_2")
    game.state.health[0], game.state.health[1] = 3, 4
    game.turn().hit(1, LEFT).play("use:basic_1")
    assert game.legal == {"pass", "wonder:ward", "wonder:ward_2"}
    game.play("wonder:ward")
    assert game.shards == [1, 1, 0]
    assert [game.state.tallies[seat].deaths for seat in range(3)] == [1, 1, 0]


@pytest.mark.rule("EN-048")
def test_who_is_rewarded():
    game = Table("thorny").equip(0, "smash")
    game.state.health[0] = 3
    assert (game.turn().hit().shards, game.alive(0)) == ([2, 0, 0], False)
    game = Table().equip(0, "burn_out").turn().play("use:basic_1")
    assert (game.shards, game.health[0]) == ([0, 0, 0], 0)


@pytest.mark.rule("EN-048")
def test_the_end_check_comes_before_death_cries():
    game = Table("final").equip(0, "smash")
    game.players[0].prisms = 2
    assert (game.turn().hit().end_reason, game.health) == ("prisms", [10] * 3)


@pytest.mark.rule("EN-049")
def test_monster_skills_can_be_answered_and_events_cannot():
    game = Table("bomb", chaos=["quake", "dummy"]).equip(1, "smash", "parry").equip(0, "parry")
    game.wonders(2, "ward").state.health[2] = 3
    game.give(1, "cell").turn(1).hit()
    assert [game.seat, game.play("use:basic_1").seat, game.play("pass").seat] == [0, 1, 2]
    game.play("wonder:ward")
    assert (game.health, game.shards, game.monster_in()) == ([7, 6, 0], [0] * 3, "dummy")
    game = Table("picker")
    game.state.health[0] = 9
    assert game.monster_turn().health == [9, 9, 10]


@pytest.mark.rule("EN-050", "EN-052", "EN-054")
def test_stun():
    game = Table().equip(0, "daze", "jab").equip(1, "parry", "parry").wonders(1, "ward")
    game.give(0, "cell").turn().hit(1, LEFT).play("use:basic_1", "pass")
    assert (game.hit(2, LEFT).seat, game.health[1]) == (0, 9)
    assert (game.play("pass").seat, game.state.turn.stunned) == (1, 0)
    game = Table().equip(0, "smash", "jab").equip(1, "shock").turn().hit(1, LEFT)
    assert (game.play("use:basic_1").health[1], game.state.active) == (5, 1)
    game = Table("shell").equip(0, "smash").wonders(0, "frozen_moment").turn()
    before = game.play("wonder:frozen_moment").monster_health
    assert game.hit().monster_health == before - 5


@pytest.mark.rule("EN-051", "EN-052", "EN-054")
def test_marks():
    game = Table().equip(0, "brand", "brand", "brand").equip(1, "brand").turn()
    assert [game.hit(slot).monster_health for slot in (1, 2, 3)] == [49, 46, 43]
    assert game.hit().monster_health == 42
    game = Table("biter").equip(0, "shock").equip(1, "spirit_ward").give(1, "cell").monster_turn()
    game.play("use:basic_1", "use:basic_1")
    assert {"biter is stunned.", "biter is marked."} <= set(game.log())
    assert (game.state.turn.stunned, game.state.turn.marked) == (0, 0)


@pytest.mark.rule("EN-135")
def test_targets_and_counted_amounts():
    game = Table().equip(0, "fork", "fork", "counted").give(0, *["cell"] * 5)
    game.players[2].prisms = 1
    assert "pass" not in game.turn().play("use:basic_1").legal
    assert game.play(LEFT).legal == {"pass", "opponent:2", "monster:1"}
    game.play("monster:1", "use:basic_2", LEFT, "pass")
    assert (game.health, game.monster_health) == ([10, 8, 10], 49)
    assert game.hit(3, "opponent:2").health[2] == 10 - (3 + 1 + 3)


@pytest.mark.rule("EN-136")
def test_negate_and_reflect():
    game = Table().equip(0, "daze", "smash").equip(1, "dodge").equip(2, "mirror")
    game.give(0, "cell").turn().hit(1, LEFT).play("use:basic_1")
    assert (game.health[1], game.state.turn.stunned) == (10, 0)
    assert game.hit(2, "opponent:2").play("use:basic_1").health == [7, 10, 8]


@pytest.mark.rule("EN-136")
def test_effects_on_cards_shards_and_slots():
    game = Table().equip(0, "rob", "gather").equip(1, "jab", "block").give(1, *["dear"] * 4)
    game.players[1].shards = 1
    game.turn().hit(1, LEFT).play("pass", "slot:basic_2")
    assert (game.hand(0), game.hand(1), game.shards[1]) == (["dear"], ["dear"], 0)
    assert game.state.turn.exhausted[1] == 0b10 and "others_equipped:block" in game.sees(0)
    assert "others_equipped:block" not in game.sees(2)
    game.play("use:basic_2").play(min(game.legal))
    assert (game.hand(0), game.shards[0], game.state.turn.energy[0]) == (["dear"] * 2, 2, 3)
    assert game.players[0].wonders.bit_count() == 1


@pytest.mark.rule("EN-136")
def test_ongoing_effects():
    game = Table().distort("fury").equip(0, "dear", "mend").equip(1, "parry")
    game.state.health[0] = 1
    game.turn().hit(1, LEFT).play("use:basic_1", "use:basic_2")
    assert game.health[:2] == [1 + 3 + 1, 10 - (2 + 1) + (1 + 1)]


@pytest.mark.rule("EN-130")
def test_published_cards():
    for shards, single in ((0, 2), (1, 3)):
        game = Table().equip(0, "tachyon_ray", "tachyon_ray").give(0, "cell", "cell")
        game.players[0].slots[0].shards = game.players[0].slots[1].shards = shards
        game.turn().play("energy:cell", "use:basic_1", "mode:1", LEFT, "use:basic_2", "mode:2")
        assert (game.health, game.monster_health) == ([10, 9 - single, 9], 49)
        assert game.state.turn.energy[0] == 9 - 2 * 3
    game = Table().equip(0, "transfusion").give(0, "cell")
    game.state.health[0] = 5
    assert game.turn().play("energy:cell").hit().monster_health < 50 and game.health[0] > 5
    for maximum, met in ((9, "dummy"), (10, "el_diablo")):
        game = Table("prey", chaos=["el_diablo", "dummy"], players=2).equip(0, "smash")
        for seat in range(2):
            game.state.health[seat] = game.state.max_health[seat] = maximum if seat else 3
        assert game.turn().hit().monster_in() == met
    assert game.question == Op.TURN


@pytest.mark.rule("EN-041", "EN-047")
def test_a_point_of_defence_stops_one_damage_in_a_battle():
    game = Table("shell").equip(0, "wave").equip(1, "cinder_cloud").give(1, "cell").turn()
    cloud = game.content.cards[game.card("cinder_cloud")].y[0]
    assert game.play("use:basic_1", "use:basic_1").monster_health == 20 - (2 + cloud) + 2
    game = Table().equip(0, "thorn_lash").equip(1, "riposte").wonders(1, "vengeful_star")
    game.give(0, "cell").turn().play("energy:cell").hit(1, LEFT)
    defence = game.content.cards[game.card("thorn_lash")].y[0]
    assert game.play("use:basic_1", "wonder:vengeful_star").health[0] == 10 - (3 + 4) + defence


@pytest.mark.rule("EN-136")
def test_damage_modifiers_leave_events_alone():
    game = Table("prey", ["quake", "dummy"]).distort("fury").equip(0, "smash")
    assert game.turn().hit().health == [10 - 2] * 3
