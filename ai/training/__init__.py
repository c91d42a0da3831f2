"""Fits each game's weights by self-play. It needs the `dev` extra, and the app never imports it."""
