"""What the coach knows about Brawl."""
