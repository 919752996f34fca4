"""Playing many games: shards, threads, clusters and their results."""
