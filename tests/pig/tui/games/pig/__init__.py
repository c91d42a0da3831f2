"""The screen on which Pig is played."""
