"""The tools for drawing in a terminal: a canvas, colours, text measuring and pixel pictures."""
