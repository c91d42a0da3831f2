"""The colour of each seat at a table."""

SEAT_INKS = ("cyan", "orange", "pink", "yellow", "purple", "green")
"""The seats' colours in order of play, starting with the player's own."""
