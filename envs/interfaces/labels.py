"""What every interface says about the numbers in its observations and actions."""

import numpy as np

from meeplegym.envs.core.features import FeatureGroup
from meeplegym.envs.runtime.setup import Setup


class Labels:
    setup: Setup

    @property
    def feature_groups(self) -> dict[str, FeatureGroup]:
        return self.setup.feature_groups

    @property
    def card_names(self) -> tuple[str, ...]:
        return self.setup.cards.names

    @property
    def card_features(self) -> np.ndarray:
        return self.setup.cards.traits

    @property
    def card_feature_names(self) -> tuple[str, ...]:
        return self.setup.cards.trait_names

    @property
    def feature_cards(self) -> np.ndarray:
        return self.setup.cards.of_features

    @property
    def action_cards(self) -> np.ndarray:
        return self.setup.cards.of_actions


class BlockLabels(Labels):
    """For lanes in blocks. The other labels are those of the first block."""

    setups: tuple[Setup, ...]

    @property
    def patch_card_features(self) -> np.ndarray:
        return np.stack([setup.cards.traits for setup in self.setups])
