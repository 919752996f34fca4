"""Self-play PPO in one file, after CleanRL: `python examples/self_play.py [STEPS]`.

One network plays every seat. It has no weight for any one card, only for cards' traits.
"""

import sys

import numpy as np
import torch
from torch import nn
from torch.distributions import Categorical

import meeplegym as mg

GAME, LANES, HORIZON, HIDDEN = "boss_battle", 64, 128, 128
EPOCHS, MINIBATCH, LEARNING_RATE, LAMBDA, CLIP, ENTROPY = 2, 512, 1e-3, 0.95, 0.2, 0.02


class ByCard(nn.Module):
    """A row of weights for each feature or action: that of its kind, times its card's embedding."""

    def __init__(self, names, cards, card_names, scale):
        super().__init__()
        ids = [*(name.partition(".")[2] for name in card_names), ""]  # card -1 is none
        kinds = [name.replace(ids[card], "") for name, card in zip(names, cards, strict=True)]
        kinds, places = np.unique(kinds, return_inverse=True)
        self.kinds, self.cards = torch.tensor(places), torch.tensor(cards)
        self.weights = nn.Parameter(scale * torch.randn(len(kinds), HIDDEN))

    def forward(self, embeddings):
        return self.weights[self.kinds] * embeddings[self.cards]


class Agent(nn.Module):
    def __init__(self, batch):
        super().__init__()
        traits = batch.card_features.shape[1]
        self.read = nn.Sequential(nn.Linear(traits, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, HIDDEN))
        self.features = ByCard(batch.feature_names, batch.feature_cards, batch.card_names, 0.1)
        self.actions = ByCard(batch.action_names, batch.action_cards, batch.card_names, 0.01)
        self.trunk = nn.Sequential(nn.ReLU(), nn.Linear(HIDDEN, HIDDEN), nn.ReLU())
        self.critic = nn.Linear(HIDDEN, 1)

    def forward(self, observations, masks, traits):
        embeddings = 1 + torch.cat([self.read(torch.tensor(traits)), torch.zeros(1, HIDDEN)])
        hidden = self.trunk(torch.as_tensor(observations) @ self.features(embeddings))
        logits = hidden @ self.actions(embeddings).T
        policy = Categorical(logits=logits.masked_fill(torch.as_tensor(masks) == 0, -1e9))
        return policy, self.critic(hidden)[:, 0]

    @torch.no_grad()
    def act_batch(self, observations, masks, context):
        """In `evaluate` and `score`, the rows of one call are of one pack."""
        return self(observations, masks, context.card_features[0])[0].sample().numpy()


def advantages_of(seats, values, rewards, ended):
    """GAE from each decision to the same seat's next one, or to that seat's reward.

    Treating a lane as one stream would bootstrap from the rival's value, and hide a loss from the
    loser. A seat's last decision of an unfinished game only bootstraps, and gets NaN.
    """
    advantages = np.empty_like(values)
    later_value, later_advantage = np.full((2, *rewards.shape[1:]), np.nan)
    for step in reversed(range(len(seats))):
        later_value[ended[step]], later_advantage[ended[step]] = rewards[step, ended[step]], 0
        own = np.arange(seats.shape[1]), seats[step]
        advantages[step] = later_value[own] - values[step] + LAMBDA * later_advantage[own]
        later_value[own], later_advantage[own] = values[step], np.nan_to_num(advantages[step])
    return advantages


def train(steps):
    batch = mg.make_batch(GAME, LANES, seed=0)
    agent, now = Agent(batch), batch.reset()
    optimizer = torch.optim.Adam(agent.parameters(), LEARNING_RATE)
    for _ in range(0, steps, LANES * HORIZON):
        rollout = []
        for _ in range(HORIZON):
            with torch.no_grad():
                policy, value = agent(now.observations, now.masks, batch.card_features)
            before, now = now, batch.step((action := policy.sample()).numpy())
            seen = before.observations, before.masks, action, policy.log_prob(action)
            rollout.append((*seen, before.seats, value, now.rewards, now.terminated))
        *seen, seats, values, rewards, ended = map(np.stack, zip(*rollout, strict=True))
        gains = advantages_of(seats, values, rewards, ended)
        rows = [torch.tensor(column[~np.isnan(gains)]) for column in (*seen, gains, gains + values)]
        for _ in range(EPOCHS):
            for chosen in torch.randperm(len(rows[0])).chunk(LANES * HORIZON // MINIBATCH):
                observations, masks, action, old, gain, target = (x[chosen] for x in rows)
                policy, value = agent(observations, masks, batch.card_features)
                ratio = (policy.log_prob(action) - old).exp()
                gain = (gain - gain.mean()) / (gain.std() + 1e-8)
                surrogate = torch.min(ratio * gain, ratio.clamp(1 - CLIP, 1 + CLIP) * gain)
                loss = 0.5 * (value - target) ** 2 - surrogate - ENTROPY * policy.entropy()
                optimizer.zero_grad()
                loss.mean().backward()
                nn.utils.clip_grad_norm_(agent.parameters(), 0.5)
                optimizer.step()
    return agent


if __name__ == "__main__":
    torch.manual_seed(0)
    trained = train(int(sys.argv[1]) if len(sys.argv) > 1 else 500_000)
    print(mg.evaluate(GAME, [trained, "random"], against="random", games=200, seed=1))
