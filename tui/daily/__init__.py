"""The daily deal: one table a game for each date, a calendar, and Expert to compare with."""
