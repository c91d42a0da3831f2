"""Places the two fighters on a stage, and draws them trading blows or ending the round."""

from math import cos, pi, sin
from typing import NamedTuple

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.lettering import lettering
from tui.drawing.palette import BLACK, WHITE
from tui.drawing.sprites import Sprite, mirrored, scaled, silhouette, sprite, tinted
from tui.games.brawl.fighters import (
    CHEER,
    DOWN,
    FIGHTER_HEIGHT,
    READY,
    REEL,
    STANCE_WIDTH,
    STRIKE,
    Appearance,
    fighter,
    outlined,
    turned,
)
from tui.games.brawl.stages import stage_picture

KNOCKOUT_SECONDS = 1.6
_LAUNCHED, _LANDED, _COUNTED_OUT = 0.2, 0.55, 0.7
"""How far through the knockout the loser leaves the ground, lands, and is declared out."""
_BLAZE = "#d02018"
_LUNGE, _THROW = 5, 16
"""The pixels by which a blow crosses the middle, and by which a knockout throws the loser."""


class Contender(NamedTuple):
    """A fighter's appearance, and the colour that it wears."""

    appearance: Appearance
    ink: str


class Ring(NamedTuple):
    """A stage with two fighters on it. The second, `far`, is on the right and faces left."""

    canvas: Canvas
    area: Region
    stage: str
    contenders: tuple[Contender, Contender]
    offset: int = 0
    """How many pixels to the right of the middle the fighters meet."""
    is_ablaze: bool = False
    """Whether the stage is lit red, for a boss's second phase."""

    @property
    def scale(self) -> float:
        """The enlargement of the fighters, in the half steps that keep pixels even."""
        room = min(self.area.width / (2 * STANCE_WIDTH), 2 * self.area.height / FIGHTER_HEIGHT)
        return max(1, int(2 * room) / 2)

    def draw_stage(self, is_dark: bool = False) -> None:
        picture = stage_picture(self.stage, *self.area.size)
        if self.is_ablaze:
            picture = tinted(picture, _BLAZE, 0.3)
        self.canvas.sprite(*self.area.offset, tinted(picture, BLACK, 0.7) if is_dark else picture)

    def draw_fight(self, poses: tuple[str, str] = (READY, READY)) -> None:
        """Draw both fighters in those poses, with a spark where a blow lands."""
        for far in (True, False) if poses[0] == STRIKE else (False, True):
            self._draw_fighter(far, poses[far])
            if poses[far] == STRIKE:
                self._put(sprite("fighters", "impact"), far, -_LUNGE - 5, 5)

    def draw_knockout(self, winner_is_far: bool, progress: float) -> None:
        """Draw a moment of the knockout, stage included. A `progress` of 1 is the final picture.

        The stage darkens for the last blow. The loser tumbles through the air, bounces, and lies
        seeing stars while the winner celebrates.
        """
        winner, loser = winner_is_far, not winner_is_far
        self.draw_stage(is_dark=progress < _LAUNCHED)
        reeling = fighter(*self.contenders[loser], REEL)
        if progress < _LAUNCHED:
            self._draw_rays(loser, progress / _LAUNCHED)
            self._put(silhouette(reeling, WHITE), loser, 0)
            self._draw_fighter(winner, STRIKE)
            self._put(scaled(sprite("fighters", "impact"), 2), winner, -_LUNGE - 8, 2)
        elif progress < _LANDED:
            flight = (progress - _LAUNCHED) / (_LANDED - _LAUNCHED)
            tumbling = outlined(turned(reeling, int(4 * flight + 0.5) % 4))
            height = 2 * sin(pi * flight) + (FIGHTER_HEIGHT - tumbling.height) / 2
            self._draw_fighter(winner, STRIKE)
            self._put(tumbling, loser, _THROW * flight, height)
        else:
            self._draw_fallen(loser, progress)
            hop = 2 * abs(sin(2 * pi * (1 - progress) / (1 - _COUNTED_OUT)))
            is_out = progress >= _COUNTED_OUT
            self._put(self._figure(winner, CHEER if is_out else READY), winner, 4, hop * is_out)
            if is_out:
                self._draw_verdict(loser, min(1, (progress - _COUNTED_OUT) / 0.1))

    def _draw_fallen(self, far: bool, progress: float) -> None:
        """Draw the loser on the ground: bouncing in the dust at first, and then seeing stars."""
        bounce = min(1, (progress - _LANDED) / (_COUNTED_OUT - _LANDED))
        lying = self._figure(far, DOWN)
        self._put(lying, far, _THROW, 3 * sin(pi * bounce))
        if bounce < 1:
            for back in (_THROW - 4 - 5 * bounce, _THROW + lying.width - 4 + 5 * bounce):
                self._put(sprite("fighters", "dust"), far, back, 2 * bounce)
            return
        for star in range(3):
            angle = 2 * pi * (3 * progress + star / 3 + 0.25)
            back = _THROW + lying.width - 9 + 6 * cos(angle)
            self._put(sprite("fighters", "star"), far, back, 12 + 2 * sin(angle))

    def _draw_rays(self, far: bool, spread: float) -> None:
        """Draw streaks that burst outwards from the last blow."""
        streak = silhouette(sprite("fighters", "streak"), self.contenders[not far].ink)
        for ray in range(14):
            angle = 2 * pi * (ray + 0.5) / 14
            for step in range(4):
                reach = 8 + 26 * spread + 2 * step
                self._put(streak, far, 1.6 * reach * cos(angle), 9 + 0.4 * reach * sin(angle))

    def _draw_verdict(self, far: bool, drop: float) -> None:
        """Draw "K.O." over the place where the loser stood. It falls in as `drop` goes to 1."""
        letters = outlined(lettering("K.O.", "accent"))
        height = FIGHTER_HEIGHT - letters.height * drop
        self._put(mirrored(letters) if far else letters, far, -1, height)

    def _figure(self, far: bool, pose: str) -> Sprite:
        return outlined(fighter(*self.contenders[far], pose))

    def _draw_fighter(self, far: bool, pose: str) -> None:
        figure = self._figure(far, pose)
        # A sprite's width depends on its pose, so all but a blow are lined up by their backs.
        self._put(figure, far, -_LUNGE if pose == STRIKE else STANCE_WIDTH + 2 - figure.width)

    def _put(self, drawing: Sprite, far: bool, back: float, height: float = 0) -> None:
        """Draw a sprite on one fighter's side, facing the other.

        Its front is `back` pixels from where they meet, and it is `height` pixels off the ground.
        Both are measured before it is enlarged.
        """
        scale, area = self.scale, self.area
        drawing, middle = scaled(drawing, scale), area.x + area.width // 2 + self.offset
        x = middle + round(scale * back) if far else middle - round(scale * back) - drawing.width
        y = area.bottom - (drawing.height + round(scale * height)) / 2
        self.canvas.sprite(x, y, mirrored(drawing) if far else drawing)
