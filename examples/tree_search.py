"""Batched tree search with a model's critic: `python examples/tree_search.py MODEL [GAMES]`.

MODEL is a model file or the folder of a training run. Each lane holds one world that the seat to
act could be in, and grows a PUCT tree of its own. The trees then vote with their visits.
"""

import sys

import numpy as np

import meeplegym as mg

GAME, SIDES = "boss_battle", ["heroes"] * 3 + ["boss"]
WORLDS, SIMULATIONS, EXPLORATION = 16, 24, 1.0


class TreeSearch:
    """For a game of two sides. `sides` has one for each agent."""

    def __init__(self, game, model, sides):
        self.model, self.allies = mg.load_agent(model), np.equal.outer(sides, sides)
        self.batch = mg.make_batch(game, WORLDS, copy=False, observation="full")

    def act(self, env):
        batch, every = self.batch, np.arange(WORLDS)
        # By world, node and action. Each simulation adds a node, and node 0 is the root.
        shape = WORLDS, SIMULATIONS, len(batch.action_names)
        (priors, visits, wins), children = np.zeros((3, *shape)), np.zeros(shape, int)
        for new in range(SIMULATIONS):
            # The same seed deals each lane the same world, and the same luck.
            batch.load(every, env, observe=False)
            now = batch.resample(every, seed=0, observe=False)
            chances = np.full(now.rewards.shape, np.nan)
            lanes, nodes, path = every, np.zeros(WORLDS, int), []
            while new and len(lanes):
                tries, won, prior = visits[lanes, nodes], wins[lanes, nodes], priors[lanes, nodes]
                total = 1 + tries.sum(axis=1, keepdims=True)
                usual = (0.5 + won.sum(axis=1, keepdims=True)) / total
                scores = (won + usual + EXPLORATION * prior * np.sqrt(total)) / (1 + tries)
                actions = np.where(now.masks[lanes], scores, -1).argmax(axis=1)
                path.append((edges := (lanes, nodes, actions), now.seats[lanes]))
                now = batch.step(actions, lanes, observe=False)
                chances[now.terminated] = now.rewards[now.terminated] > 0
                known = children[edges]
                children[edges] = np.where((known == 0) & ~now.terminated[lanes], new, known)
                lanes, nodes = lanes[known > 0], known[known > 0]
            priors[:, new], value = self.model.probabilities(batch), self.model.value(batch)
            guesses = np.where(self.allies[now.seats], value[:, None], 1 - value[:, None])
            chances = np.where(np.isnan(chances), guesses, chances)
            for edges, seats in path:
                visits[edges] += 1
                wins[edges] += chances[edges[0], seats]
        return int(visits[:, 0].sum(axis=0).argmax())


if __name__ == "__main__":
    model, games = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 20
    agents = {"with search": TreeSearch(GAME, model, SIDES), "without": model}
    print(mg.evaluate(GAME, agents, against="heuristic", games=games, seats="boss"))
