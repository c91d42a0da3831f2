"""Plays Colours between two people, side by side at one keyboard."""
