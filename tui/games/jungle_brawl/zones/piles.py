"""The middle of the table: the pile being passed round, the deck and the discards."""

from collections import Counter

from textual.geometry import Region

from engine.games.jungle_brawl import rules
from tui.drawing.canvas import DASHED, HEAVY, ROUND, Canvas
from tui.drawing.cells import Span, width_of
from tui.drawing.lettering import big_text
from tui.games.jungle_brawl.art import draw_card, style_of
from tui.games.jungle_brawl.input.choices import life_after_taking
from tui.games.jungle_brawl.seat_view import SeatView
from tui.widgets.zone import Zone

_ONE_COLUMN = 7
"""How many different cards fit one under another on the smallest screen."""


class ActiveArea(Zone[SeatView]):
    """The pile being passed round, its total damage, and whom it is aimed at."""

    def show(self, seat_view: SeatView) -> None:
        super().show(seat_view)
        if any(event.kind == "play" for event in seat_view.new_events):
            self.start_animation(0.2)

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view = seat_view.view
        if not view.pile:
            self._draw_empty(canvas, seat_view)
            return
        damage = rules.total(view.pile)[0]
        ink = "bad" if not life_after_taking(view) else "warn" if damage > 4 else "accent"
        tall = 2 if canvas.height >= 13 else 1
        digits = big_text(str(damage), 2 * tall if damage < 10 else tall + 1, tall)
        total = Region(0, (canvas.height - 5 * tall - 2) // 2, 10 + 7 * tall, 5 * tall)
        canvas.picture(total, 0, digits, ink)
        self._draw_pile(
            canvas,
            Region(total.right, 0, canvas.width - total.right - 1, total.bottom + 1),
            seat_view,
        )
        canvas.spans(2, total.bottom + 1, pile_summary(seat_view, ink, canvas.width - 3))

    def _draw_pile(self, canvas: Canvas, area: Region, seat_view: SeatView) -> None:
        """Draws the cards overlapping from left to right, each with the damage that it added."""
        pile = seat_view.view.pile
        width, height = (17, 9) if area.height >= 11 else (15, 6)
        step = max(2, min(width, (area.width - width) // max(1, len(pile) - 1)))
        shown = pile[-max(1, (area.width - width) // step + 1) :]
        top = area.y + max(0, area.height - height - 1) // 2 + (area.height >= 11)
        for place, played in enumerate(shown):
            x, y = area.x + place * step, top
            if place == len(shown) - 1:  # It slides in from its player's side of the table.
                y += round((1 - self.animation_progress) * height) * (
                    1 if played.seat == seat_view.seat else -1
                )
            lines = HEAVY if place == len(shown) - 1 else ROUND
            inside = draw_card(
                canvas, Region(x, y, width, height), seat_view.view.cards[played.card], lines
            )
            if step < width and place < len(shown) - 1:
                card = seat_view.view.cards[played.card]
                canvas.fill(inside)
                canvas.text(inside.x, inside.y, card.name.upper()[: step - 1], style_of(card).ink)
                canvas.text(inside.x, inside.bottom - 1, f"+{played.effect.damage}"[1 - step :])
            name = seat_view.name(played.seat)
            name = f" {name} " if lines == HEAVY or step > len(name) + 3 else name
            canvas.text(
                x + 1,
                y + height - 1,
                name if lines == HEAVY else name[: step - 1],
                seat_view.ink(played.seat),
            )

    def _draw_empty(self, canvas: Canvas, seat_view: SeatView) -> None:
        view = seat_view.view
        inside = canvas.box(canvas.area.shrink((0, 2, 0, 1)), lines=DASHED, title="Active area")
        if seat_view.outcome:
            text = "The brawl is over."
        elif view.covering:
            text = "Everyone gives up one card to cover their life card."
        else:
            who = (
                "You start"
                if view.turn == seat_view.seat
                else f"{seat_view.name(view.turn)} starts"
            )
            text = f"{who} a brawl."
        middle = inside.height // 2 - 1
        results = [e for e in seat_view.events[-6:] if e.kind in ("resolve", "knockout")]
        if results:
            names = [seat_view.name(seat) for seat in range(len(seat_view.players))]
            canvas.centre(inside, middle, results[-1].tell(names), "bad bold")
        canvas.paragraph(
            inside.shrink((middle + bool(results), 1, 0, 1)), text, "muted", centred=True
        )


class DeckAndDiscards(Zone[SeatView]):
    """The deck's size and a count of the discards. The bots count cards, so the player may too."""

    def show(self, seat_view: SeatView) -> None:
        self.set_class(len(seat_view.view.cards) > _ONE_COLUMN, "-many-cards")
        super().show(seat_view)

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view = seat_view.view
        area = canvas.area.shrink((0, 1, 0, 0))
        if canvas.height >= len(view.cards) + 9:
            area = self._draw_stacks(canvas, area, seat_view)
        else:
            canvas.spans(0, 0, [("Deck ", "muted"), (str(view.deck_size), "bold")])
            canvas.right(area.right, 0, f"Discards {len(view.discards)}", "muted")
            area = area.shrink((1, 0, 0, 0))
        kinds = range(len(view.cards))
        if len(kinds) <= area.height:
            self._draw_counts(canvas, area, seat_view, kinds)
            return
        rows, width = (len(kinds) + 1) // 2, (area.width - 1) // 2
        left = Region(0, area.y, width, rows)
        self._draw_counts(canvas, left, seat_view, kinds[:rows])
        canvas.fill(Region(width, area.y, 1, rows), "line", "│")
        self._draw_counts(canvas, left.translate((width + 1, 0)), seat_view, kinds[rows:])

    def _draw_counts(self, canvas: Canvas, area: Region, seat_view: SeatView, kinds: range) -> None:
        cards, gone = seat_view.view.cards, Counter(seat_view.view.discards)
        digits = max(len(str(cards[kind].count)) for kind in kinds)
        for y, kind in enumerate(kinds, area.y):
            card = cards[kind]
            tally = f"{gone[kind]}/{card.count:<{digits}}"
            end = canvas.right(area.right, y, tally, "" if gone[kind] else "muted")
            canvas.text(area.x, y, card.name, style_of(card).ink, end - area.x - 1)

    def _draw_stacks(self, canvas: Canvas, area: Region, seat_view: SeatView) -> Region:
        view = seat_view.view
        top = (area.height - len(view.cards) - 8) // 2
        stacks = (("Deck", view.deck_size, "▒"), ("Discards", len(view.discards), " "))
        for place, (name, size, back) in enumerate(stacks):
            inside = canvas.box(Region(place * 12, top, 11, 6), lines=ROUND if size else DASHED)
            canvas.fill(inside, "line", back)
            canvas.centre(inside, 1, f" {size} ", "bold")
            canvas.centre(inside, 2, name, "muted")
        canvas.text(0, top + 7, "Discarded so far", "muted")
        return area.shrink((top + 8, 0, 0, 0))


def pile_summary(seat_view: SeatView, ink: str, width: int) -> list[Span]:
    """Who would take the damage and who the healing, in the fullest words that fit."""
    view = seat_view.view
    damage, heal = rules.total(view.pile)
    target, healer = (
        "YOU" if seat == seat_view.seat else seat_view.name(seat)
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
            ("" if life_after_taking(view) else knockout, "bad bold"),
            (healing if heal else "", "good"),
        ]
        if sum(width_of(text) for text, _ in line) <= width:
            break
    return line
