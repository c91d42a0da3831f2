"""The rules of every game. This package uses no screen, files, clock or global randomness."""
