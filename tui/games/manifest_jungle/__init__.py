"""Manifest Jungle's screens."""
