"""The computer at Manifest Jungle."""
