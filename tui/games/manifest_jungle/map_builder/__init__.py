"""The map builder: the player's half, made before the deal (M1 to M4)."""
