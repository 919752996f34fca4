"""PPO as a stable-baselines3 algorithm. Its rollouts run in the core, and torch does the update."""

import time
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.type_aliases import MaybeCallback
from stable_baselines3.common.utils import update_learning_rate
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from meeplegym.agents.network.model import Model
from meeplegym.agents.scripted import Heuristic, heuristic_of
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.arena import Arena
from meeplegym.training.ascribing import ascribe_to_traits
from meeplegym.training.names import Names, names_for, observed
from meeplegym.training.policy import Policy
from meeplegym.training.reader import Deck
from meeplegym.training.recipe import Recipe
from meeplegym.training.rollout import Games, Minibatch, Rollout
from meeplegym.training.sparse import Dense

_TEACHER_LEADS_FOR = 0.3
"""The part of a warm start over which the heuristic hands its moves over to the learner."""
_LAST_IMITATION_RATE = 0.1
_FIRST_ENTROPY = 0.03
_VALUE_WEIGHT, _WIN_WEIGHT = 0.5, 0.25
_LONGEST_GRADIENT = 0.5
_SURVEYED = 16_384


class Lesson(NamedTuple):
    """What the recipe's schedules say for one rollout and its update."""

    imitating: bool
    teacher_leads: float | None
    learning_rate: float
    guidance: float
    shaping: float
    entropy: float = 0


class Played(NamedTuple):
    lesson: Lesson
    deck: Deck | None
    rollout: Rollout | None
    """None if earlier games ran over by more than a whole rollout."""


def find_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError, TypeError) as error:
        cause = str(error).partition("\n")[0].partition(". ")[0]
        raise InputError(f"torch cannot use the device {name!r}: {cause}") from None


class Learner(BaseAlgorithm):
    policy: Policy  # type: ignore[assignment]
    clock = staticmethod(time.monotonic)

    def __init__(
        self,
        setup: Setup,
        recipe: Recipe,
        seed: int,
        earlier: Names | None = None,
        device: str = "cpu",
    ) -> None:
        """`earlier` are the names of the network that it will go on from."""
        found = find_device(device)
        super().__init__(Policy, None, recipe.learning_rate, seed=seed, device=found)  # type: ignore[arg-type]
        if recipe.imitation or recipe.guidance:
            Heuristic().prepare(setup, setup.agents[0])
        self.setup, self.recipe, self.names = setup, recipe, names_for(setup, recipe, earlier)
        self.arena = Arena(observed(setup, recipe), recipe, seed)
        self.seconds, self.stage, self.critic_steps, self.threads = 0.0, 0, 0, 1
        self.luck = np.random.default_rng(seed)
        self.past: Callable[[], Model] = self.model
        """Gives the opponent `past`."""
        self.set_logger(Logger(None, []))
        self._setup_model()

    def _setup_model(self) -> None:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(self.seed)
            self.policy = Policy(self.setup, self.recipe, self.names).to(self.device)
        on_cpu, wanted = self.device.type == "cpu", self.recipe.bfloat16
        native = on_cpu and any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
        self.policy.in_bfloat16 = native if wanted == "auto" else bool(wanted)
        if not on_cpu:
            self.policy.ops = Dense(self.device)
        self.optimizer = torch.optim.Adam(self.policy.parameters(), eps=1e-5, fused=True)
        self._decks: dict[int, Deck] = {}

    def model(self, **about: Any) -> Model:
        return self.policy.model(self.recipe.sharpen, about)

    def standardise(self, keep: bool) -> None:
        """On games that the heuristic plays. With `keep`, the network's results stay the same."""
        if reader := self.policy.reader:
            reader.standardise(self.arena.variant(0).cards, keep)
        self.arena.reset(0)
        self.arena.past.swap(self.model())
        leads = 1.0 if heuristic_of(self.setup.game) else None
        model, size = self.policy.playing(self._deck(0)), min(_SURVEYED, self.recipe.rollout)
        seen = self._rollout_of(self.arena.play(model, size, 0, leads)).observations
        mean, squares = seen.mean(axis=0), seen.power(2).mean(axis=0)
        self.policy.first.standardise(mean, np.sqrt(np.maximum(0, squares - mean**2)), keep)

    def ascribe_to_traits(self) -> None:
        if deck := self._deck(0):
            ascribe_to_traits(self.policy, deck)

    # Schedules

    def done(self, steps: int) -> float:
        """The part of the run that is behind it, by decisions or by time."""
        recipe = self.recipe
        by_time = self.seconds / 60 / recipe.minutes if recipe.minutes else 0
        return max(by_time, steps / recipe.steps if recipe.steps else 0)

    def _lesson(self, steps: int) -> Lesson:
        recipe = self.recipe
        shaping = recipe.shaping if steps < (recipe.shaping_steps or steps + 1) else 0
        if steps < recipe.imitation:
            part = steps / recipe.imitation
            rate = recipe.imitation_rate * (1 - (1 - _LAST_IMITATION_RATE) * part)
            return Lesson(True, max(0, 1 - part / _TEACHER_LEADS_FOR), rate, 1, shaping)
        warm = recipe.imitation / recipe.steps if recipe.steps else 0
        left = max(0, 1 - self.done(steps)) / max(1 - warm, 1e-9)
        leads = 0.0 if recipe.guidance else None
        entropy = _FIRST_ENTROPY * left if recipe.entropy is None else recipe.entropy
        rate, guidance = recipe.learning_rate * left, recipe.guidance * left
        return Lesson(False, leads, rate, guidance, shaping, entropy)

    # Rollouts

    def _deck(self, variant: int) -> Deck | None:
        if self.policy.reader is None:
            return None
        if variant not in self._decks:
            self._decks[variant] = self.policy.reader.deck(self.arena.variant(variant).cards)
        deck = self._decks[variant]
        if variant < self.arena.packs:
            return deck
        # Mostly few cards or nearly all, as a designer adds a card or types in a whole pack.
        mean, designed = self.recipe.id_dropout, self.arena.variant(variant).cards.designed
        share = self.luck.beta(mean, 1 - mean) if 0 < mean < 1 else mean
        dropped = designed & (self.luck.random(len(designed)) < share)
        return deck._replace(known=np.append(~dropped, True).astype(np.float32))

    def _rollout_of(self, parts: list[Games]) -> Rollout:
        return Rollout(Games.joined(parts), len(self.names.features), len(self.names.actions))

    def next_rollout(self, steps: int, **threading: Any) -> Callable[[], Played]:
        """Takes the weights as they are now. What it returns may run beside an update."""
        recipe, lesson, variant = self.recipe, self._lesson(steps), 0
        if recipe.variants and self.luck.random() < recipe.variant_share:
            drawn = self.arena.packs + int(self.luck.integers(recipe.variants))
            variant = min(drawn, len(self.arena.setups))
        elif recipe.second_pack:
            variant = int(self.luck.random() < recipe.second_share)
        deck = self._deck(variant)
        model = self.policy.playing(deck, recipe.sharpen if recipe.critic_only else 1)
        if self.arena.meets_past:
            self.arena.past.swap(self.past())

        def play() -> Played:
            parts = self.arena.play(
                model, recipe.rollout, variant, lesson.teacher_leads, **threading
            )
            rollout = self._rollout_of(parts) if parts else None
            if rollout:
                rollout.estimate_advantages(
                    recipe.gamma, recipe.gae_lambda, lesson.shaping, recipe.team_spirit
                )
            return Played(lesson, deck, rollout)

        return play

    def _updates(self, total: float) -> Generator[None, None, None]:
        """With several threads, some play the next rollout while the others learn from the last."""
        size, players = self.recipe.rollout, self.threads - self.threads // 2
        if self.device.type != "cpu":
            players = max(1, self.threads - 1)
        torch.set_num_threads(max(1, self.threads - players))
        with ThreadPoolExecutor(players + 1) as pool:
            plan = partial(
                self.next_rollout, parts=players, mapper=pool.map if players > 1 else map
            )
            ahead = None
            while self.num_timesteps < total and self.done(self.num_timesteps) < 1:
                played, coming = ahead or plan(self.num_timesteps)(), None
                if self.threads > 1 and self.num_timesteps + size < total:
                    coming = pool.submit(plan(self.num_timesteps + size))
                self.train(played)
                self.num_timesteps += size
                ahead = coming.result() if coming else None
                yield

    def learn(  # type: ignore[override]
        self, total_timesteps: int | None = None, callback: MaybeCallback = None
    ) -> Self:
        """To the end of the recipe, or to so many decisions. A callback is told of each update."""
        told = self._init_callback(callback)
        self.luck = np.random.default_rng([self.seed or 0, self.num_timesteps])
        self.arena.reset(self.num_timesteps, self.stage)
        start, total = self.clock() - self.seconds, total_timesteps or self.recipe.steps or np.inf
        told.on_training_start(locals(), globals())
        with closing(self._updates(total)) as updates:
            for _ in updates:
                self.seconds = self.clock() - start
                if not told.on_step():
                    break
        told.on_training_end()
        return self

    # The update

    def train(self, played: Played) -> None:
        recipe, (lesson, deck, rollout) = self.recipe, played
        if not rollout:
            return
        self.policy.hold_actor(recipe.critic_only or self.num_timesteps < self.critic_steps)
        update_learning_rate(self.optimizer, lesson.learning_rate)
        epochs, keep = (1, 1.0) if lesson.imitating else (recipe.epochs, recipe.keep)
        for _ in range(epochs):
            for batch in rollout.minibatches(recipe.minibatch, keep, self.luck):
                loss, terms = self.loss(batch, deck, lesson)
                self.optimizer.zero_grad()
                loss.backward()  # type: ignore[no-untyped-call]
                torch.nn.utils.clip_grad_norm_(self.policy.parameters(), _LONGEST_GRADIENT)
                self.optimizer.step()
                for name, term in terms.items():
                    self.logger.record_mean(f"train/{name}", term)
        self.logger.record("train/learning_rate", lesson.learning_rate)

    def loss(
        self, batch: Minibatch, deck: Deck | None, lesson: Lesson
    ) -> tuple[Tensor, dict[str, float]]:
        """With each of its terms, before its weight."""
        recipe, tensor = self.recipe, self.policy.ops.tensor
        log_probs, rows, values, win_logits = self.policy(batch.observations, batch.legal, deck)
        weights, advantages = tensor(batch.weights), tensor(batch.advantages)

        change = log_probs.index_select(0, tensor(batch.chosen)) - tensor(batch.log_probs)
        ratio = change.exp()
        clipped = ratio.clamp(1 - recipe.clip, 1 + recipe.clip)
        terms = {
            "value_loss": weights @ (values - tensor(batch.returns)).square(),
            "win_loss": binary_cross_entropy_with_logits(
                win_logits, tensor(batch.wins), weights, reduction="sum"
            ),
        }
        loss = _VALUE_WEIGHT * terms["value_loss"] + _WIN_WEIGHT * terms["win_loss"]
        if not (lesson.imitating or recipe.critic_only):
            terms["policy_loss"] = -weights @ torch.min(ratio * advantages, clipped * advantages)
            terms["entropy"] = -weights.index_select(0, rows) @ (log_probs.exp() * log_probs)
            terms["approx_kl"] = weights @ (ratio - 1 - change).detach()
            loss = loss + terms["policy_loss"] - lesson.entropy * terms["entropy"]
        if lesson.guidance:
            terms["imitation_loss"] = -weights @ log_probs.index_select(0, tensor(batch.taught))
            loss = loss + lesson.guidance * terms["imitation_loss"]
        return loss, dict(zip(terms, torch.stack(list(terms.values())).tolist(), strict=True))
