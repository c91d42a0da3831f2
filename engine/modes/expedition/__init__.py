"""An expedition is a run of games along a trail, with three lives and a deck that grows."""
