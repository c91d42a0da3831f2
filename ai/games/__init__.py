"""One package for each game's bots and coach. Shared code reaches them only by the game's name."""
