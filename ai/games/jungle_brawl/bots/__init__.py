"""The bots that play Jungle Brawl."""
