"""The rules of Brawl, a two-player card game played in real time.

Both play their decks at once onto Base cards on the table, and whoever wins the most Bases wins the
round.
"""
