"""The map builder, in which the player lays out their half of the map before the deal."""
