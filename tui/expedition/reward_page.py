"""The page that follows a win in an expedition run."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.text import OfferText, describe_offer
from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.drawing.cells import wrap
from tui.drawing.faces import OUT
from tui.drawing.panels import draw_backdrop
from tui.expedition.deck_page import deck_page
from tui.expedition.portraits import portrait
from tui.expedition.run_page import RunPage
from tui.expedition.stop_panel import RunHeader
from tui.expedition.trail_map import name_at
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Picture
from tui.widgets.zone import Zone

_MAX_OFFER_WIDTH, _MAX_CARD_ROWS, _MIN_CARD_ROWS = 46, 16, 7
_VERB_INKS = {"add": "good", "remove": "bad", "strengthen": "cyan"}


class RewardPage(RunPage):
    """The page on which the player chooses one of three changes to their deck, after a win."""

    DEFAULT_CSS = "RewardPage RunHeader { height: 1; } RewardPage Picture { height: 1fr; }"
    BINDINGS = [
        key("left,up,k,shift+tab", "move(-1)"),
        key("right,down,j,tab", "move(1)", "choose", "←→"),
        key("enter", "take", "take it"),
        key("s", "leave", "skip"),
        key("d", "deck", "your deck"),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._offers = run.visits[-1].offers
        self._descriptions = [describe_offer(run, reward) for reward in self._offers]
        self.cursor = 0
        self.picture = Picture(partial(self._draw, 0))

    def compose(self) -> ComposeResult:
        yield RunHeader(self.run)
        yield self.picture
        yield KeyBar()

    def action_move(self, places: int) -> None:
        """Move the cursor that many rewards to the right, wrapping round."""
        self.cursor = (self.cursor + places) % len(self._offers)
        self.picture.show(partial(self._draw, self.cursor))

    def action_take(self) -> None:
        """Apply the selected reward to the player's deck, and go back to the trail."""
        self.change_run(partial(self.expeditions.take, self.run, self.cursor))

    def action_leave(self) -> None:
        """Go back to the trail without taking anything more."""
        self.change_run(partial(self.expeditions.leave, self.run))

    def action_deck(self) -> None:
        """Open a page that lists the cards in the player's deck."""
        self.app.push_screen(deck_page(self.ui.game, {"Your deck": self.run.deck}))

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Select the reward that was clicked, or take it if it was already selected."""
        if message.target == self.cursor:
            self.action_take()
        elif isinstance(message.target, int):
            self.action_move(message.target - self.cursor)

    def _draw(self, cursor: int, canvas: Canvas) -> None:
        """Draw the rewards on offer side by side, highlighting the one at the index `cursor`."""
        draw_backdrop(canvas)
        width = min(_MAX_OFFER_WIDTH, canvas.width // max(3, len(self._offers)))
        inner = width - 4 - (width > 30)
        texts = [self._paragraphs(place) for place in range(len(self._offers))]
        text_rows = max(sum(len(wrap(text, inner)) for text, _ in each) for each in texts)
        card_rows = min(
            _MAX_CARD_ROWS,
            max(canvas.height - text_rows - 12, min(8, canvas.height - text_rows - 4)),
        )
        card_rows *= canvas.pictures and card_rows >= _MIN_CARD_ROWS
        gaps = 3 * (canvas.height - card_rows - text_rows >= 12)
        height = card_rows + text_rows + gaps + 2
        top, row = canvas.area.split_horizontal(max(2, (canvas.height - height) * 3 // 4))
        self._draw_farewell(canvas, top)
        for place, offer in enumerate(self._descriptions):
            x = (canvas.width - width * len(self._descriptions)) // 2 + place * width
            frame = Region(x, row.y, width - (width > 30), height)
            canvas.clickable(frame, place)
            ink, lines = ("accent", HEAVY) if place == cursor else ("line", ROUND)
            inside = canvas.box(frame, f"{ink} on surface", lines)
            if place == cursor:
                canvas.point_at(inside.x, inside.y)
            verb = offer.verb
            band = f"{_VERB_INKS.get(verb, 'pink')} bold reverse on background"
            canvas.centre(frame, 0, f" {verb.upper()} ", band)
            self._draw_card(canvas, inside._replace(height=card_rows), offer, verb == "remove")
            y = inside.y + card_rows + bool(gaps)
            for text, ink in texts[place]:
                area = Region(inside.x + 1, y, inner, inside.bottom - y)
                y = canvas.paragraph(area, text, ink) + bool(gaps)

    def _paragraphs(self, place: int) -> list[tuple[str, str]]:
        """Return (text, colour) pairs: the title, effect and note of the reward at that index."""
        reward = offer = self._descriptions[place]
        title = ("Rare! " * reward.is_rare + offer.title, "pink bold" if reward.is_rare else "bold")
        return [title, (offer.effect, ""), (runs.why_not(self.run, place) or reward.note, "cyan")]

    def _draw_card(self, canvas: Canvas, area: Region, offer: OfferText, is_removed: bool) -> None:
        """Draw the card that a reward concerns, shaded if the reward removes it from the deck."""
        if not area.height or not offer.card:
            return
        margin = (area.width - min(area.width - 2, 2 * area.height + 2)) // 2
        area = area.shrink((0, margin, 0, margin))
        self.ui.draw_card(canvas, area, offer.deck, offer.card)
        if is_removed:
            canvas.shade(area)

    def _draw_farewell(self, canvas: Canvas, area: Region) -> None:
        """Draw the beaten opponent's face and parting words, and name the next opponents."""
        if not self.run.trail[self.run.path[-1]].is_fight:
            return
        character = runs.character_at(self.run, self.run.path[-1])
        face, words = area.split_horizontal(-2 - (area.height > 8))
        drawn = portrait(self.run.campaign, character, face.width, min(12, face.height), OUT)
        if drawn and drawn.height <= 2 * face.height:
            canvas.sprite((face.width - drawn.width) // 2, face.bottom - drawn.height / 2, drawn)
        canvas.centre(
            words, 0, f' {character.name}: "{character.farewell}" ', "italic on background"
        )
        ahead = " or ".join(name_at(self.run, to) for to in runs.next_stops(self.run))
        spans = [(" Take one for your deck. ", "accent bold"), (f"Next: {ahead}. ", "")]
        canvas.centre(words, 1, [(text, f"{ink} on background") for text, ink in spans])
