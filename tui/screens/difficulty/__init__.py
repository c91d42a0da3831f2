"""The pages on which the player chooses and tunes their opponents in one game."""
