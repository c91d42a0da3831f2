"""Changes and stops in words. They are read off the decks themselves, so they cannot be wrong."""

from typing import NamedTuple

from engine.catalog import game_named
from engine.game import AnyGame, DeckEntry
from engine.setup import Data
from engine.text import count, listed
from saves.expeditions import DeckChange, Run
from tui.expedition import runs
from tui.expedition.changes import changed


class Told(NamedTuple):
    title: str
    brief: str
    """For the trail, where there is little room."""
    effect: str
    """What the card does, and for a strengthened one what it did."""
    card: str
    deck: Data
    """The card to show, by its name, and a deck that has it."""
    is_rare: bool = False


def tell_reward(run: Run, reward: int) -> Told:
    change = run.campaign.rewards[reward]
    return _tell(game_named(run.campaign.game), run.deck, change)._replace(is_rare=change.is_rare)


def _tell(game: AnyGame, deck: Data, change: DeckChange) -> Told:
    new_deck = changed(game, deck, change)
    old, new = _entries(game, deck), _entries(game, new_deck)
    copies = change.count
    if change.verb == "add":
        card, had = _gained(old, new)
        effect = f"{card.text} You have {had or 'none'} now."
        return Told(
            f"Add {copies} {card.name}", f"+{copies} {card.name}", effect, card.name, new_deck
        )
    if change.verb == "remove":
        card, left = _gained(new, old)
        effect = f"{card.text} That leaves {left or 'none'}."
        return Told(
            f"Remove {copies} {card.name}", f"-{copies} {card.name}", effect, card.name, deck
        )
    if change.into:
        was, card = _gained(new, old)[0], _gained(old, new)[0]
        title = f"Turn {copies} {was.name} into {card.name}"
        return Told(title, f"▲{card.name}", card.text, card.name, new_deck)
    card = next(card for name, card in new.items() if card != old[name])
    name, example = change.name or card.name, f"{card.name}, for one. " * bool(change.name)
    before, after = (each.text.rstrip(".").split(". ") for each in (old[card.name], card))
    gained, lost = [s for s in after if s not in before], [s for s in before if s not in after]
    effect = f"{example}{'. '.join(gained)}." + f" (Was: {'. '.join(lost)}.)" * bool(lost)
    return Told(f"Strengthen {name}", f"▲{name}", effect, card.name, new_deck)


def tell_lives(run: Run) -> str:
    return "one life" if run.lives == 1 else f"{run.lives} lives"


def table_facts(run: Run, stop: int) -> list[str]:
    """What the player will sit down to."""
    game, character = game_named(run.campaign.game), runs.character_at(run, stop)
    facts = [f"With {listed(character.company)}."] if character.company else []
    if not character.deck:
        brought = (f"{change.count} {change.card['name']}" for change in character.changes)
        facts.append(f"Shuffles {listed(brought)} into your deck, for this game.")
    elif not game.deck_per_seat:
        facts.append(f"You play with {character.deck}, not with your deck.")
    elif character.deck != character.name:
        facts.append(f"Leads the {character.deck}.")
    if game.real_time:
        facts.append(f"Plays a card in {runs.bot_at(run, stop, character).speed:.1f} s.")
    if upgrades := runs.upgrades_at(run, stop):
        facts.append(f"Has {count(len(upgrades), 'upgrade')}.")
    return facts


def _entries(game: AnyGame, deck: Data) -> dict[str, DeckEntry]:
    return {entry.name: entry for entry in game.deck_entries(game.check_deck(deck))}


def _gained(fewer: dict[str, DeckEntry], more: dict[str, DeckEntry]) -> tuple[DeckEntry, int]:
    """The card that the second has more of, and how many the first has."""
    counts = {name: entry.count for name, entry in fewer.items()}
    card = next(entry for name, entry in more.items() if entry.count > counts.get(name, 0))
    return card, counts.get(card.name, 0)
