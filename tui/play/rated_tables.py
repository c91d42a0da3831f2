"""Says which tables can be rated, and how strong the opponents at a table are."""

from dataclasses import replace

from ai.catalog import strategy_for
from ai.strength.rating import scale_of
from engine.game import AnyGame
from engine.rounds import widening
from engine.setup import BotSettings, Deck, Seat, Setup
from saves.decks import built_in_decks
from saves.record import Record, bots_played


def why_not_rated(game: str, setup: Setup) -> str | None:
    """Return the reason that a game at this table must be casual, or None if it can be rated.

    A rating needs opponents whose strength has been measured, with the decks that are in play.
    """
    strategy = strategy_for(game)
    bots = [player.bot for player in setup.players if player.bot]
    if setup.is_among_friends:
        return "a game among friends is always casual"
    if strategy.game.is_practice(setup.options):
        return f"{strategy.game.training_name} is always casual"
    if _built_in(game, setup) is None:
        return "a deck of your own, or a guest's, is always casual"
    if setup.has_own_bot:
        return "a game against a bot of your own is always casual"
    for player in setup.players:
        if player.bot and player.bot.kind in strategy.sparring:
            return f"{player.name} is a one-trick bot, and a game against one is always casual"
    slowest = max(scale_of(game).ladder(setup.options.get("rules", "")).speed_scores, default=None)
    if slowest and any(bot.speed > slowest for bot in bots):
        return f"an opponent slower than {slowest:g} s a card is always casual"
    return None


def as_rated(game: AnyGame, setup: Setup) -> Setup:
    """Return the table with the length of match that it must have to be rated, if there is one."""
    wins = game.rated_wins(len(setup.players))
    if wins in (None, game.wins_to_take(setup.options)):
        return setup
    return replace(setup, options={**setup.options, "wins": wins})


def gap_factor(game: AnyGame, wins: int) -> float:
    """Return how many times a gap in rating counts in a match to `wins`, beside the usual one.

    Ratings are on the scale of the usual length, and the better player wins a longer match more
    often.
    """
    return widening(wins) / widening(game.usual_wins)


def weakest_opponents(record: Record) -> dict[Seat, tuple[float, BotSettings]]:
    """Return each opponent's rating and settings, as they were when it was weakest in the game."""
    game, setup = record.match.game.name, record.match.setup
    scale, rule_set, weakest = scale_of(game), setup.options.get("rules", ""), {}
    for seat, bots in bots_played(setup, record.changes).items():
        played = [*bots, *map(_stand_in_for, bots)] if seat in record.stand_ins else bots
        deck_score = _deck_score(game, setup, seat)
        rated = ((scale.rating_of(rule_set, bot, deck_score), bot) for bot in played)
        weakest[seat] = min(rated, key=lambda pair: pair[0])
    return weakest


def _stand_in_for(bot: BotSettings) -> BotSettings:
    """Return the settings of the rule-based bot that moves when this bot's search fails."""
    if bot.kind != "search":
        return bot
    level = bot.level if bot.level in ("adaptive", "custom") else "normal"
    return replace(
        bot, level=level, kind="rules", iterations=0, insight=False, search_aggression=0.5
    )


def _deck_score(game: str, setup: Setup, seat: Seat) -> float:
    """Return the share of rounds that the seat's deck wins against the player's, in equal hands."""
    strategy, decks = strategy_for(game), _built_in(game, setup)
    if not (decks and strategy.game.deck_per_seat):
        return 0.5
    return strategy.deck_score(decks[seat], decks[setup.human or 0])


def _built_in(game: str, setup: Setup) -> list[Deck] | None:
    """Return the table's decks, or None if any of them is not built in."""
    decks = [deck for data in setup.decks for deck in built_in_decks(game) if deck.data == data]
    return decks if len(decks) == len(setup.decks) else None
