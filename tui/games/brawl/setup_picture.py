"""Draws the picture on the set-up page: both characters, with their decks and special cards."""

from collections import Counter

from textual.geometry import Region

from ai.games.brawl.bots.pairings import FAIR, fair_rivals, fairest_rival, results, strength
from engine.games.brawl.cards import HUES, MODIFIERS, SPECIAL, Character
from engine.games.brawl.deck import read_deck
from engine.games.brawl.game import GAME
from engine.setup import Deck
from engine.text import printable
from saves.decks import built_in_decks
from tui.drawing.canvas import Canvas
from tui.drawing.cells import truncate
from tui.drawing.seats import SEAT_INKS
from tui.games.brawl.art import SHAPES, draw_card, ink_of, title_of
from tui.games.brawl.fighters import STRANGER, appearance_of, head
from tui.games.brawl.ring import Contender, Ring
from tui.games.brawl.stages import stage_for
from tui.play.table_choices import TableChoices

_CARD_WIDTH = 24
_RANDOM_CHOICE_LINES = 3
_PORTRAIT_WIDTH, _PORTRAIT_HEIGHT = 13, 5
_PANEL_ROWS = 9


def draw_setup_picture(canvas: Canvas, choices: TableChoices) -> None:
    """Draw a panel for each of the two chosen characters, below their fighters if there is room."""
    canvas.paint_over(canvas.area, "surface")
    spare = (canvas.height - 1 - 2 * _PANEL_ROWS) * canvas.pictures
    rows = 20 if spare >= 42 else 15 if spare >= 23 else 10 if spare >= 10 else 0
    stage, panels = canvas.area.split_horizontal(rows)
    if rows:
        draw_match_up(canvas, stage, choices.decks.get(0), choices.decks.get(1))
    height = min(16, (panels.height - 1) // 2)
    canvas.centre(panels, height, f"── {_versus(choices)} ──", "accent bold")
    for seat in choices.deck_seats:
        area = Region(0, panels.y + seat * (height + 1), canvas.width, height)
        if deck := choices.decks.get(seat):
            inside = canvas.box(area, SEAT_INKS[seat], title=_title(deck, area.width))
            _draw_fighter(canvas, inside, read_deck(deck.data), SEAT_INKS[seat])
        else:
            _draw_random_choice(
                canvas, canvas.box(area, title="Any other"), choices.decks.get(1 - seat)
            )


def draw_match_up(canvas: Canvas, area: Region, mine: Deck | None, theirs: Deck | None) -> None:
    """Draw two decks' fighters facing each other, on the stage where their match would begin."""
    near, far = (
        Contender(appearance_of(read_deck(deck.data)) if deck else STRANGER, ink)
        for deck, ink in zip((mine, theirs), SEAT_INKS, strict=False)
    )
    ring = Ring(canvas, area, stage_for(far.appearance.build), (near, far))
    ring.draw_stage()
    ring.draw_fight()


def _is_measured(deck: Deck) -> bool:
    """Return whether the deck's win rates against other decks are known, as built-in decks' are."""
    return deck in built_in_decks(GAME.name)


def _title(deck: Deck, width: int) -> str:
    """Return the title of a character's panel: its name and its win rate against other decks.

    A drawn round counts as half a win.
    """
    name = truncate(printable(deck.name), width - 22)
    if not _is_measured(deck):
        return f"{name}: not measured"
    against = " against the rest" if width >= 48 else " overall"
    return f"{name}: scores {strength(deck.name):.0%}{against}"


def score_text(deck: Deck, rival: Deck | None) -> str:
    """Return a sentence on the deck's share of rounds: against the rest, and against any rival."""
    if not _is_measured(deck):
        return "Its strength has not been measured."
    text = f"Scores {strength(deck.name):.0%} against the rest"
    if rival and rival != deck and _is_measured(rival):
        text += f", and {results(deck.name)[rival.name].score:.0%} against {rival.name}"
    return f"{text}."


def _versus(choices: TableChoices) -> str:
    """Return the text between the two characters' panels: "VS", with their win rates if known."""
    mine, theirs = choices.decks.get(0), choices.decks.get(1)
    if not (mine and theirs and mine != theirs and _is_measured(mine) and _is_measured(theirs)):
        return "VS"
    percent = round(100 * results(mine.name)[theirs.name].score)
    return f"{mine.name} {percent}% VS {100 - percent}% {theirs.name}"


def _draw_random_choice(canvas: Canvas, area: Region, chosen: Deck | None) -> None:
    """Draw the panel of a seat whose character will be chosen at random.

    `chosen` is the other seat's deck, if the player has picked one.
    """
    has_room = canvas.pictures and area.height >= _PORTRAIT_HEIGHT + _RANDOM_CHOICE_LINES
    rows = _PORTRAIT_HEIGHT * has_room
    words = area.shrink(((area.height - rows - _RANDOM_CHOICE_LINES) // 2 + rows, 1, 0, 1))
    if has_room:
        canvas.sprite_in(words._replace(y=words.y - rows, height=rows), head(STRANGER, "muted"))
    canvas.paragraph(
        words, random_choice_text(chosen, roomy=words.width >= 60), "muted", centred=True
    )


def random_choice_text(chosen: Deck | None, roomy: bool) -> str:
    """Return sentences that explain how a rival for the `chosen` deck will be picked at random.

    If `roomy` is true, they also list the possible rivals.
    """
    if not (chosen and _is_measured(chosen)):
        return "Drawn by lot."
    name, rivals = chosen.name, fair_rivals(chosen.name)
    band = f"{100 * FAIR[0]:.0f} to {FAIR[1]:.0%}"
    if len(rivals) > 1:
        names = f": {', '.join(sorted(rivals))}" if roomy else ""
        drawn = f"Drawn by lot from {len(rivals)} fair rivals{names}."
        return f"{drawn} {name} scores {band} against each."
    rival = rivals[0] if rivals else fairest_rival(name)
    score = f"{name} scores {results(name)[rival].score:.0%}"
    if rivals:
        return f"It will be {rival}, the one fair rival: {score}."
    # The score itself may lie in the band, with its margin of error outside.
    return f"No rival is surely fair ({band}). It will be the fairest, {rival}: {score}."


def _draw_fighter(canvas: Canvas, area: Region, character: Character, ink: str) -> None:
    """Draw the set-up page's summary of a character: its head and the cards in its deck."""
    roomy = area.height >= 12
    if roomy:
        area = area.shrink((1, 2, 0, 2))
        canvas.paragraph(area._replace(height=2), printable(character.about), "italic")
        area = area.shrink((2, 0, 0, 0))
    if roomy and area.width >= 68 and character.specials:
        card = Region(area.right - _CARD_WIDTH, area.y, _CARD_WIDTH, min(9, area.height))
        draw_card(canvas, card, character.specials[0])
        area = area.shrink((0, _CARD_WIDTH + 1, 0, 0))
    canvas.sprite(area.x, area.y, head(appearance_of(character), ink))
    mix = area.shrink((0, 0, 0, _PORTRAIT_WIDTH + (5 if roomy else 1)))
    y = max(_draw_card_counts(canvas, mix, character), area.y + _PORTRAIT_HEIGHT) + roomy
    below = Region(area.x + 1, y, area.width - 2, area.bottom - y)
    if character.has_modifiers:
        _draw_modifiers(canvas, below, character, roomy)
    else:
        _draw_specials(canvas, below, character, roomy)


def _draw_modifiers(canvas: Canvas, area: Region, character: Character, roomy: bool) -> None:
    """List the character's cards that change a lane's rules, such as Double, with their counts.

    Their effects are listed too if `roomy` is true and they fit.
    """
    copies = Counter(card for card in character.cards if card.type in MODIFIERS)
    if roomy and len(copies) <= area.height:
        for y, (card, number) in enumerate(copies.items(), area.y):
            name = (f"{card.type.title():<7}{number:>2} ", "pink bold")
            canvas.spans(area.x, y, [name, (card.text, "pink")], area.width)
    else:  # The names go on the frame, since the card counts may take every line.
        names = "  ".join(f"{t.title()} {n}" for t, n in character.mix.items() if t in MODIFIERS)
        canvas.centre(area, area.height, f" {names} ", "pink bold")


def _draw_specials(canvas: Canvas, below: Region, character: Character, roomy: bool) -> None:
    """List the character's special cards and what they do."""
    specials = character.specials
    names = ", ".join(f"{character.cards.count(card)} × {title_of(card)}" for card in specials)
    if specials and roomy:
        canvas.text(below.x, below.y, names, "pink bold", below.width)
        below = below.shrink((1, 0, 0, 0))
    elif specials:  # The names go on the frame, to leave both lines for the cards' text.
        canvas.centre(below, below.height, f" {names} ", "pink bold")
    canvas.paragraph(below, " ".join(card.text for card in specials), "pink")


def _draw_card_counts(canvas: Canvas, area: Region, character: Character) -> int:
    """Draw how many cards of each type the character's deck has. Return the next free row."""
    rows = [(type_, n) for type_, n in character.mix.items() if type_ not in (SPECIAL, *MODIFIERS)]
    rows = rows[: area.height]
    scale = min(1.0, (area.width - 11) / 20)
    for y, (type_, number) in enumerate(rows, area.y):
        kind = [card for card in character.cards if card.type == type_]
        x = canvas.spans(area.x, y, [(f"{type_.title():<7}", "muted"), (f"{number:>2} ", "bold")])
        hues = Counter(card.colour for card in kind)
        bar = [(f"{SHAPES[hue]}{hues[hue]} ", hue) for hue in HUES if hues[hue]]
        # The bar is a line and not squares, since a square stands for a blue card.
        plain = ("━" * max(1, round(number * scale)), ink_of(kind[0]))
        canvas.spans(x, y, bar or [plain], area.right - x)
    return area.y + len(rows)
