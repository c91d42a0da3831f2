"""Widgets that every screen and game shares."""
