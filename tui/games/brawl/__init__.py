"""Brawl on screen."""
