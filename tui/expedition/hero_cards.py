"""Draws a campaign's heroes side by side, and the player's best runs."""

from textual.geometry import Region, clamp

from engine.modes.expedition.campaign import Campaign, Hero
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.score import describe_feat
from engine.text import count
from tui.drawing.canvas import DASHED, HEAVY, ROUND, Canvas
from tui.drawing.faces import CALM, HAPPY
from tui.drawing.palette import BLACK
from tui.drawing.scenery import draw_line_up
from tui.drawing.sprites import tinted
from tui.expedition.blocks import Block, block, charm_block, draw_blocks, rows_of
from tui.expedition.portraits import portrait
from tui.expedition.run_charms import charms_named
from tui.widgets.charm_bar import lives_spans

_MAX_CARD_WIDTH, _MIN_FACE_ROWS, _USUAL_FACE_ROWS = 60, 5, 6


def draw_heroes(canvas: Canvas, campaign: Campaign, logbook: Logbook, chosen: Hero) -> None:
    """Draw a card for each hero. A click reports the hero's index."""
    heroes = campaign.heroes
    width = min(_MAX_CARD_WIDTH, canvas.width // len(heroes))
    words = [_blocks(campaign, hero, logbook.is_open(hero)) for hero in heroes]
    text_rows = max(rows_of(blocks, width - 4) + len(blocks) for blocks in words)
    rules = (_charm_blocks(campaign, hero) for hero in heroes if logbook.is_open(hero))
    beside_rules = canvas.height - 2 - max(rows_of(blocks, width - 4) for blocks in rules)
    least = clamp(beside_rules, _MIN_FACE_ROWS, _USUAL_FACE_ROWS)
    face_rows = max(least, canvas.height - 2 - text_rows) if canvas.pictures else 0
    for place, hero in enumerate(heroes):
        x = (canvas.width - width * len(heroes)) // 2 + place * width
        frame, is_open = Region(x, 0, width, canvas.height), logbook.is_open(hero)
        canvas.clickable(frame, place)
        ink, lines = ("accent", HEAVY) if hero == chosen else ("line", ROUND if is_open else DASHED)
        picture, below = canvas.box(frame, f"{ink} on surface", lines).split_horizontal(face_rows)
        name_ink = "accent bold reverse" if hero == chosen else "bold" if is_open else "muted"
        canvas.centre(frame, 0, f" {hero.name} ", name_ink)
        if is_open:
            coins = [(f"  {count(hero.coins, 'coin')}", "yellow")] if hero.coins else []
            start = [(" Lives ", "muted"), *lives_spans(hero.lives, hero.lives), *coins, (" ", "")]
            canvas.centre(frame, frame.height - 1, start)
        if face_rows:
            mood = HAPPY if hero == chosen else CALM
            face = portrait(campaign, hero, picture.width, min(18, face_rows), mood)
            draw_line_up(
                canvas, picture, [face and (face if is_open else tinted(face, BLACK, 0.78))]
            )
        draw_blocks(canvas, below.shrink((0, 1, 0, 1)), words[place], is_centred=True)


def _blocks(campaign: Campaign, hero: Hero, is_open: bool) -> list[Block]:
    """Return who a hero is, their charms, and how to earn one who is locked."""
    charms = _charm_blocks(campaign, hero)
    if hero.earned_by and not is_open:
        lock = Block([("Locked. ", "warn bold"), (describe_feat(hero.earned_by), "")])
        return [lock, block(hero.about, "muted", 1), *charms]
    return [block(hero.about, "", 1), *charms]


def _charm_blocks(campaign: Campaign, hero: Hero) -> list[Block]:
    return [charm_block(charm, 3) for charm in charms_named(campaign, hero.charms)]


def draw_best_runs(canvas: Canvas, area: Region, logbook: Logbook) -> None:
    """List the best runs, each with its score, its depth and how far it got."""
    canvas.text(area.x, area.y, "BEST RUNS", "muted bold")
    if not logbook.best:
        canvas.text(area.x, area.y + 1, "None yet.", "muted")
    for y, past in zip(range(area.y + 1, area.bottom), logbook.best, strict=False):
        how = f"finished {'♥' * past.lives}" if past.is_finished else f"step {past.steps}"
        canvas.text(area.x, y, f"{past.score:>5}", "yellow bold")
        canvas.text(area.x + 7, y, f"Depth {past.depth}, {how}", "good" if past.is_finished else "")
        x = area.x + 31
        for detail in filter(None, (past.hero, past.date, f"seed {past.seed}")):
            if x + len(detail) > area.right:
                break
            x = canvas.text(x, y, detail, "muted") + 2
