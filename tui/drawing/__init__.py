"""Cells, colours and glyphs: what every zone is drawn with."""
