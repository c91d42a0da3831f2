"""Describes an expedition's rewards and opponents' games to the player.

The text is made from the decks, so that it stays true.
"""

from typing import NamedTuple

from engine.catalog import game_named
from engine.game import AnyGame, DeckEntry
from engine.modes.expedition import runs
from engine.modes.expedition.campaign import DeckChange
from engine.modes.expedition.deck_changes import with_change
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import upgrades_at
from engine.setup import Data
from engine.text import count, listed


class RewardText(NamedTuple):
    """The words and the card with which a reward is shown."""

    title: str
    brief: str
    """A short title for the trail map, where there is little room."""
    effect: str
    """The card's rules text. A strengthened card's old text follows in brackets."""
    card: str
    """The name of the card that is pictured on screen with the reward: the one that it adds,
    removes or improves."""
    deck: Data
    """The data of a deck that contains the card pictured with the reward, so that the screen can
    look that card up by name."""
    is_rare: bool = False


def describe_reward(run: Run, reward: int) -> RewardText:
    """Return the text for the campaign's reward of this index, given the player's deck."""
    change = run.campaign.rewards[reward]
    return _describe(game_named(run.campaign.game), run.deck, change)._replace(
        is_rare=change.is_rare
    )


def _describe(game: AnyGame, deck: Data, change: DeckChange) -> RewardText:
    """Return the text for a change to a deck, found by comparing the deck before and after."""
    new_deck = with_change(game, deck, change)
    old, new = _entries(game, deck), _entries(game, new_deck)
    copies = change.count
    if change.verb == "add":
        card, had = _gained(old, new)
        effect = f"{card.text} You have {had or 'none'} now."
        return RewardText(
            f"Add {copies} {card.name}", f"+{copies} {card.name}", effect, card.name, new_deck
        )
    if change.verb == "remove":
        card, left = _gained(new, old)
        effect = f"{card.text} That leaves {left or 'none'}."
        return RewardText(
            f"Remove {copies} {card.name}", f"-{copies} {card.name}", effect, card.name, deck
        )
    if change.into:
        was, card = _gained(new, old)[0], _gained(old, new)[0]
        title = f"Turn {copies} {was.name} into {card.name}"
        return RewardText(title, f"▲{card.name}", card.text, card.name, new_deck)
    card = next(card for name, card in new.items() if card != old[name])
    name, example = change.name or card.name, f"{card.name}, for one. " * bool(change.name)
    before, after = (each.text.rstrip(".").split(". ") for each in (old[card.name], card))
    gained, lost = [s for s in after if s not in before], [s for s in before if s not in after]
    effect = f"{example}{'. '.join(gained)}." + f" (Was: {'. '.join(lost)}.)" * bool(lost)
    return RewardText(f"Strengthen {name}", f"▲{name}", effect, card.name, new_deck)


def describe_lives(run: Run) -> str:
    """Return the lives left in words, such as `one life` or `2 lives`."""
    return "one life" if run.lives == 1 else f"{run.lives} lives"


def table_facts(run: Run, stop: int) -> list[str]:
    """Return sentences that tell the player what is special about the game at one stop on the
    expedition's map."""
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
        facts.append(f"Plays a card in {character.bot.speed:.1f} s.")
    if upgrades := upgrades_at(run, stop):
        facts.append(f"Has {count(len(upgrades), 'upgrade')}.")
    return facts


def _entries(game: AnyGame, deck: Data) -> dict[str, DeckEntry]:
    """Return each distinct card of the deck, by name."""
    return {entry.name: entry for entry in game.deck_entries(game.check_deck(deck))}


def _gained(fewer: dict[str, DeckEntry], more: dict[str, DeckEntry]) -> tuple[DeckEntry, int]:
    """Compare two decks. Return the card that `more` has more of, and its count in `fewer`."""
    counts = {name: entry.count for name, entry in fewer.items()}
    card = next(entry for name, entry in more.items() if entry.count > counts.get(name, 0))
    return card, counts.get(card.name, 0)
