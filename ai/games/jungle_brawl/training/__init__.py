"""The programs that make the weights and other data for Jungle Brawl's bots."""
