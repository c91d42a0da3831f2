"""What the coach knows about Manifest Jungle."""
