"""The network in torch against the kernel that plays it, and the sparse update against dense."""

import numpy as np
import pytest
import torch

import meeplegym as mg
from meeplegym.agents.network.neural import Neural, UnmatchedNames
from meeplegym.agents.network.onnx_file import export_onnx
from meeplegym.benchmarks.evaluation.line_ups import renamed
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.training import recorder, recording
from meeplegym.training.cues import find_cues
from meeplegym.training.learner import Learner
from meeplegym.training.names import names_for
from meeplegym.training.recipe import LineUp, Recipe
from meeplegym.training.run import Run
from meeplegym.training.sparse import Dense


def stirred(**settings):
    """A learner in which every weight counts."""
    small = {"hidden": [16, 8], "focus": 8, "reader": 4, "lanes": 16, "horizon": 16}
    line_ups = [LineUp(against=["self", "random"])]
    recipe = Recipe(**small | settings, bfloat16=False, line_ups=line_ups)
    learner = Learner(mg.make("boss_battle").setup, recipe, seed=0)
    learner.standardise(keep=False)
    torch.manual_seed(0)
    with torch.no_grad():
        for parameter in learner.policy.parameters():
            parameter += 0.1 * torch.randn_like(parameter)
    return learner


@pytest.fixture(scope="module")
def played():
    """On a variant of the pack, with some cards known by their traits alone."""
    learner = stirred(variants=1, variant_share=1, id_dropout=0.5, guidance=0.1, sharpen=2)
    learner.arena.reset(0)
    result = learner.next_rollout(0)()
    assert 0 < result.deck.known[:-1][learner.setup.cards.designed].mean() < 1
    return learner, result


def test_rollouts_drop_the_asked_share_of_ids_on_average_and_only_those_of_cards(played):
    learner, designed = played[0], played[0].setup.cards.designed
    known = np.array([learner._deck(1).known[:-1] for _ in range(400)])
    assert known[:, designed].mean() == pytest.approx(0.5, abs=0.06)
    assert (~designed).any() and known[:, ~designed].all()


def test_the_update_sees_the_chances_and_values_that_the_core_recorded(played):
    learner, (_, deck, rollout) = played
    now = learner.policy(rollout.observations, rollout.legal, deck)
    chosen = rollout.legal.indptr[:-1] + rollout.games.integers[:, recording.CHOSEN]
    found = torch.column_stack([now.log_probs[chosen].exp(), now.win_logits, now.values])
    assert found.std(dim=0).min() > 0.1
    assert found.detach().numpy() == pytest.approx(rollout.games.floats[:, :3], abs=1e-3)


def test_the_dense_update_has_the_gradients_of_the_sparse_one(played, monkeypatch):
    learner, (lesson, deck, rollout) = played
    batch = next(rollout.minibatches(1024, 0.5, np.random.default_rng(0)))

    def gradients():
        loss, _ = learner.loss(batch, deck, lesson)
        return loss, *torch.autograd.grad(loss, list(learner.policy.parameters()))

    sparse = gradients()
    monkeypatch.setattr(learner.policy, "ops", Dense(torch.device("cpu")))
    for own, other in zip(sparse, gradients(), strict=True):
        assert own.abs().max() > 0
        assert (own - other).abs().max() < 1e-4 * own.abs().max()


@pytest.mark.parametrize("hears", [False, True])
def test_a_saved_model_plays_any_variant_as_the_learner_does(played, tmp_path, hears):
    learner, variant = stirred(hears=True) if hears else played[0], played[0].arena.variant(1)
    deck, model = learner.policy.reader.deck(variant.cards), learner.model()
    assert model.hears == hears
    batch = mg.make_batch("boss_battle", 32, content=variant.pack, observation="full")
    batch.reset()
    for _ in range(20):  # past the set-up, where every game asks much the same
        masks = batch.step(mg.load_agent("random").advise(batch)).masks
    trained = Neural(learner.policy.playing(deck)).probabilities(batch)
    sharpened = trained**learner.recipe.sharpen
    assert np.ptp(trained[masks > 0]) > 0.3
    expected = sharpened / sharpened.sum(axis=1, keepdims=True)
    assert Neural(model).probabilities(batch) == pytest.approx(expected, abs=1e-3)
    assert Neural(model).value(batch) == pytest.approx(
        Neural(learner.policy.playing(deck)).value(batch), abs=1e-3
    )
    if not hears:
        export_onnx(model, learner.setup, tmp_path / "a.onnx")  # raises unless onnxruntime agrees


def test_a_rollout_is_the_same_in_any_number_of_parts_and_on_a_tape_that_overflows(
    played, monkeypatch
):
    learner, (_, deck, _) = played
    model, found = learner.policy.playing(deck), []
    for parts in (1, 3):
        learner.arena.reset(0)
        games = learner.arena.play(model, 3000, parts=parts)
        found.append([np.concatenate([getattr(g, n) for g in games]) for n in ("floats", "values")])
        monkeypatch.setattr(recorder._TAPE, "columns", [np.empty(9, np.int32) for _ in range(5)])
    assert all(map(np.array_equal, *found)) and len(found[0][0]) > 2400


@pytest.mark.parametrize(
    ("game", "kind", "found", "unrelated"),
    [
        ("andromedas_edge", "region", "region_yields:<>:energy", "hand:<>"),
        ("boss_battle", "lane", "queue:<>_0:speed", "health:<>"),
        ("endogenesis", "monster", "health:monster_<>", "health:left_<>"),
        ("nemesis", "move", "exits:<>:fire", "pods:<>:unlocked"),
    ],
)
def test_cues_are_the_features_of_what_an_action_names(game, kind, found, unrelated):
    patterns = [pattern for own, pattern in find_cues(mg.make(game).setup) if own == kind]
    assert found in patterns
    assert not any(pattern.startswith(unrelated.partition(">")[0]) for pattern in patterns)


def test_a_network_that_gains_a_reader_for_variants_keeps_its_moves_and_survives_new_ids(tmp_path):
    setup = mg.make("endogenesis").setup
    recipe = Recipe(observation="default", variants=1, sharpen=4, lanes=64)
    after = Neural(Run.new(setup, recipe, 0, tmp_path, "ppo:1").learner.model())
    before = mg.load_agent("ppo:1")
    usual, new = (
        mg.make_batch("endogenesis", 256, content=pack)
        for pack in (None, renamed(setup.pack, list(setup.pack.ids)))
    )
    usual.reset()
    new.reset()
    for _ in range(30):
        actions = before.advise(usual)
        usual.step(actions)
        new.step(actions)
    expected = before.probabilities(usual)
    assert after.probabilities(usual) == pytest.approx(expected, abs=0.02)
    with pytest.warns(UnmatchedNames):
        lost = np.abs(before.probabilities(new) - expected).sum()
    assert np.abs(after.probabilities(new) - expected).sum() < lost / 2


def test_a_second_pack_and_its_variants_take_turns_with_the_first():
    learner = stirred(second_pack="standard-1", second_share=1, variants=4, variant_share=0)
    packs = [learner.arena.variant(number).pack for number in range(4)]
    assert [pack.hash for pack in packs[:2]] == [
        mg.make("boss_battle", content=name).setup.pack.hash
        for name in ("standard-2", "standard-1")
    ]
    own = [numbers(pack) for pack in packs]
    apart = [path for path in own[0] if own[0][path] != own[1].get(path)]
    for variant, pack in ((2, 0), (3, 1)):
        assert sum(own[variant].get(x) == own[pack].get(x) for x in apart) > len(apart) / 2
    learner.arena.reset(0)
    assert learner.next_rollout(0)().deck is learner._deck(1)


def test_a_second_pack_with_other_spaces_is_refused():
    usual = mg.make("endogenesis").setup.pack
    setup = mg.make("endogenesis", content=renamed(usual, ["skills"])).setup
    with pytest.raises(mg.InputError, match="standard-1 has other features or actions"):
        Learner(setup, Recipe(second_pack="standard-1"), seed=0)


def test_calibrating_changes_the_critic_alone_and_plays_the_saved_policy():
    learner, plain = stirred(critic_only=True, sharpen=3), stirred(sharpen=3)
    batch = mg.make_batch("boss_battle", 32, observation="full")
    batch.reset()
    sureness = []
    for each in (learner, plain):
        each.arena.reset(0)
        sureness.append(each.next_rollout(0)().rollout.games.floats[:, recording.CHANCE].mean())
    assert sureness[0] > sureness[1] + 0.05
    before = Neural(learner.model())
    after = Neural(learner.learn(512).model())
    assert np.array_equal(before.probabilities(batch), after.probabilities(batch))
    assert not np.allclose(before.value(batch), after.value(batch))


def test_a_network_that_gains_the_full_observation_gains_its_cues():
    setup, way = mg.make("nemesis").setup, ("move", "errand_ways:signal:<>")
    before = names_for(setup, Recipe(observation="default"))
    after = names_for(setup, Recipe(), before)
    assert way not in before.cues and after.cues[: len(before.cues)] == before.cues
    assert way in after.cues and len(set(after.cues)) == len(after.cues)
    assert names_for(setup, Recipe(), after).cues == after.cues


def test_calibrating_needs_a_policy_and_keeps_its_sharpness(tmp_path):
    setup, recipe = mg.make("boss_battle").setup, Recipe(critic_only=True, lanes=16)
    with pytest.raises(mg.InputError, match="add --start-from"):
        Run.new(setup, recipe, 0, tmp_path)
    batch = mg.make_batch("boss_battle", 32)
    batch.reset()
    kept = Neural(Run.new(setup, recipe, 0, tmp_path, "ppo").learner.model()).probabilities(batch)
    assert kept == pytest.approx(mg.load_agent("ppo").probabilities(batch), abs=0.02)
