"""An expedition is a run along a trail to a boss, on which the player gathers a build."""
