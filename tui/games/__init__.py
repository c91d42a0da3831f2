"""Each game's screens, in one folder for each game."""
