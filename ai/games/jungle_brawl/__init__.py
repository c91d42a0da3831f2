"""The opponents of Jungle Brawl."""
