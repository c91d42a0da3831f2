"""Deals with the real terminal's abilities, keyboard and output, apart from any one screen."""
