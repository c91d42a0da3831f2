"""The animal opponents: their faces, their moods, and the remarks that they make."""

from itertools import takewhile
from typing import NamedTuple
from zlib import crc32

from engine.events import Event
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import MAX_SEATS
from engine.games.jungle_brawl.pile import toll_now
from engine.setup import Seat
from engine.text import fold
from tui.drawing.faces import CALM, FIERCE, HAPPY, HURT, OUT, WORRIED, in_mood
from tui.drawing.seats import SEAT_INKS
from tui.drawing.sprites import Sprite, coloured_in, enlarged_to_fit, sheet, sprite
from tui.games.jungle_brawl.seat_view import SeatView, latest_events

_WORRYING_DAMAGE = 6
"""The least damage aimed at an animal that makes it look worried even if it would survive."""
_SPEAKS_ONE_TIME_IN = 3


class Animal(NamedTuple):
    """An opponent's character: its name, and the remarks that it can make in each mood.

    A mood depends only on public information, so a remark never gives away the animal's hand.
    """

    name: str
    remarks: dict[str, tuple[str, ...]]


def _animal(name: str, fierce: str, worried: str, hurt: str, happy: str, out: str) -> Animal:
    """Return an animal, given its remarks for each mood as one string separated by "|"."""
    moods = {FIERCE: fierce, WORRIED: worried, HURT: hurt, HAPPY: happy, OUT: out}
    return Animal(name, {mood: tuple(words.split("|")) for mood, words in moods.items()})


ANIMALS = (
    _animal("Monkey", "Catch!|Heads up!", "Uh-oh.", "My tail!|No fair!", "Hee hee!", "Bananas."),
    _animal("Toucan", "Air mail!|Incoming!", "Awk!", "My beak!|Squawk!", "Splendid!", "Grounded."),
    _animal("Jaguar", "Yours, I think.|Pounce.", "Hm.", "A scratch.|Grr.", "Purr.", "Next time."),
    _animal("Gecko", "Zip!|Too slow!", "Eep.", "It grows back.|Ouch!", "Tasty.", "Unstuck."),
    _animal("Sloth", "Take… that.|No… rush.", "Oh… dear.", "…ow.", "Ahh.", "Nap time."),
    _animal("Frog", "Splash!|Hop to it.", "Gulp.", "Croak!|That stung.", "Ribbit.", "Sunk."),
    _animal("Snake", "Sso sorry.|For you.", "Hiss.", "Ssharp!|My scales!", "Yess.", "Sspent."),
    _animal("Bat", "Look up!|Swoop!", "Eek.", "My wing!|Screech!", "A sip.", "Lights out."),
    _animal("Boar", "Charge!|Move!", "Snort.", "Oof.|Grunt.", "Truffles.", "Ploughed."),
    _animal("Porcupine", "Point taken?", "Go on, then.", "You too.|Hug?", "Cosy.", "Blunted."),
    _animal(
        "Tortoise", "In due course.", "Tucking in.", "Was that it?|Tap.", "Lettuce.", "Flipped."
    ),
    _animal("Mantis", "Amen.|Snip.", "Patience.", "Noted.|Rude.", "Serene.", "Unsaid prayers."),
    _animal("Piranha", "Chomp!|Nibble!", "Ooh, yes.", "More!|Blood!", "Yum.", "Belly up."),
    _animal("Spider", "I saw that.|Do stay.", "A loose thread.", "My web!", "Snug.", "Unravelled."),
    _animal(
        "Parrot", "Same again!|Again!", "Uh-oh! Uh-oh!", "Ow! Ow!", "Pretty boy.", "Speechless."
    ),
    _animal("Caiman", "Come in.|Snap.", "Ripples.", "Just a log.|Hrrm.", "Warm mud.", "Sinking."),
    _animal(
        "Harpy", "From above.|Look up.", "A gust.", "A feather.|Skree!", "Updraught.", "Earthbound."
    ),
    _animal(
        "Ant Queen", "March!|Next!", "Close ranks.", "Guards!|Treason!", "We feast.", "Deposed."
    ),
)
EXPLORER = "Explorer"
"""The name of the face that is drawn for the human player, unless they play as another hero."""


def hero_face_name(hero: str) -> str:
    """Return the name of the face that is drawn for a player who has set out as this hero."""
    return hero if hero.lower() in sheet("animals") else EXPLORER


def animal_at(seat_view: SeatView, seat: Seat) -> Animal:
    """Return the animal that represents the seat's player.

    It is the animal with the same name as the player, or else a default for that seat number.
    """
    named = (animal for animal in ANIMALS if animal.name == seat_view.players[seat].name)
    return next(named, ANIMALS[(seat - 1) % (MAX_SEATS - 1)])


def face(name: str, mood: str, width: int, rows: int, ink: str = SEAT_INKS[0]) -> Sprite | None:
    """Return the named animal's face in that mood, as large as fits `width` by `rows` cells.

    Return None if even the small version does not fit.
    """
    for size in (fold(name), f"small-{fold(name)}"):
        drawn = in_mood(coloured_in(sprite("animals", size), ink), mood)
        if drawn.width <= width and drawn.height <= 2 * rows:
            return drawn if size.startswith("small") else enlarged_to_fit(drawn, width, 2 * rows)
    return None


def face_at(seat_view: SeatView, seat: Seat, width: int, rows: int) -> Sprite | None:
    """Return the face of the seat's player in its current mood, or None if it does not fit."""
    is_person = seat_view.players[seat].bot is None
    name = hero_face_name(seat_view.staging.hero) if is_person else animal_at(seat_view, seat).name
    ink = seat_view.ink(seat) if is_person else SEAT_INKS[0]
    return face(name, mood_of(seat_view, seat), width, rows, ink)


def mood_of(seat_view: SeatView, seat: Seat) -> str:
    """Return the mood of the seat's face, judged from the pending attacks and recent events."""
    view = seat_view.view
    if not view.life[seat]:
        return OUT
    if seat_view.outcome or rules.is_between_games(view):
        return HAPPY
    if view.pile:
        if seat == view.turn:
            is_heavy = toll_now(view).damage >= min(_WORRYING_DAMAGE, view.life[seat])
            return WORRIED if is_heavy else CALM
        return FIERCE if seat == view.pile[-1].seat else CALM
    for event in _since_the_last_play(seat_view):
        if event.facts.get("seat") == seat and event.kind in ("resolve", "heal"):
            return HURT if event.facts.get("damage") else HAPPY
    return CALM


def remark(seat_view: SeatView, seat: Seat) -> str:
    """Return the remark that the seat's animal makes now, or "" if it is silent, as it mostly is.

    The choice depends only on the game so far, so redrawing the table does not change it.
    """
    if seat in seat_view.people:
        return ""
    mood = mood_of(seat_view, seat)
    words = animal_at(seat_view, seat).remarks.get(mood, ("",))
    turn, number = divmod(crc32(f"{seat}/{len(seat_view.events)}".encode()), len(words))
    if mood == OUT:
        last = _since_the_last_play(seat_view)
        speaks = any(e.kind == "knockout" and e.facts["seat"] == seat for e in last)
    else:
        speaks = not turn % _SPEAKS_ONE_TIME_IN
    return words[number] if speaks else ""


def _since_the_last_play(seat_view: SeatView) -> list[Event]:
    """Return the events since a card was last played, the newest first."""
    return list(takewhile(lambda event: event.kind != "play", latest_events(seat_view)))
