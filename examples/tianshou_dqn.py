"""Masked DQN in Tianshou: `python examples/tianshou_dqn.py [STEPS]`. It needs `tianshou>=2`."""

import sys

import gymnasium
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net

import meeplegym as mg

ENVS, GAMES = 8, 8


class WithMask(gymnasium.ObservationWrapper):
    """Tianshou looks for a mask beside the observation."""

    def observation(self, observation):
        return {"obs": observation, "mask": self.unwrapped.action_masks()}


def make() -> gymnasium.Env:
    return WithMask(mg.make_single("boss_battle", seats="boss", opponents="random", shaping=1))


env, steps = make(), int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
network = Net(
    state_shape=env.observation_space.shape, action_shape=env.action_space.n, hidden_sizes=[128]
)
policy = DiscreteQLearningPolicy(model=network, action_space=env.action_space, eps_training=0.1)
dqn = DQN(
    policy=policy,
    optim=AdamOptimizerFactory(lr=3e-4),
    n_step_return_horizon=3,
    target_update_freq=200,
)
buffer = VectorReplayBuffer(steps, ENVS)
result = dqn.run_training(
    OffPolicyTrainerParams(
        training_collector=Collector(
            dqn, DummyVectorEnv([make] * ENVS), buffer, exploration_noise=True
        ),
        test_collector=Collector(dqn, DummyVectorEnv([make] * ENVS)),
        test_step_num_episodes=GAMES,
        max_epochs=1,
        epoch_num_steps=steps,
        collection_step_num_env_steps=16 * ENVS,
        update_step_num_gradient_steps_per_sample=0.05,
        verbose=False,
        show_progress=False,
    )
)
print(f"Trained for {result.train_step} steps. Best mean return: {result.best_reward:.2f}")
