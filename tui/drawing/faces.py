"""Gives faces their expressions. A face's drawing has placeholders for the eyes and the mouth."""

from functools import lru_cache

from tui.drawing.sprites import Sprite, mirrored, paint, sheet, sprite, tinted

CALM, FIERCE, WORRIED, HURT, HAPPY, OUT = "calm", "fierce", "worried", "hurt", "happy", "out"
"""The moods that a face can show. `OUT` is for a player who has lost or been knocked out."""
_EYE, _MIRRORED_EYE, _MOUTH = "<", ">", "_"
"""The placeholder pixels that mark where the eyes and the mouth go in a face's drawing."""
_TINTS = {HURT: ("#ff4030", 0.3), OUT: ("#70747c", 0.6)}


@lru_cache(maxsize=128)
def in_mood(face: Sprite, mood: str) -> Sprite:
    """Return a copy of the face sprite with the eyes and mouth of that mood drawn in.

    A face too small to have eyes and a mouth gets the mood's symbol, if any, in its corner. The
    moods `HURT` and `OUT` also tint the whole face.
    """
    eye = sprite("moods", f"{mood}-eye")
    parts = {
        _EYE: (eye, -1, -1),
        _MIRRORED_EYE: (mirrored(eye), -1, -1),
        _MOUTH: (sprite("moods", f"{mood}-mouth"), -1, 0),
    }
    pixels, features = [list(row) for row in face.pixels], []
    for y, row in enumerate(pixels):
        for x, mark in enumerate(row):
            if mark in parts:
                part, across, down = parts[mark]
                row[x] = row[x - 1]
                features.append((part, x + across, y + down))
    if not features and f"{mood}-sign" in sheet("moods"):
        sign = sprite("moods", f"{mood}-sign")
        features.append((sign, face.width - sign.width, 0))
    paint(pixels, features)
    return tinted(Sprite(pixels), *_TINTS[mood]) if mood in _TINTS else Sprite(pixels)
