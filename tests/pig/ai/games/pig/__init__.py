"""The bots that play Pig."""
