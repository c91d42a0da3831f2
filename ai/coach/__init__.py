"""The coach, which judges a player's moves for hints and warnings, and reviews whole games."""
