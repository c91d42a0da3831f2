"""The page on which a character is chosen from a grid of faces."""
