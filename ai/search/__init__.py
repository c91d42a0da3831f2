"""The two searches, for any game: one grows a tree, one tries options in the same futures."""
