"""What the coach knows about Jungle Brawl."""
