"""The rules of Manifest Jungle: build a map, fight across it, and get a unit to your portal.

The rules are written out in `tui/games/manifest_jungle/rules.md`.
Numbers such as M7 refer to the rulings on that page.
"""
