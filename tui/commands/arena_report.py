"""Formats the results of `cardjungle arena` as text or as JSON."""

import json
from collections.abc import Sequence
from statistics import median
from textwrap import wrap

from ai.arena import Contest
from ai.strength.cards import CardReport, CardTally
from ai.strength.standings import BALANCED, TOO_STRONG, TOO_WEAK, UNDECIDED, Standings, Tally
from engine.game import AnyGame
from engine.text import count, listed, shorten
from tui.commands.columns import columns

_TEXT_WIDTH = 79
_MOST_GAMES = 20_000
"""The cap on the printed estimate of how many games would show whether a deck is balanced."""


def as_json(standings: Standings, reports: Sequence[CardReport], seed: int) -> str:
    """Return the scores of the bots, decks, seats and cards as one JSON object."""

    def row(tally: Tally) -> dict[str, object]:
        low, high = tally.interval
        return {
            "name": tally.name,
            "wins": tally.wins,
            "score": tally.score,
            "low": low,
            "high": high,
        }

    def row_with_verdict(tally: Tally) -> dict[str, object]:
        verdict, needed = standings.verdict(tally), standings.games_needed(tally)
        return {**row(tally), "games": tally.games, "verdict": verdict, "games_needed": needed}

    def row_with_pairings(deck: Tally) -> dict[str, object]:
        pairings = [
            {**row(each), "games": each.games, "verdict": standings.verdict(each)}
            for each in deck.pairings
        ]
        lopsided = standings.is_lopsided(deck)
        return {**row_with_verdict(deck), "lopsided": lopsided, "pairings": pairings}

    def adjusted(number: int) -> dict[str, object] | None:
        if not standings.adjusted:
            return None
        figure = standings.adjusted[number]
        return {"score": figure.score, "low": figure.interval[0], "high": figure.interval[1]}

    result = {
        "games": standings.games,
        "draws": standings.draws,
        "moves_median": median(standings.moves.elements()),
        "moves_max": max(standings.moves),
        "bots": [
            {**row(bot), "think_ms_p95": bot.think_ms_p95, "adjusted": adjusted(number)}
            for number, bot in enumerate(standings.bots)
        ],
        "decks": [row_with_pairings(deck) for deck in standings.decks if deck.games],
        "seats": [row(seat) for seat in standings.seats],
        "starter": row_with_verdict(standings.starter) if standings.starter.games else None,
        "cards": [_card_fields(report, card) for report in reports for card in report.ranked()],
        "seed": seed,
    }
    return json.dumps(result)


def _card_fields(report: CardReport, card: CardTally) -> dict[str, object]:
    """Return the JSON fields that say how often a card was played and how much it helped."""

    def games_and_score(tally: Tally) -> dict[str, object]:
        return {"games": tally.games, "score": tally.score if tally.games else None}

    low, high = (None, None) if card.difference is None else card.interval()
    return {
        "deck": report.deck.name,
        "name": card.entry.name,
        "count": card.entry.count,
        "played": card.plays,
        "played_per_game": card.plays / report.games,
        "drawn": games_and_score(card.drawn),
        "not_drawn": games_and_score(card.not_drawn),
        "difference": card.difference,
        "low": low,
        "high": high,
        "verdict": report.verdict(card) or None,
    }


def as_text(
    standings: Standings, reports: Sequence[CardReport], contest: Contest, game: AnyGame
) -> str:
    """Return the report for a person to read: the bots' scores, the cards and the verdicts."""

    def row(tally: Tally, remark: str) -> list[str]:
        return [shorten(tally.name, 22), count(tally.wins, "win"), str(tally), remark]

    bots = [row(bot, f"95% of moves in {bot.think_ms_p95:.1f} ms") for bot in standings.bots]
    # A built-in deck meets only the deck under test, which is too little for a verdict on it.
    rivals = [
        row(deck, f"in {count(deck.games, 'game')}") for deck in standings.rivals if deck.games
    ]
    tested = standings.decks[:1] if standings.rivals else standings.decks
    judged = [deck for deck in (*tested, standings.starter) if deck.games]
    verdicts = columns([row(deck, _verdict(standings, deck)) for deck in judged], "<><<")
    verdicts += [line for deck in judged for line in wrap(_spread(standings, deck), _TEXT_WIDTH)]
    if any(standings.verdict(deck) == UNDECIDED for deck in judged):
        verdicts.append(
            "Games needed are counted in all, and assume that the score stays as it is."
        )
    heading = (
        f"{count(standings.games, 'game')}, {standings.draws} drawn, seed {contest.seed}; "
        f"moves: median {median(standings.moves.elements()):g}, most {max(standings.moves)}; "
        "scores with 95% intervals"
    )
    cards = [_card_lines(report, game, named=len(reports) > 1) for report in reports]
    against = (
        ["The built-in decks' scores against the deck", *columns(rivals, "<><<")] if rivals else []
    )
    # The verdict comes last, where it is still on the screen after a long list of cards.
    scores = [columns(bots, "<><<"), _adjusted_score_lines(standings, contest), against]
    parts = [[heading], *scores, *cards, verdicts]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _adjusted_score_lines(standings: Standings, contest: Contest) -> list[str]:
    """Return the lines that give each bot's score corrected for luck, if that was asked for."""
    if not standings.adjusted:
        return []
    ways = {"deal by deal": contest.duplicate, "with luck subtracted": contest.subtract_luck}
    scores = zip(standings.bots, standings.adjusted, strict=True)
    return [
        f"The same games, {', '.join(way for way, is_used in ways.items() if is_used)}",
        *columns([[shorten(bot.name, 22), str(score)] for bot, score in scores], "<<"),
    ]


def _verdict(standings: Standings, deck: Tally) -> str:
    """Return the verdict on a deck in a few words, or how many games would give one."""
    verdict, needed = standings.verdict(deck), standings.games_needed(deck)
    if verdict == BALANCED and standings.is_lopsided(deck):
        return "even overall, but lopsided"
    if verdict != UNDECIDED:
        return verdict
    if needed is None or needed > _MOST_GAMES:
        return f"{verdict}: over {_MOST_GAMES}"
    return f"{verdict}: about {needed}"


def _spread(standings: Standings, deck: Tally) -> str:
    """Return a sentence on how a deck's score depends on its rival, or "" if it met only one."""

    def named(pairing: Tally) -> str:
        return f"{shorten(pairing.name, 22)} ({pairing.score:.0%})"

    name, pairings = shorten(deck.name, 22), deck.pairings
    if len(pairings) < 2:
        return ""
    if not standings.is_lopsided(deck):
        extremes = f"best against {named(pairings[0])} and worst against {named(pairings[-1])}"
        return f"{name} did {extremes}, but no pairing is clearly lopsided."
    faults = [
        f"{verdict} against {listed(rivals)}"
        for verdict in (TOO_STRONG, TOO_WEAK)
        if (rivals := [named(each) for each in pairings if standings.verdict(each) == verdict])
    ]
    return f"{name} is {', and '.join(faults)}."


def _card_lines(report: CardReport, game: AnyGame, named: bool) -> list[str]:
    """Return the table of one deck's cards. If `named` is true, its title names the deck."""

    def score(tally: Tally) -> str:
        return f"{tally.score:.1%}" if tally.games else "-"

    rows = [["card", "plays", "drawn", "not drawn", "difference", ""]]
    for card in report.ranked():
        low, high = card.interval()
        gain = card.difference
        rows.append(
            [
                shorten(card.entry.name, 22),
                f"{card.plays / report.games:.2f}",
                score(card.drawn),
                score(card.not_drawn),
                "-"
                if gain is None
                else f"{100 * gain:+.1f} ({100 * low:+.0f} to {100 * high:+.0f})",
                report.verdict(card),
            ]
        )
    title = shorten(report.deck.name) if named else "The deck"
    return [
        f"{title}, card by card: times played per game, and the player's score",
        *columns(rows, "<>>>><"),
        *_card_notes(report, game),
    ]


def _card_notes(report: CardReport, game: AnyGame) -> list[str]:
    """Return the sentences that go under the table of cards and say how to read it."""
    cards = report.ranked()
    if game.dealt_description:
        meaning = f"A card counts as drawn if it is {game.dealt_description}."
    elif any(card.drawn.games or card.not_drawn.games for card in cards):
        meaning = "Not drawn: in a second set of games, another card took the place of one copy."
    else:
        return ["Give every seat the same bot to see what each card adds."]
    if any(map(report.verdict, cards)):
        advice = "Only a difference marked 'helps' or 'hurts' is more than chance would explain."
    else:
        advice = "No card stands out from chance, so do not go by this order: play more games."
    return [meaning, advice]
