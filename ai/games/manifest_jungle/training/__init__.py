"""The programs that make the weights and other data for Manifest Jungle's bots."""
