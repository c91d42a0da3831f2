"""Brawl against the clock. Training, which goes in turns, needs none of this."""
