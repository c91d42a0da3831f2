"""The programs that make the weights and other data for Brawl's bots."""
