"""Manifest Jungle: build a map, fight across it, get home."""
