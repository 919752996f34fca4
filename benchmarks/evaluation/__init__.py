"""How strong agents are: scores, tournaments and the baselines."""
