"""The environments that users meet: PettingZoo, the batch and Gymnasium."""
