"""The coach: weighs a player's moves for hints and warnings, and reviews a whole game."""
