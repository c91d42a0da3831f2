"""The bots that play Manifest Jungle."""
