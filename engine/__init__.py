"""The rules of every game. Pure: no screen, no files, no clock, no global randomness."""
