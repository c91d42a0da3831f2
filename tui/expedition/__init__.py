"""Expeditions: a run along a branching trail, with a deck that grows, to a boss."""
