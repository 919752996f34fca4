"""Moves what a network knows of each card by its id into the weights that come from traits.

A network that has just gained a reader would otherwise play at a loss whenever ids are dropped,
and unlearn more in those games than it learns.
"""

import torch

from meeplegym.training.policy import Policy
from meeplegym.training.reader import Deck

_STEPS, _RATE, _DECAY = 300, 0.01, 0.1


def ascribe_to_traits(policy: Policy, deck: Deck) -> None:
    """Fits the reader to the cards' own weights, which keep the rest. The results stay the same."""
    reader, first, ops = policy.reader, policy.first, policy.ops
    assert reader is not None
    features, biases = (each.detach() for each in first.folded())
    actions = policy.actions.detach()
    nothing = [torch.zeros_like(each) for each in (features, biases, actions)]
    # A feature that is seldom on matters little.
    often = first.mean.abs()[:, None] + first.mean.abs().median()
    fitted = (reader.traits, reader.embedding, reader.features, reader.actions)
    parameters = [parameter for part in fitted for parameter in part.parameters()]
    optimizer = torch.optim.AdamW(parameters, _RATE, weight_decay=_DECAY, fused=True)
    about = reader.features.rows, reader.actions.rows
    if not sum(map(len, about)):
        return
    for step in range(_STEPS):
        optimizer.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
        read, _, scored = reader(ops, deck, *nothing)
        loss = _unexplained(read[about[0]], features[about[0]], often[about[0]])
        loss = loss + _unexplained(scored[about[1]], actions[about[1]], 1)
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    optimizer.zero_grad()
    with torch.no_grad():
        read, _, scored = reader(ops, deck, *nothing)
        first.weights.copy_((features - read) / first.gain[:, None])
        first.biases.copy_(biases + first.mean @ (features - read))
        policy.actions.sub_(scored)


def _unexplained(
    found: torch.Tensor, wanted: torch.Tensor, weight: torch.Tensor | int
) -> torch.Tensor:
    return (weight * (found - wanted).square()).sum() / ((weight * wanted.square()).sum() + 1e-9)
