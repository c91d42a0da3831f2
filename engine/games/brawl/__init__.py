"""The rules of Brawl, in which two players play their decks at once to win the most Bases."""
