"""Trains each game's network by self-play. It needs the `dev` extra; the app never imports it."""
