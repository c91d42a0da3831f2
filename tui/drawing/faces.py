"""Faces with moods. A drawing marks where its eyes and mouth go, and a mood fills them in."""

from functools import lru_cache

from tui.drawing.sprites import Sprite, mirrored, paint, sheet, sprite, tinted

CALM, FIERCE, WORRIED, HURT, HAPPY, OUT = "calm", "fierce", "worried", "hurt", "happy", "out"
_EYE, _MIRRORED_EYE, _MOUTH = "<", ">", "_"
_TINTS = {HURT: ("#ff4030", 0.3), OUT: ("#70747c", 0.6)}


@lru_cache(maxsize=128)
def in_mood(face: Sprite, mood: str) -> Sprite:
    """A face that is too small for the marks shows its mood by a sign in the corner, or a tint."""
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
