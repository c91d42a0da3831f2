"""The page on which the player chooses at a stop: a reward, a rest, a ware or an event's choice."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.campaign import Offer
from engine.modes.expedition.state import Run, Visit
from engine.modes.expedition.text import describe_offer, describe_route
from engine.text import count
from tui.drawing.canvas import Canvas
from tui.drawing.charms import charm_picture
from tui.drawing.panels import draw_backdrop
from tui.drawing.sprites import Sprite, enlarged_to_fit, sheet
from tui.expedition.blocks import Block, block, draw_blocks, rows_of
from tui.expedition.offer_cards import Grid, OfferCard, draw_cards, grid_for
from tui.expedition.run_page import RunPage
from tui.expedition.stop_panel import figure_at
from tui.screens.dialogs import Dialog
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Picture
from tui.widgets.menu import MenuItem
from tui.widgets.zone import Zone

_TURN = "turn"
"""What a click selects to see the offers that do not fit on the screen."""
_MAX_WORDS_WIDTH, _MAX_FIGURE_ROWS = 60, 14


class ChoicePage(RunPage):
    """Shows the open visit's offers as cards. The place after the last card is the way out."""

    DEFAULT_CSS = "ChoicePage Picture { height: 1fr; }"
    BINDINGS = [
        key("left,shift+tab", "move(-1)"),
        key("right,tab", "move(1)", "choose", "←→↑↓"),
        key("up,k", "move_row(-1)"),
        key("down,j", "move_row(1)"),
        key("enter", "take", "take it"),
        key("enter", "buy", "buy it"),
        key("enter", "confirm_leaving", "go on"),
        key("s", "skip", "skip"),
        key("s", "move_on", "move on"),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.picture = Picture()
        self._grid = Grid(1, 1, 0, 0)
        self._select(self._first_open())

    def show_run(self, run: Run) -> None:
        super().show_run(run)
        assert run.open_visit
        self._visit: Visit = run.open_visit
        self._kind = run.trail[self._visit.stop].kind
        self.cards = [self._card(*each) for each in enumerate(self._visit.offers)]

    def _card(self, number: int, offer: Offer) -> OfferCard:
        text = describe_offer(self.run, offer)
        price = -offer.coins if self._kind == "trader" else 0
        art = "" if text.card else _art_for(self.run, offer)
        return OfferCard(text, art, price, runs.why_not(self.run, number))

    def _first_open(self) -> int:
        """Return the first offer that can be taken, or else the way out."""
        return next((n for n, card in enumerate(self.cards) if not card.refusal), len(self.cards))

    def compose(self) -> ComposeResult:
        yield from self.compose_header()
        yield self.picture
        yield KeyBar()

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer the one meaning of Enter, and of the key that leaves, that suits this stop."""
        is_on_card, is_trader = self.cursor < len(self.cards), self._kind == "trader"
        can_leave, is_reward = runs.can_leave(self.run), self.run.trail[self._visit.stop].is_fight
        offered = {
            "take": is_on_card and not is_trader,
            "buy": is_on_card and is_trader,
            "confirm_leaving": not is_on_card,
            "skip": can_leave and is_reward,
            "move_on": can_leave and not is_reward,
        }
        return offered.get(action, True)

    def _select(self, place: int) -> None:
        self.cursor = place
        self.picture.show(partial(self._draw))
        if self.is_mounted:
            self.refresh_bindings()

    def action_move(self, places: int) -> None:
        """Move the cursor that many places on, wrapping round."""
        self._select((self.cursor + places) % (len(self.cards) + runs.can_leave(self.run)))

    def action_move_row(self, rows: int) -> None:
        """Move the cursor down (1) or up (-1) a row. The way out is below the last row."""
        columns, way_out = self._grid.columns, len(self.cards)
        goal = self.cursor + rows * columns
        if not runs.can_leave(self.run):
            self.action_move(rows)
        elif self.cursor == way_out:
            self._select(0 if rows > 0 else (way_out - 1) // columns * columns)
        elif goal // columns == (way_out - 1) // columns:
            self._select(min(goal, way_out - 1))
        else:
            self._select(goal if 0 <= goal < way_out else way_out)

    def on_zone_hovered(self, message: Zone.Hovered) -> None:
        if isinstance(message.target, int) and self._is_on_screen(message.target):
            self._select(message.target)

    def _is_on_screen(self, place: int) -> bool:
        """Return whether the cursor can go to that place without other cards coming into view."""
        at_once, last = self._grid.columns * self._grid.rows, len(self.cards) - 1
        return min(place, last) // at_once == min(self.cursor, last) // at_once

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Select the card that was clicked, or take it if the pointer had selected it already."""
        at_once = self._grid.columns * self._grid.rows
        if message.target == len(self.cards):
            self.action_skip()
        elif message.target == self.cursor:
            self.action_take()
        elif message.target == _TURN:
            goal = (self.cursor // at_once + 1) * at_once
            self._select(goal if goal < len(self.cards) else 0)
        elif isinstance(message.target, int):
            self._select(message.target)

    def action_take(self) -> None:
        """Take the selected offer. The page stays at a trader's, and an event tells its outcome."""
        if self.cards[self.cursor].refusal:  # The reason is on screen.
            return
        if not (run := self.stored(partial(self.expeditions.take, self.run, self.cursor))):
            return
        if run.open_visit:
            self.show_run(run)
            is_spent = self._first_open() == len(self.cards)
            self._select(len(self.cards) if is_spent else self.cursor)
            return
        self.go_on()
        visit = describe_route(run)[-1]
        if visit.story or self._visit.offers[self.cursor].gamble:
            text = f"{visit.story} {visit.outcome}".strip()
            self.host.interrupt(Dialog(visit.title, text, [MenuItem("Go on")]), until_quiet=False)

    def action_skip(self) -> None:
        self.change_run(partial(self.expeditions.leave, self.run))

    action_buy = action_take
    action_move_on = action_confirm_leaving = action_skip

    # Drawing

    def _draw(self, canvas: Canvas) -> None:
        draw_backdrop(canvas)
        body, foot = canvas.area.split_horizontal(-1 - (canvas.height > 28))
        words = self._words()
        least = max(2, rows_of([each for each in words if each.rank], canvas.width - 2))
        wanted = body.height // 4 + 1 if body.height > 26 else 6 if len(self.cards) <= 3 else 0
        if self.run.trail[self._visit.stop].is_fight and body.height <= 26:
            wanted = 0 if any(card.text.card for card in self.cards) else 4
        grid = self._grid = grid_for(self.cards, body.width, body.height - least, wanted - least)
        scene, cards = body.split_horizontal(max(least, body.height - grid.rows * grid.height))
        self._draw_scene(canvas, scene, words)
        draw_cards(canvas, cards, self.ui, self.cards, grid, self.cursor)
        self._draw_foot(canvas, foot)

    def _words(self) -> list[Block]:
        """Return what is said above the cards. A block of rank 0 may be left out."""
        run, stop = self.run, self._visit.stop
        if event := runs.event_of(run, self._visit):
            return [block(event.name, "accent bold"), block(event.text)]
        if self._kind == "camp":
            about = "The fire is lit, and there is time for one thing before dawn."
            return [block("Camp: choose one.", "accent bold"), block(about, "italic", 0)]
        if self._kind == "trader":
            heading = f"Trader: you have {count(run.coins, 'coin')} to spend."
            about = '"Pretty things! Useful things! Buy as many as you can carry."'
            return [block(heading, "accent bold"), block(about, "italic", 0)]
        character, coins = runs.character_at(run, stop), runs.coins_at(run, stop)
        winnings = f"You win {count(coins, 'coin')}. " if coins else ""
        return [
            block(f'{character.name}: "{character.farewell}"', "italic", 0),
            block(f"{winnings}Take one reward.", "accent bold"),
        ]

    def _draw_scene(self, canvas: Canvas, area: Region, words: list[Block]) -> None:
        """Draw who or what is at the stop, with the words beside it."""
        rows = min(_MAX_FIGURE_ROWS, area.height - (area.height > 7))
        figure = self._figure(area.width // 3, rows) if canvas.pictures else None
        left = figure.width + 2 if figure else 0
        needed = [each for each in words if each.rank]
        if rows_of(needed, min(_MAX_WORDS_WIDTH, area.width - left - 4)) > area.height:
            figure, left = None, 0
        width = min(_MAX_WORDS_WIDTH + 4, area.width - left) if figure else min(area.width, 100)
        x = (area.width - left - width) // 2
        if figure:
            canvas.sprite(x + 1, area.y + (area.height - figure.height / 2) // 2, figure)
        height = min(area.height, rows_of(words, width - 2) + 3)
        panel = Region(x + left, area.y + (area.height - height) // 2, width, height)
        canvas.paint_over(panel, "background")
        draw_blocks(canvas, panel.shrink((0, 1, 0, 1)), words, is_centred=True)

    def _figure(self, width: int, rows: int) -> Sprite | None:
        event = runs.event_of(self.run, self._visit)
        if event and event.art in sheet("charms") and rows >= 4:
            return enlarged_to_fit(charm_picture(event.art), width, 2 * rows)
        return figure_at(self.run, self._visit.stop, width, rows)

    def _draw_foot(self, canvas: Canvas, area: Region) -> None:
        """Draw the way out, why the selected offer is refused, and whether there are more."""
        way_out, y = len(self.cards), area.bottom - 1
        canvas.paint_over(Region(0, y, area.width, 1), "background")
        if self.cursor < way_out:
            canvas.text(1, y, self.cards[self.cursor].refusal, "warn")
        end = area.width - 1
        if runs.can_leave(self.run):
            label = "Skip the reward" if self.check_action("skip", ()) else "Move on"
            is_chosen = self.cursor == way_out
            label, ink = (f"► {label} ◄", "accent") if is_chosen else (f"[ {label} ]", "text")
            end = canvas.right(end, y, label, f"{ink} bold{' reverse' if is_chosen else ''}")
            canvas.clickable(Region(end, y, len(label), 1), way_out)
            if is_chosen:
                canvas.point_at(end, y)
        if (more := way_out - self._grid.columns * self._grid.rows) > 0:
            start = canvas.right(end - 2, y, f"{more} more ▼", "accent")
            canvas.clickable(Region(start, y, end - start, 1), _TURN)


def _art_for(run: Run, offer: Offer) -> str:
    """Return the name of the picture that best stands for what an offer does."""
    names = {charm.name for charm in run.campaign.charms}
    if offer.gamble:
        return "dice"
    if name := next((each for each in (offer.charm, offer.next_charm) if each in names), ""):
        return run.campaign.charm_named(name).art or "amulet"
    if offer.changes:
        return f"{offer.changes[0].verb}-card"
    return "heart" if offer.lives > 0 else "coin" if offer.coins > 0 else "boot"
