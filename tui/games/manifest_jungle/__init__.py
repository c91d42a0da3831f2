"""Manifest Jungle on screen."""
