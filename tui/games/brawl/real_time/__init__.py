"""Plays Brawl in real time. Brawl's turn-based mode, Training, uses none of this package."""
