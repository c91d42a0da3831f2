"""The bots that play Brawl."""
