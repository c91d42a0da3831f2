"""The `cardjungle decks` command, which lists, exports and checks decks."""

import argparse

from engine.catalog import GAMES, game_named
from engine.errors import DeckError
from engine.setup import Deck
from engine.text import count, shorten
from saves.decks import built_in_decks, deck_text, own_decks, read_deck_file
from saves.paths import typed_path
from saves.store import Store
from tui.commands.columns import columns
from tui.commands.errors import print_error


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_subparsers(dest="action", metavar="ACTION", required=True).add_parser
    games = ", ".join(GAMES)
    listing = add("list", help="list the built-in decks and your own")
    listing.add_argument("game", nargs="?", metavar="GAME", help=f"only one of {games}")
    export = add("export", help="print a deck as TOML, to start your own from")
    export.add_argument("game", metavar="GAME", help=games)
    export.add_argument("name", metavar="NAME", help="as 'decks list' shows it")
    check = add("check", help="say whether a deck file is playable, and what each card does")
    check.add_argument("file", type=typed_path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    """List the decks, export one or check a file, as `args.action` says. Return the status."""
    if args.action == "list":
        _list_decks([game_named(args.game).name] if args.game else list(GAMES))
    elif args.action == "export":
        print(deck_text(args.game, args.name), end="")
    else:
        try:
            _print_playable_deck(*read_deck_file(args.file))
        except DeckError as error:
            for cause in error.causes:
                print_error(f"cardjungle: {cause}")
            return 1
    return 0


def _print_playable_deck(game_name: str, deck: Deck) -> None:
    """Print that the deck is valid, and then each card's number of copies, name and text."""
    game = game_named(game_name)
    print(f"{shorten(deck.name)}: a playable {game.title} deck, {_size_and_rules(deck)}.")
    rows = [(f"{card.count:4}", shorten(card.name), card.text) for card in game.deck_entries(deck)]
    for line in columns(rows, "><<"):
        print(line)


def _list_decks(games: list[str]) -> None:
    store = Store()
    problems: dict[str, None] = {}  # A file too broken to name its game is reported under each.
    for game in games:
        own, bad = own_decks(store, game)
        problems |= dict.fromkeys(bad)
        print(game)
        for deck in (*built_in_decks(game), *own):
            about = "(your own)" if deck in own else deck.about
            print(f"  {deck.name:<22} {_size_and_rules(deck):<20} {about}".rstrip())
    print(f"\nYour own decks go in {store.home / 'decks'}")
    for problem in problems:
        print_error(f"cardjungle: {problem}")


def _size_and_rules(deck: Deck) -> str:
    """Return a deck's number of cards, followed by its rule set if it has one."""
    cards = count(deck.size, "card")
    return f"{cards}, {deck.rules}" if deck.rules else cards
