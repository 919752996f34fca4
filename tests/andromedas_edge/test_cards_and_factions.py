"""Events, tactics, exotech and the factions."""

import pytest

from meeplegym.envs.andromedas_edge.board import NEBULAE
from meeplegym.envs.andromedas_edge.names import BAY, FIGURE_OF, EventDeck, Kind, Rank, Track
from meeplegym.envs.andromedas_edge.rules.dice import targeting_of
from meeplegym.envs.andromedas_edge.rules.movement import range_of
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.andromedas_edge.tables import EVENTS, TACTICS
from meeplegym.envs.core.records import NONE

from andromedas_edge.table import FOE, ME, Table, labels


@pytest.mark.rule("AE-092", "AE-093")
@pytest.mark.parametrize(("players", "steps"), [(1, 4), (2, 4), (3, 5), (5, 6)])
def test_an_event_is_triggered(players, steps):
    t = Table(players)
    assert not t.do(f"advance_event({steps - 1})").state.event_due
    t.do("advance_event; advance_event(9)")
    assert (
        t.state.event_due and t.state.event == NONE and t.state.kinds[Kind.PLANET].bit_count() == 5
    )
    assert t.region("c2").kind == Kind.PLANET and t.region("c2").covered == 2


@pytest.mark.rule("AE-094")
def test_an_event_scores_calls_a_raider_and_takes_effect():
    t = Table()
    t.reach(Track.COMMERCE, 9), t.module("casino", damaged=True)
    t.state.event_marker = 4
    t.event("nebula_rush")
    assert (t.me.vp, t.foe.vp) == (18, 15) and t.figure(FIGURE_OF[Rank.A])
    assert t.state.with_bonus == NEBULAE and t.state.event_marker == 0
    assert t.state.event_discards.top == t.row(EVENTS, "nebula_rush")


@pytest.mark.rule("AE-095")
def test_running_out_of_planets_and_events():
    t = Table()
    t.state.planet_stack = 0
    assert t.do("advance_event(4)").state.kinds[Kind.PLANET].bit_count() == 4
    while len(t.state.event_deck) > 1:
        t.state.event_discards.push(t.state.event_deck.top.card)
        t.state.event_deck.drop()
    assert len(t.event("time_eddy").state.event_deck) == 9


@pytest.mark.rule("AE-211")
def test_twilight_events():
    t = Table()
    t.developed("a1")
    assert not t.event("uprising").me.developments
    vp = t.me.vp
    assert t.do("develop").me.developments and t.me.vp == vp
    t = Table()
    t.me.leaders = 1
    assert (t.event("lost_expedition").me.leaders, t.me.vp, t.foe.vp) == (0, 15, 13)
    t = Table()
    t.event("blight").play("region:a1", "region:a3", "region:c1")
    t.me.leaders = 1
    t.ship("transport", "a1"), t.give(nanocarbon=3)
    assert not t.do("develop").me.developments
    assert t.do("repair; develop").play("region:a1").me.developments
    t = Table()
    t.ship("transport", "a1")
    t.event("time_eddy").run(Op.TURN).play("recall")
    assert t.stock() == {"nanocarbon": 1} and t.where(0) == "bay"


@pytest.mark.rule("AE-211")
def test_an_infestation_is_passed_on_half_the_time():
    passed = set()
    for seed in range(8):
        t = Table(seed=seed)
        t.do("infest(3)").play("module:treasury")
        assert t.me.broken == 1 and t.do("repair").me.broken == 0
        passed.add((t.seat, t.question))
    assert passed == {(FOE, Op.INFEST), (NONE, None)}


@pytest.mark.rule("AE-171", "AE-216")
def test_a_persistent_event_lasts_until_the_next():
    t = Table(genesis="persistence_of_memory")
    assert {t.pack[EVENTS][e.card].deck for e in t.state.event_deck} == {
        EventDeck.PERSISTENCE_OF_MEMORY
    }
    assert range_of(t.event("age_of_horizons").foe, 0) == 2
    t.ship("fighter", "a1")
    assert range_of(t.go_home().play("pass").me, 0) == 2
    assert range_of(t.event("age_of_fleets").foe, 0) == 1
    t.give(ice=1)
    assert t.do("build").me.at[BAY].bit_count() == 5 and t.stock() == {}


@pytest.mark.rule("AE-096")
def test_tactics_cards():
    t = Table()
    t.hand("repair_crews", "perfect_shot", "maiden_voyage")
    assert t.run(Op.FREE_ACTIONS).legal == {"pass", "card:repair_crews", "card:maiden_voyage"}
    t.play("card:repair_crews")
    assert t.state.event_marker == 1 and t.me.vp == 12
    t.state.tactics_deck.clear()
    assert t.row(TACTICS, "repair_crews") in t.do("cards").me.hand


@pytest.mark.rule("AE-097")
def test_cards_need_a_price_and_a_target():
    t = Table()
    t.hand("barter", "stray_moon")
    assert t.run(Op.FREE_ACTIONS).question is None
    t = Table()
    t.hand("quiet_landing", "market_day", "market_day"), t.ship("transport", "a1", FOE)
    t.free("card:quiet_landing", "region:a1", "card:market_day")
    assert t.stock() == {"credit": 1} and t.question is None and t.where(0) == "a1"
    column = list(t.state.market[Track.SCIENCE])
    t.do("flush_market").play("track:science")
    assert (
        not set(column) & set(t.state.market[Track.SCIENCE])
        and NONE not in t.state.market[Track.SCIENCE]
    )


@pytest.mark.rule("AE-212")
def test_triggered_cards():
    t = Table()
    t.hand("change_of_heart"), t.hand("imitation", seat=FOE)
    t.do("advance(science)").play("card:change_of_heart", "track:commerce", "card:imitation")
    assert list(t.me.tracks) == list(t.foe.tracks) == [0, 0, 1, 0, 0] and t.me.vp == 12
    t = Table()
    t.hand("spin_doctor"), t.reach(Track.SCIENCE, 16)
    assert t.event("nebula_rush").play("card:spin_doctor", "track:science").me.vp == 26
    t = Table()
    t.hand("bait", seat=FOE)
    storm = t.raider("mortality_sphere", "nebula_6")
    assert t.strike("c1").play("card:bait").figure(storm) == "c1"
    t = Table()
    t.hand("decoy_signal"), t.give(ice=2)
    slasher = t.raider("slashers", "nebula_1")
    assert (
        t.free("card:decoy_signal", "region:a2").stock() == {"credit": 2}
        and t.figure(slasher) == "a2"
    )
    t = Table()
    t.hand("siphon"), t.module("fusion_cell", FOE), t.ship("transport", "a1")
    assert t.go_home().play("card:siphon", "module:fusion_cell").stock() == {"energy": 4}


@pytest.mark.rule("AE-123", "AE-127", "AE-128")
def test_the_exotech_deck():
    t = Table(genesis="exotech")
    t.state.exotech_deck.clear()
    t.hand("alien_codex")
    t.do("lose(1, card); salvage_cards")
    assert not t.me.hand and not t.state.tactics_discards
    assert t.do("exotech(2)").exotech() == 1 and len(t.me.hand) == 2
    t = Table()
    assert t.do("exotech").exotech() == 0 and len(t.me.hand) == 1


@pytest.mark.rule("AE-124", "AE-125", "AE-126", "AE-214")
def test_exotech_cards_are_tactics_cards_until_permanent():
    t = Table(genesis="exotech")
    t.hand("fold_drive", "singularity_lance", "alien_codex"), t.do("vault(1)")
    before = t.score()
    assert "card:singularity_lance" not in t.run(Op.FREE_ACTIONS).legal
    assert t.play("card:fold_drive").score() == before - 1
    t.do("build").play("card:alien_codex")
    t.ship("transport", "a1"), t.go_home().play("pass")
    assert not t.me.hand and range_of(t.me, 0) == 2 and len(t.me.in_play) == 1


@pytest.mark.rule("AE-129")
def test_exotech_in_place_of_a_reward():
    t = Table(genesis="exotech")
    t.raider("slashers", "a1"), t.ship("transport", "a1")
    assert t.rolled("a1", [6], raiders=[1]).play("exotech").exotech() == 1 and t.stock() == {}


@pytest.mark.rule("AE-222")
def test_commandeering_cards_follow_their_module():
    def decks(genesis):
        content, spike = (t := Table(genesis=genesis)).content, t.row(TACTICS, "control_spike")
        return content.tactics_deck.count(spike), content.exotech_deck.count(spike)

    assert [decks(g) for g in ("exotech", "commandeering", ("exotech", "commandeering"))] == [
        (0, 0),
        (4, 0),
        (0, 4),
    ]


def playing(faction):
    t = Table(genesis="exotech")
    t.faction(faction)
    return t


@pytest.mark.rule("AE-100")
def test_allied_tribes():
    t = playing("allied_tribes")
    t.leaders("a1", 1), t.ship("transport", "a5"), t.module("toll_gate")
    assert t.free("ability:1", "region:a2").region("a2").leaders[ME] == 1 and t.question is None
    t.me.leaders = 1
    assert (
        t.go_home().play("module:treasury", "module:toll_gate").stock() == {"credit": 2}
        and t.me.leaders == 1
    )


@pytest.mark.rule("AE-100")
def test_arkanoan_shipwrights():
    t = playing("arkanoan_shipwrights")
    t.market(Track.CIVILIZATION, "library")
    t.upgrade("arkanoan_cruiser")
    t.play("option:1", "module:library")
    assert t.where("heavy_cruiser") == "barge" and t.me.row_sizes[Track.CIVILIZATION] == 1
    t.ship("heavy_cruiser", "a1"), t.ship("transport", "a1"), t.ship("transport", "a1", FOE)
    assert t.rolled("a1", [1], [6]).go_on().where(0) == "a1"


@pytest.mark.rule("AE-100")
def test_elders_of_dwellenon():
    t = playing("elders_of_dwellenon")
    t.give(ice=2, nanocarbon=2)
    assert len(t.launch("transport", "a4").play("resource:ice", "resource:ice").me.hand) == 5
    t.me.leaders = 1
    t.ship("transport", "a1")
    assert t.do("develop").question == Op.GAIN_RESERVED and len(t.legal) == 3


@pytest.mark.rule("AE-100")
def test_funginar_sporegots():
    t = playing("funginar_sporegots")
    t.ship("fighter", "scrapyard"), t.ship("transport", "a3"), t.give(nanocarbon=1)
    t.me.leaders = 2
    assert t.run(Op.START_TURN).do("develop").me.developments and t.stock() == {}
    t.upgrade("spore_transport"), t.ship("transport", "a1"), t.ship("fighter", "a1", FOE)
    assert t.do("damage_ship(board)").where("fighter", FOE) == "scrapyard"


@pytest.mark.rule("AE-100")
def test_jelluloid_technoblorps():
    t = playing("jelluloid_technoblorps")
    t.market(Track.COMMERCE, "casino")
    t.do("gain_module(commerce)").play("module:casino")
    t.module("forum", damaged=True), t.module("ion_well", damaged=True)
    assert (len(t.me.hand), t.me.broken) == (1, 0)
    t.module("treasury", damaged=True)
    assert t.me.broken == 4


@pytest.mark.rule("AE-100")
def test_mecharon_synthborn():
    t = playing("mecharon_synthborn")
    (
        t.give(credit=1),
        t.ship("transport", "a1"),
        t.ship("transport", "a1", FOE),
        t.hand("lucky_shot"),
    )
    t.free("ability:3").battle("a1").play("dice:1")
    assert targeting_of(t.state, t.content, ME, 1) == 2
    t.upgrade("mecharon_fighter"), t.ship("fighter", "scrapyard")
    assert t.run(Op.END_TURN).where("fighter") == "bay"


@pytest.mark.rule("AE-100")
def test_plutonian_empire():
    t = playing("plutonian_empire")
    t.me.marks = 10
    t.give(energy=2), t.ship("transport", "a1")
    t.run(Op.START_TURN).play("option:1", "track:commerce")
    assert (t.me.marks, t.me.tracks[Track.COMMERCE]) == (0, 3)
    assert t.go_home().play("pass", "option:1", "module:treasury").foe.broken == 1


@pytest.mark.rule("AE-100")
def test_pulsewar_refugees_and_space_pirates():
    t = playing("pulsewar_refugees")
    assert len(t.run(Op.START_TURN).me.hand) == 1
    t.ship("transport", "a1"), t.ship("transport", "a1", FOE)
    assert t.rolled("a1", [1], [6]).go_on().me.tracks[Track.SUPREMACY] == 1
    t = playing("space_pirates")
    t.ship("transport", "a2"), t.ship("transport", "a1", FOE), t.hand("drop_tanks")
    assert t.launch("transport", "a1").stock() == {"credit": 1}
    assert (
        t.rolled("a1", [6], [1]).play("option:1", "resource:credit").me.tracks[Track.COMMERCE] == 1
    )


@pytest.mark.rule("AE-100")
def test_tolzeed_porters():
    t = playing("tolzeed_porters")
    t.market(Track.COMMERCE, "toll_gate"), t.give(credit=3)
    t.launch("transport", "b3").play("option:1", "option:1")
    assert t.me.tracks[Track.COMMERCE] == 1 and "module:toll_gate" in t.legal


@pytest.mark.rule("AE-100")
def test_welden_forgefolk():
    t = playing("welden_forgefolk")
    t.module("toll_gate", damaged=True), t.module("ore_drill", damaged=True), t.module("solar_vane")
    assert t.do("repair(2)").play("module:toll_gate", "option:1").stock() == {"credit": 1}
    assert t.question is None
    t.market(Track.CIVILIZATION, "library"), t.give(credit=2)
    t.do("gain_module(civilization)").play("module:library", "option:1", "track:commerce")
    assert t.me.row_sizes[Track.COMMERCE] == 2


@pytest.mark.rule("AE-100")
def test_zodian_warmongers():
    t = playing("zodian_warmongers")
    t.hand("ambush")
    assert len(t.free("ability:1").me.hand) == 2
    t.ship("transport", "a1"), t.ship("transport", "a1", FOE)
    assert t.battle("a1").go_on().stock() == {"energy": 1}


@pytest.mark.rule("AE-164", "AE-165")
def test_precog_hybrids():
    t = playing("precog_hybrids")
    assert [any(name.startswith("events_seen:top") for name in t.sees(s)) for s in (ME, FOE)] == [
        True,
        False,
    ]
    assert t.event("nebula_rush").exotech() == 1


@pytest.mark.rule("AE-164", "AE-166")
def test_martian_terraformers():
    t = playing("martian_terraformers")
    before = t.score()
    assert t.launch("transport", "a1").play("option:1").stock() == {"nanocarbon": 1}
    assert labels(t.me.habs) == {"a1"} and t.score() == before + 1
    t.developed("a1")
    assert t.score() == before + 3


@pytest.mark.rule("AE-164", "AE-167")
def test_wood_whisperers():
    t = playing("wood_whisperers")
    t.module("casino", damaged=True), t.module("forum", damaged=True)
    t.me.marks = 5
    assert t.do("repair(3)").play("module:casino").me.marks == 6
    assert t.free("ability:1", "track:science").me.marks == 4 and t.me.tracks[Track.SCIENCE] == 1
