"""The picture on each card: the one that it names with `art`, or else one that fits its traits."""

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card

DRAWINGS = {
    "general": (" \\^/ |►", " (_)_| ", " /|\\ | "),
    "fighter": ("  o  |", "[]|\\_|", " / \\ |"),
    "walker": ("  o  ", " /|\\ ", " / \\ "),
    "runner": ("  __o ", "-  /\\_", "- /\\  "),
    "archer": (" o  )    ", "/|--|--► ", "/ \\ )    "),
    "lancer": ("  o     ", " /|\\===►", " / \\    "),
    "guard": ("  o .-.", " /|\\|+|", " / \\'-'"),
    "adept": (" o  * ", "/|\\/  ", "/ \\   "),
    "ant": ("       \\/", "(__)o-(:)", "  / | \\  "),
    "bee": ("  (\\/)  ", "-(|||)o)", "   '' ' "),
    "beetle": ("  .--.  /", " (____)o<", "  / | \\  "),
    "spider": ("/\\  |  /\\", "/\\(o.o)/\\", "/ /   \\ \\"),
    "frog": ("  (o)(o)  ", " ( ____ ) ", "_/\\|  |/\\_"),
    "worm": ("  _   _   ", "_/_\\_/_\\:)", "'' ''' '' "),
    "horse": ("      ,^.", "~(____/`'", " /\\  /\\  "),
    "beast": (" .^^^^^-._/", "(       o_)", " |_|--|_|  "),
    "ape": ("  _(..)_  ", " / (__) \\ ", "(_)/  \\(_)"),
    "lizard": ("       /o_)", "__.^^^/ /  ", "`--|_|_|   "),
    "serpent": ("     (o >~", " _    ) ) ", "(_\\__/_/  "),
    "bird": ("\\\\\\ o> ///", "  \\(_)//  ", "    ^ ^   "),
    "tree": ("(@@@@@@@)", " ' |oo| '", "  _/||\\_ "),
    "balloon": (" (  ) ", "  \\/  ", "  []  "),
    "flag": ("   |►   ", " __|___ ", "/______\\"),
    "die": ("╭─────╮", "│ • • │", "╰─────╯"),
    "shield": (".-----.", "\\  +  /", " `-.-' "),
    "spark": (" \\ | / ", "-- * --", " / | \\ "),
    "web": ("\\.-|-./", "-(-+-)-", "/'-|-'\\"),
    "egg": ("  .-.    ", " (/\\/).-.", "  `-' `-'"),
    "claw": (" /\\ /\\ /\\ ", " \\ V  V / ", "  `----'  "),
}
_THINGS = ("flag", "die", "shield", "spark", "web", "claw")
_LOOKALIKES = {
    "wasp": "bee",
    "hornet": "bee",
    "weaver": "spider",
    "centipede": "worm",
    "millipede": "worm",
    "toad": "frog",
    "snake": "serpent",
    "monkey": "ape",
}


def picture_of(card: Card) -> tuple[str, ...]:
    return DRAWINGS[card.art or _art_in_name(card) or _default_art(card)]


def _art_in_name(card: Card) -> str:
    """The last word that names a picture: a Spider Monkey is an ape, a Shield Bearer no shield."""
    for word in reversed(card.name.lower().replace("-", " ").split()):
        singular = word.removesuffix("s")
        art = _LOOKALIKES.get(singular, singular)
        if art in DRAWINGS and (card.type == cards.ACTION or art not in _THINGS):
            return art
    return ""


def _default_art(card: Card) -> str:
    traits = card.traits
    choices = (
        (traits.tramples, "beast"),
        (card.type == cards.GENERAL, "general"),
        (card.type == cards.TOKEN, "ant"),
        (traits.mounted, "horse"),
        (card.when and card.effect == cards.SUMMON, "egg"),
        (card.when and cards.VOCABULARY[card.effect].aim == cards.GROUND, "flag"),
        (card.when == cards.ROLLED, "die"),
        (card.when == cards.ATTACKED, "shield"),
        (card.when, "spark"),
        (any(effect.token for effect in traits.when_discarded), "spider"),
        (traits.when_discarded, "bee"),
        (traits.range > 1, "archer"),
        (traits.steps > 1 or traits.diagonal, "runner"),
        (card.effect, "adept"),
        (card.placing == cards.ANYWHERE, "balloon"),
        (traits.attack, "lancer"),
        (traits.defence, "guard"),
        (traits.power < 3, "walker"),
    )
    return next((name for applies, name in choices if applies), "fighter")
