"""The coach's screens: the review, the replay viewer and practice."""
