"""How strong the bots are: the standings of a contest, and the level that adapts to a player."""
