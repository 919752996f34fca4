"""What rules are written with: records, piles, steps, actions, features and packs."""
