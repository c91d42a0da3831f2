"""The panel with the pile of attack cards, which players pass on until one takes its damage."""

from itertools import islice

from textual.geometry import Offset, Region

from engine.charms import CHARM_ACTED, SECOND_PHASE
from engine.events import Event
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.pile import effect_of, toll_now, total_for
from engine.games.jungle_brawl.powers import Bonus
from engine.games.jungle_brawl.state import PlayedCard, View
from engine.setup import Seat
from tui.drawing.canvas import DASHED, HEAVY, ROUND, Canvas
from tui.drawing.cells import Span, truncate, width_of
from tui.drawing.lettering import draw_big_text
from tui.drawing.palette import BLACK, mix
from tui.drawing.sprites import enlarged_to_fit, silhouette, sprite
from tui.games.jungle_brawl.art import card_width, draw_card, ink_of
from tui.games.jungle_brawl.seat_view import SeatView, last_game_result, latest_events, told
from tui.games.jungle_brawl.zones.felt import FELT, draw_felt
from tui.games.jungle_brawl.zones.players import opponent_area
from tui.widgets.zone import Zone

_MIN_VISIBLE_COLUMNS = 3
"""The fewest columns of an overlapped card that stay visible, enough to show its damage."""


class ActiveArea(Zone[SeatView]):
    """Shows the pile of attacks, its total damage, and the player that it is aimed at."""

    def show(self, seat_view: SeatView) -> None:
        is_new = seat_view is not self.shown
        super().show(seat_view)
        if is_new and (_new_event(seat_view, "play") or _new_event(seat_view, "resolve")):
            self.start_animation(0.25)

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        """Draw the pile of attack cards, its total damage and the player that it is aimed at."""
        draw_felt(canvas)
        view, margin = seat_view.view, canvas.height // 8 if canvas.height > 9 else 0
        table = canvas.area.shrink((margin, 1, margin + 1, 1))
        number, cards = table.split_vertical(max(15, min(table.width // 4, 3 * table.height)))
        if view.pile:
            damage = (toll := toll_now(view)).damage
            ink = "bad" if toll.is_fatal else "warn" if damage > 4 else "accent"
            draw_big_text(
                canvas, number, str(damage), ink, max_scale=1.5 + damage // 3 / 2 + margin // 3
            )
            line = pile_summary(seat_view, ink, canvas.width - 2)
            canvas.centre(canvas.area, canvas.height - 1 - margin // 2, line)
            self._draw_pile(canvas, cards, seat_view)
        elif (taken := _new_event(seat_view, "resolve")) and self.animation_progress < 1:
            flying = self._area_in_flight(number, seat_view, taken.facts["seat"], leaving=True)
            draw_big_text(canvas, flying, str(taken.facts["damage"]), "bad", max_scale=2)
        else:
            _draw_empty(canvas, seat_view)

    def _draw_pile(self, canvas: Canvas, area: Region, seat_view: SeatView) -> None:
        """Draw the pile's cards from left to right, each overlapping the one before."""
        pile, stagger = seat_view.view.pile, int(area.height > 10)
        height = min(area.height - stagger, 19)
        width = card_width(height)
        room = area.width - width - 1
        step = max(_MIN_VISIBLE_COLUMNS, min(width * 3 // 4, room // max(1, len(pile) - 1)))
        shown = pile[-(room // step + 1) :]
        left = area.x + min(room - step * (len(shown) - 1), room // 5 + 1)
        top = area.y + (area.height - height - stagger) // 2
        for place, played in enumerate(shown):
            card = Region(left + place * step, top + stagger * (place % 2), width, height)
            if place < len(shown) - 1:
                _draw_covered(canvas, card, seat_view, played, step)
            else:
                card = self._area_in_flight(card, seat_view, played.seat, leaving=False)
                name = seat_view.name(played.seat)
                canvas.shade(Region(card.x - 1, card.y, 1, height) if place else Region())
                deck = seat_view.view.cards
                own = effect_of(deck[played.card], pile[:-1])
                bonus = Bonus(played.effect.damage - own.damage, played.effect.heal - own.heal)
                face, copied = deck[played.card], min(own.damage, played.effect.damage)
                draw_card(canvas, card, face, deck, name, HEAVY, bonus=bonus, copied=copied)

    def _area_in_flight(
        self, area: Region, seat_view: SeatView, seat: Seat, leaving: bool
    ) -> Region:
        """Return where to draw something that is flying between `area` and the seat's player.

        It flies towards the player if `leaving` is true, and otherwise from the player to `area`.
        """
        if seat == seat_view.seat:
            player = Offset(self.size.width // 3, self.size.height)
        else:
            panel = opponent_area(seat_view, seat, self.screen.size.width, 0)
            player = Offset(panel.x + (panel.width - area.width) // 2, -area.height)
        away = self.animation_progress**2 if leaving else (1 - self.animation_progress) ** 2
        return area.translate((player - area.offset) * away)


def _new_event(seat_view: SeatView, kind: str) -> Event | None:
    """Return the first event of that kind that the latest move caused, or None."""
    return next((event for event in seat_view.new_events if event.kind == kind), None)


def _draw_covered(
    canvas: Canvas, area: Region, seat_view: SeatView, played: PlayedCard, showing: int
) -> None:
    """Draw a card of the pile that the next card will overlap, except for `showing` columns.

    Those columns, on the left, give the start of its name, the damage that it added, and who played
    it.
    """
    card = seat_view.view.cards[played.card]
    draw_card(canvas, area, card, seat_view.view.cards, lines=ROUND)
    colour = ink_of(card, seat_view.view.cards)
    ink = f"background bold on {colour}" if canvas.pictures else colour
    # A number that is cut short would be a false one, so all of it gives way at last.
    figures = (*_figures(seat_view.view, played), "…")
    figure = next(each for each in figures if len(each) < showing)
    feet = [(2, figure), (1, seat_view.name(played.seat))]
    if not canvas.pictures:
        canvas.fill(area.shrink((1, 1, 1, 1)))
    else:
        canvas.erase_text(area)
    for up, words in ((area.height, card.name.upper()), *feet):
        edge = Region(area.x + 1, area.bottom - up, area.width - 2, 1)
        canvas.fill(edge, ink)
        shown = (
            words[: showing - 1]
            if showing <= _MIN_VISIBLE_COLUMNS + 1
            else truncate(words, showing - 1)
        )
        canvas.text(edge.x, edge.y, shown, ink)


def _figures(view: View, played: PlayedCard) -> list[str]:
    """Return the wordings of the damage that a covered card adds, the fullest first.

    A charm's part is shown apart, and in brackets while the pile is aimed at that charm's holder,
    whom it never hurts.
    """
    bonus = played.effect.own_damage
    own = played.effect.damage - bonus
    if not bonus:  # A minus sign would be confusing beside another card's plus.
        return [str(own)] if view.powers else [str(-own), str(own)]
    if played.seat == view.turn:
        return [f"{own} (+{bonus})", f"{own}(+{bonus})", str(own)]
    return [f"{own}+{bonus}", str(own + bonus)]


def _draw_empty(canvas: Canvas, seat_view: SeatView) -> None:
    """Draw the middle of the table when no attack is pending: the last result, and what is next."""
    view, area = seat_view.view, canvas.area.shrink((1, 2, 1, 2))
    shows_score = view.series.wins > 1 and (view.covering or rules.survivor(view.life) is not None)
    if shows_score and not view.covering:
        text = last_game_result(seat_view)
    elif seat_view.outcome:
        text = "The brawl is over."
    elif view.covering and view.series.winners:
        text = f"{last_game_result(seat_view)} {_starts(seat_view, view.starter)} this one."
    elif view.covering:
        text = "Everyone gives up one card to cover their life card."
    else:
        text = f"{_starts(seat_view, view.turn)} a brawl."
    middle = area.height // 2 - 1
    if not canvas.pictures:
        canvas.box(canvas.area.shrink((0, 1, 0, 1)), lines=DASHED, title="Active area")
    if shows_score:
        middle = _draw_score(canvas, seat_view) - area.y
    elif canvas.pictures and area.height >= 10:
        mark, middle = area.shrink((1, 0, 4, 0)), area.height - 3
        paw_print = enlarged_to_fit(sprite("attacks", "paw"), mark.width, 2 * mark.height)
        canvas.sprite_in(mark, silhouette(paw_print, mix(FELT, BLACK, 0.2)))
    latest = islice((e for e in latest_events(seat_view) if e.kind != CHARM_ACTED), 6)
    results = (e for e in latest if e.kind in ("resolve", "knockout", SECOND_PHASE))
    if result := next(results, None):
        rest, words = area.shrink((middle, 0, 0, 0)), told(seat_view, result)
        middle = canvas.paragraph(rest, words, "bad bold", centred=True) - area.y
    canvas.paragraph(area.shrink((middle, 0, 0, 0)), text, centred=True)


def _starts(seat_view: SeatView, seat: Seat) -> str:
    return "You start" if seat_view.is_you(seat) else f"{seat_view.name(seat)} starts"


def _draw_score(canvas: Canvas, seat_view: SeatView) -> int:
    """Draw each player's wins in the match above their name. Return the first row left free."""
    view, score = seat_view.view, rules.score(seat_view.view)
    rim = (canvas.height > 9 or not canvas.pictures) + (canvas.height > 14)
    area = canvas.area.shrink((rim, 2, 1, 2))
    rows = max(1, min(area.height - 3 - (area.height > 9), 10)) if canvas.pictures else 1
    top = area.y + max(0, area.height - rows - 4) // 2
    step = min(area.width // len(score), 24)
    left = area.x + (area.width - step * len(score)) // 2
    for place in range(len(score)):
        seat = (view.seat + place) % len(score)
        column, ink = Region(left + place * step, top, step, rows), seat_view.ink(seat)
        draw_big_text(canvas, column, str(score[seat]), ink, max_scale=2)
        canvas.centre(column, rows, seat_view.name(seat, step - 1), f"{ink} bold")
    return top + rows + 1 + (area.height > 9)


def pile_summary(seat_view: SeatView, ink: str, width: int) -> list[Span]:
    """Return a line such as "5 DAMAGE aimed at YOU" that sums up the pile of attack cards.

    It also names any player whom the pile would heal, in the fullest wording that fits the width.
    If charms change the damage, the line gives both figures, as in "5 → 2 DAMAGE".
    """
    view = seat_view.view
    (piled, heal), toll = total_for(view.pile, view.turn), toll_now(view)
    heal -= toll.overflow
    damage = str(piled) if toll.damage == piled else f"{piled} → {toll.damage}"
    target, healer = (
        "YOU" if seat_view.is_you(seat) else seat_view.name(seat)
        for seat in (view.turn, view.pile[-1].seat)
    )
    for aimed, knockout, healing in (
        (" aimed at ", ": a knockout", f"  +{heal} healing for {healer}"),
        (" aimed at ", ": KO!", f"  +{heal} heal for {healer}"),
        (" at ", ": KO!", f"  +{heal} for {healer}"),
    ):
        line = [
            (f"{damage} DAMAGE", f"{ink} bold"),
            (aimed, ""),
            (target, f"{seat_view.ink(view.turn)} bold"),
            (knockout if toll.is_fatal else "", "bad bold"),
            (healing if heal else "", "good"),
        ]
        if sum(width_of(text) for text, _ in line) <= width:
            break
    return line
