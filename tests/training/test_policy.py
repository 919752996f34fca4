"""The sparse network against dense references: the library's own, and the model that it exports."""

import numpy as np
import pytest
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy

import meeplegym as mg
from meeplegym.agents.network.layout import scores_of
from meeplegym.agents.network.onnx_file import export_onnx
from meeplegym.envs.interfaces.common import unit_box
from meeplegym.training.cues import find_cues
from meeplegym.training.learner import Learner
from meeplegym.training.policy import Choices, Policy, network
from meeplegym.training.recipe import LineUp, Recipe
from meeplegym.training.sparse import packed


def test_the_sparse_policy_has_the_results_and_gradients_of_the_library_s_own():
    torch.manual_seed(0)
    policy = Policy(unit_box(5), spaces.Discrete(7), lambda _: 0.1, **network((8, 8)))
    torch.nn.init.normal_(policy.action_net.weight)
    observations, masks = torch.randn(20, 5) * (torch.rand(20, 5) < 0.4), torch.rand(20, 7) < 0.5
    policy.features_extractor.standardise(observations)
    actions = torch.randint(7, (20,))
    masks[torch.arange(20), actions] = True
    theirs = MaskableActorCriticPolicy.evaluate_actions(policy, observations, actions, masks)
    choices = Choices(packed([masks.numpy()]), actions.numpy())
    ours = policy.evaluate_actions(packed([observations.numpy()]), actions, choices)

    def with_gradients(results):
        loss = sum(result.square().sum() for result in results)
        return *results, *torch.autograd.grad(loss, list(policy.parameters()))

    for own, other in zip(with_gradients(ours), with_gradients(theirs), strict=True):
        assert torch.allclose(own.flatten(), other.flatten(), atol=1e-4)


def test_a_focus_scores_alike_in_training_in_play_and_in_onnx(tmp_path):
    line_ups = [LineUp(against=["self"])]
    recipe = Recipe(hidden=[16], focus=8, sharpen=2, lanes=64, bfloat16=False, line_ups=line_ups)
    learner = Learner(mg.make("boss_battle").setup, recipe, seed=0)
    learner.begin()
    torch.nn.init.normal_(learner.policy.focus.context.weight, std=0.1)
    learner.improve()
    now, model = learner.arena.tables[0].now, learner.model()
    trained, _ = learner.policy.scores_and_values(packed([now.observations]), packed([now.masks]))
    played = scores_of(model, now.observations)[now.masks.astype(bool)]
    assert np.ptp(played) > 1
    assert played == pytest.approx(2 * trained.detach().numpy(), abs=1e-3)
    export_onnx(model, learner.setup, tmp_path / "model.onnx")  # raises unless onnxruntime agrees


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
