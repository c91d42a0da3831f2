"""Draws a stop at which the player chooses: its scene, its offers and the way out."""

from typing import NamedTuple

from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.campaign import Offer
from engine.modes.expedition.state import Run, Visit
from engine.modes.expedition.text import describe_offer
from engine.text import count
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.charms import charm_picture
from tui.drawing.panels import draw_backdrop
from tui.drawing.sprites import Sprite, enlarged_to_fit, sheet
from tui.expedition.blocks import Block, block, draw_blocks, rows_of
from tui.expedition.offer_cards import Grid, OfferCard, draw_cards, grid_for
from tui.expedition.stop_panel import figure_at
from tui.expedition.way_text import coins_block
from tui.widgets.zone import Zone

MORE = "more"
"""What a click selects to see the offers that do not fit on the screen."""
NO_PLACE = -1
"""The place of the cursor while nothing is selected."""
_MAX_WORDS_WIDTH, _MAX_FIGURE_ROWS, _ROWS_OF_A_LOW_BOARD = 60, 14, 28


class ChoiceModel(NamedTuple):
    """An open visit, its offers, and the selected one. The place after the last is the way out."""

    run: Run
    visit: Visit
    cards: list[OfferCard]
    cursor: int
    is_reminded: bool = False
    """Whether the player has pressed Enter with nothing selected."""


def cards_for(run: Run, visit: Visit) -> list[OfferCard]:
    """Return the open visit's offers as they are shown."""
    is_trader, cards = run.trail[visit.stop].kind == "trader", []
    for number, offer in enumerate(visit.offers):
        text, price = describe_offer(run, offer), -offer.coins if is_trader else 0
        cards.append(OfferCard(text, _art_for(run, offer), price, runs.why_not(run, number)))
    return cards


class ChoiceBoard(Zone[ChoiceModel]):
    """The scene above the cards, and the way out below them. A click reports a place."""

    grid = Grid(1, 1, 0, 0)
    """How the cards were last laid out, which the arrow keys follow."""

    def draw(self, canvas: Canvas, model: ChoiceModel) -> None:
        draw_backdrop(canvas)
        body, foot = canvas.area.split_horizontal(-1 - (canvas.height > _ROWS_OF_A_LOW_BOARD))
        words = _words(model.run, model.visit)
        least = max(2, rows_of([each for each in words if each.rank], canvas.width - 2))
        spare = max(0, _rows_for_scene(model, canvas.height) - least)
        grid = self.grid = grid_for(model.cards, body.width, body.height - least, spare)
        scene, cards = body.split_horizontal(max(least, body.height - grid.rows * grid.height))
        _draw_scene(canvas, scene, model, words)
        draw_cards(canvas, cards, ui_for(model.run.campaign.game), model.cards, grid, model.cursor)
        _draw_foot(canvas, foot, model, grid)


def _rows_for_scene(model: ChoiceModel, rows: int) -> int:
    """Return the rows that the scene should have. On a low board, the cards come first."""
    if rows > _ROWS_OF_A_LOW_BOARD:
        return rows // 4 + 1
    if len(model.cards) > 3 or any(card.text.card for card in model.cards):
        return 0
    return 4 if model.run.trail[model.visit.stop].is_fight else 6


def _words(run: Run, visit: Visit) -> list[Block]:
    """Return what is said above the cards. A block of rank 0 may be left out."""
    stop, kind = visit.stop, run.trail[visit.stop].kind
    if event := runs.event_of(run, visit):
        return [block(event.name, "accent bold"), block(event.text)]
    if kind == "camp":
        about = "The fire is lit, and there is time for one thing before dawn."
        return [block("Camp: choose one.", "accent bold"), block(about, "italic", 0)]
    if kind == "trader":
        heading = f"Trader: you have {count(run.coins, 'coin')} to spend."
        about = '"Pretty things! Useful things! Buy as many as you can carry."'
        return [block(heading, "accent bold"), block(about, "italic", 0), coins_block(run)]
    character, coins = runs.character_at(run, stop), runs.coins_at(run, stop)
    winnings = f"You win {count(coins, 'coin')}. " if coins else ""
    rewards = "one reward" if runs.rewards_to_take(run, stop) == 1 else "two rewards"
    return [
        block(f'{character.name}: "{character.farewell}"', "italic", 0),
        block("Take one more." if visit.taken else f"{winnings}Take {rewards}.", "accent bold"),
    ]


def _draw_scene(canvas: Canvas, area: Region, model: ChoiceModel, words: list[Block]) -> None:
    """Draw who or what is at the stop, with the words beside it."""
    rows = min(_MAX_FIGURE_ROWS, area.height - (area.height > 7))
    figure = _figure(model.run, model.visit, area.width // 3, rows) if canvas.pictures else None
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


def _figure(run: Run, visit: Visit, width: int, rows: int) -> Sprite | None:
    event = runs.event_of(run, visit)
    if event and event.art in sheet("charms") and rows >= 4:
        return enlarged_to_fit(charm_picture(event.art), width, 2 * rows)
    return figure_at(run, visit.stop, width, rows)


def _draw_foot(canvas: Canvas, area: Region, model: ChoiceModel, grid: Grid) -> None:
    """Draw the way out, why the selected offer is refused, and whether there are more."""
    run, visit, cards, cursor, is_reminded = model
    way_out, y = len(cards), area.bottom - 1
    canvas.paint_over(Region(0, y, area.width, 1), "background")
    if cursor == NO_PLACE:
        canvas.text(1, y, "Choose with the arrows, then Enter.", "warn bold" if is_reminded else "")
    elif cursor < way_out:
        canvas.text(1, y, cards[cursor].refusal, "warn")
    end = area.width - 1
    if runs.can_leave(run):
        label = "Skip the reward" if run.trail[visit.stop].is_fight else "Move on"
        is_chosen = cursor == way_out
        label, ink = (f"► {label} ◄", "accent") if is_chosen else (f"[ {label} ]", "text")
        end = canvas.right(end, y, label, f"{ink} bold{' reverse' if is_chosen else ''}")
        canvas.clickable(Region(end, y, len(label), 1), way_out)
        if is_chosen:
            canvas.point_at(end, y)
    if (more := way_out - grid.at_once) > 0:
        start = canvas.right(end - 2, y, f"{more} more ▼", "accent")
        canvas.clickable(Region(start, y, end - start, 1), MORE)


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
