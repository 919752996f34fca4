"""MaskablePPO, fed by the batched core."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import update_learning_rate
from torch import Tensor

from meeplegym.agents.network.focus import Cue
from meeplegym.agents.network.model import Model
from meeplegym.agents.network.sampling import draw
from meeplegym.agents.scripted import Heuristic
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.interfaces.common import unit_box
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.arena import Arena
from meeplegym.training.cues import find_cues
from meeplegym.training.focus import FocusHead
from meeplegym.training.policy import Policy, network
from meeplegym.training.recipe import Recipe
from meeplegym.training.rollout import SeatRollout
from meeplegym.training.sparse import packed

_TEACHER_LEADS_FOR = 0.3
"""The part of a warm start over which the heuristic hands its moves over to the learner."""
_LAST_IMITATION_RATE = 0.1


class Learner(MaskablePPO):
    """Collects its own rollouts, and leaves the update to stable-baselines3."""

    policy: Policy

    def __init__(self, setup: Setup, recipe: Recipe, seed: int, cues: tuple[Cue, ...] = ()) -> None:
        """A resumed run brings the `cues` that it began with."""
        super().__init__(
            Policy,
            env=None,  # type: ignore[arg-type]
            learning_rate=lambda remaining: recipe.learning_rate * remaining,
            n_steps=1,
            batch_size=recipe.minibatch,
            n_epochs=recipe.epochs,
            clip_range=recipe.clip,
            ent_coef=1,  # the policy weighs the parts of its own bonus
            policy_kwargs=network(recipe.hidden) | {"optimizer_kwargs": {"fused": True}},
            device="cpu",
            _init_setup_model=False,
        )
        self.setup, self.recipe, self._teacher = setup, recipe, Heuristic(seed=seed)
        if recipe.imitation or recipe.guidance:
            self._teacher.prepare(setup, setup.agents[0])
        self.observation_space, self.n_envs = unit_box(setup.feature_count), 1
        self.action_space = spaces.Discrete(len(setup.action_names))
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            if recipe.focus:
                names = setup.feature_names, setup.action_names
                head = FocusHead(cues or find_cues(setup), *names, recipe.hidden[-1], recipe.focus)
                self.policy_kwargs["focus"] = head
            self._setup_model()
        self.policy.entropy = recipe.entropy
        native = any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
        if native if recipe.bfloat16 == "auto" else recipe.bfloat16:
            self.policy.precision = torch.bfloat16
        self.set_logger(Logger(None, []))
        self.arena, self._seed = Arena(setup, recipe, seed), seed

    def standardise(self) -> None:
        self.policy.features_extractor.standardise(torch.from_numpy(self.arena.survey()))

    def begin(self, steps_done: int = 0, stage: int = 0) -> None:
        """`stage` counts the runs that the network has been through."""
        self.num_timesteps, self.luck = steps_done, np.random.default_rng([self._seed, steps_done])
        self._stage = stage
        if not steps_done and not stage:
            self.standardise()
        self.arena.reset(steps_done, stage)
        self.rollout = SeatRollout(self.arena.lanes, self.recipe.horizon, self.luck)
        self.rollout_buffer: Any = self.rollout

    def improve(self) -> None:
        """One rollout and one update."""
        recipe, done = self.recipe, self.num_timesteps
        imitating = done < recipe.imitation
        if imitating:
            self._collect(teacher_leads=max(0, 1 - done / recipe.imitation / _TEACHER_LEADS_FOR))
        else:
            remaining = (recipe.steps - done) / (recipe.steps - recipe.imitation)
            self._current_progress_remaining = remaining
            self.policy.guidance = recipe.guidance * max(0, remaining)
            self._collect(teacher_leads=None)
        self.num_timesteps += recipe.horizon * self.arena.lanes
        shaping = recipe.shaping if done < (recipe.shaping_steps or recipe.steps) else 0
        self.rollout.estimate_advantages(recipe.gamma, recipe.gae_lambda, shaping)
        if imitating and self.num_timesteps >= recipe.imitation:
            self._imitate(_LAST_IMITATION_RATE)
            # The open decisions hold the teacher's moves, so they must go.
            self.begin(self.num_timesteps, self._stage)
        elif imitating:
            self._imitate(1 - (1 - _LAST_IMITATION_RATE) * done / recipe.imitation)
        elif len(self.rollout.closed) > 1:
            self.train()

    @torch.no_grad()
    def _collect(self, teacher_leads: float | None) -> None:
        first_layer = self.policy.features_extractor.folded()
        self.rollout.start()
        for _ in range(self.recipe.horizon):
            self._decide(first_layer, teacher_leads)

    def _decide(self, first_layer: tuple[Tensor, Tensor], teacher_leads: float | None) -> None:
        """One decision in every lane. A warm start stores the teacher's move, whoever moves."""
        rollout, tables = self.rollout, self.arena.tables
        seats = np.concatenate([table.now.seats for table in tables])
        progress = [t.now.progress[np.arange(len(t.now.seats)), t.now.seats] for t in tables]
        observations = packed([table.now.observations for table in tables])
        legal = packed([table.now.masks for table in tables])
        rows = rollout.add(seats, np.concatenate(progress), observations, legal)
        scores, values = self.policy.scores_and_values(observations, legal, first_layer)
        drawn, log_probs = draw(scores.numpy(), legal.indptr, self.luck.random(len(seats)))
        actions = legal.indices[drawn]
        rollout.actions[rows], rollout.log_probs[rows] = actions, log_probs
        rollout.estimates[rows] = values.numpy()
        if teacher_leads is not None or self.policy.guidance:
            taught = np.concatenate([table.batch.lanes.advise(self._teacher) for table in tables])
            rollout.taught[rows] = taught
            if teacher_leads is not None:
                rollout.actions[rows] = taught
                actions = np.where(self.luck.random(len(seats)) < teacher_leads, taught, actions)
        for table in tables:
            ended = self.arena.step(table, actions[table.lanes])
            if len(ended):
                rewards = np.zeros((len(ended), MAX_SEATS), np.float32)
                rewards[:, : table.now.rewards.shape[1]] = table.now.rewards[ended]
                rollout.finish(table.lanes.start + ended, rewards)

    def _imitate(self, pace: float) -> None:
        """Learn the heuristic's moves in the learner's own games, and what those are worth."""
        optimizer = self.policy.optimizer
        update_learning_rate(optimizer, self.recipe.imitation_rate * pace)
        for batch in self.rollout.get(self.recipe.minibatch) if len(self.rollout.closed) else ():
            values, log_probs, _ = self.policy.evaluate_actions(
                batch.observations, batch.actions, batch.action_masks
            )
            surprise, error = -log_probs.mean(), (values - batch.returns).square().mean()
            optimizer.zero_grad()
            (surprise + self.vf_coef * error).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(self.policy.parameters(), 1.0)
            optimizer.step()
            self.logger.record_mean("train/imitation_loss", surprise.item())
            self.logger.record_mean("train/value_loss", error.item())

    def model(self, **about: Any) -> Model:
        *layers, (weights, biases) = self.policy.actor_layers()
        last = weights * self.recipe.sharpen, biases * self.recipe.sharpen
        names = self.setup.feature_names, self.setup.action_names
        focus = self.policy.focus.exported(self.recipe.sharpen) if self.policy.focus else None
        return Model(self.setup.game.name, *names, (*layers, last), "relu", about, focus)
