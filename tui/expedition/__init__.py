"""The pages of an expedition, in which the player improves a deck along a trail to a boss."""
