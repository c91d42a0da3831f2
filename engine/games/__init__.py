"""A package for each game. Shared code reaches them only through `catalog.py`."""
