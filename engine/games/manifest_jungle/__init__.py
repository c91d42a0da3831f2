"""The rules of Manifest Jungle: build a map, fight across it, and get a unit to your portal.

Numbers such as M7 refer to the rulings on the game's rule page.
"""
