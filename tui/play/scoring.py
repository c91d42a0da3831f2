"""Turns a game into the `Result` that the record of results keeps for it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ai.strength.rating import scale_of, scale_of_old_saves
from engine.match import RESIGN, AnyMatch
from saves.placing import placing_of
from saves.record import Record, Summary
from saves.results import Result, Rival
from tui.play.modes.lookup import mode_of
from tui.play.modes.mode import has_hardly_begun
from tui.play.rated_tables import gap_factor, weakest_opponents


def result_of(record: Record, order: float) -> Result:
    """Return the player's result in a game, with the opponents as strong as they are rated now.

    If the game is not over, this is the loss in last place that abandoning it would be. `order` is
    the time by which the result is sorted.
    """
    match, summary, opponents = record.match, record.summary(), weakest_opponents(record)
    bots = {seat: bot for seat, (_, bot) in opponents.items()}
    last = [summary.players if seat == match.setup.human else 1 for seat in match.seats]
    placing = summary.placing or placing_of(match.setup, bots, last)
    assert placing is not None, "only bots played"
    ratings = [rating for rating, _ in opponents.values()]
    return replace(
        _as_summarised(summary),
        order=order,
        is_rated=bool(record.is_rated),
        is_given_up=not match.outcome or _was_resigned_early(match),
        level=min(opponents.values(), key=lambda pair: pair[0])[1].level if opponents else "",
        place=placing.place,
        rivals=tuple(map(Rival, ratings, (rival.place for rival in placing.rivals))),
        gap_factor=gap_factor(match.game, match.game.wins_to_take(match.setup.options)),
        first_rating=scale_of(summary.game).first_rating()[:2] if record.is_rated else None,
        rule_set=placing.rule_set,
        deck=placing.deck,
    )


def results_of_old_saves(summaries: Iterable[Summary], known: Iterable[Result]) -> Iterator[Result]:
    """Yield the result of each finished save of format 1 or 2, with the standing that it had then.

    The summaries must be oldest first. `known` holds the results that are recorded already.
    """
    met = seeds_met(known)
    for summary in summaries:
        result, placing = _as_summarised(summary), summary.placing
        if placing and placing.rivals:
            scale, is_rated = scale_of_old_saves(summary.game), was_rated(summary, met)
            ratings = (scale.rating_of(placing.rule_set, each.bot) for each in placing.rivals)
            result = replace(
                result,
                is_rated=is_rated,
                place=placing.place,
                rivals=tuple(map(Rival, ratings, (each.place for each in placing.rivals))),
                first_rating=scale.first_rating()[:2] if is_rated else None,
                rule_set=placing.rule_set,
                deck=placing.deck,
            )
        if mode_of(summary).is_counted:
            met.add(_seed_of(summary))
        yield result


def was_rated(summary: Summary, met: set[tuple[str, int]]) -> bool:
    """Return whether a save of format 1 or 2 stood as rated in the release that wrote it.

    It did if it counted, had no help, and was the first with its seed. `met` is from `seeds_met`.
    """
    return mode_of(summary).is_counted and not summary.helped and _seed_of(summary) not in met


def seeds_met(results: Iterable[Result]) -> set[tuple[str, int]]:
    """Return the game's name and the seed of each result that counts in the statistics."""
    return {_seed_of(each) for each in results if mode_of(each).is_counted}


def _seed_of(game: Summary | Result) -> tuple[str, int]:
    return game.game, game.seed


def _was_resigned_early(match: AnyMatch) -> bool:
    """Return whether the player resigned the game after hardly any moves."""
    has_resigned = any((e.seat, e.move) == (match.setup.human, RESIGN) for e in match.log[-1:])
    return has_resigned and has_hardly_begun(match)


def _as_summarised(summary: Summary) -> Result:
    """Return a result with all the fields that it shares with a save's summary."""
    return Result(
        id=summary.id,
        game=summary.game,
        kind=summary.kind,
        occasion=summary.occasion,
        updated=summary.updated,
        order=summary.order,
        score=summary.score or 0.0,
        helped=summary.helped,
        level=summary.level,
        players=summary.players,
        seed=summary.seed,
        moves=summary.moves,
        progress=summary.progress,
        dice=summary.dice,
    )
