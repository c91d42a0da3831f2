"""Measures playing strength: arena standings, card reports, ratings and the Adaptive level."""
