"""PPO on stable-baselines3. The only package that imports torch."""
