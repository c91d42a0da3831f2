"""The coach's screens: hints, warnings, the review and the replay viewer."""
