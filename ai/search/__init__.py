"""Two searches that work for any game: Monte Carlo tree search, and paired rollouts."""
