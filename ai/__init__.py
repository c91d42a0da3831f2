"""The bots and the coach. They are given a seat's view, so they cannot see hidden cards."""
