"""`cardjungle review`: prints the coach's review of a stored game, finished or not."""

import argparse
import json
from collections.abc import Iterator, Sequence
from typing import Any

from ai.coach.marks import GOOD
from ai.coach.review import Review, review
from ai.coach.story import story
from ai.coach.timeline import Timeline
from ai.coach.wording import (
    LABELS,
    adds_up,
    breakdown_lines,
    end_label,
    heading_of,
    percent,
    play_sentence,
    repeats_sentence,
    swing_words,
)
from engine.errors import SetupError
from engine.match import AnyMatch
from engine.setup import Seat
from engine.text import printable, shorten
from saves.paths import typed_path
from tui.commands.replay import read_game
from tui.play.tables import is_sealed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=typed_path, metavar="FILE", help="a .cjsave file")
    seat = "whose play to review, from 0 (default: each person's)"
    parser.add_argument("--seat", type=int, metavar="N", help=seat)
    parser.add_argument("--json", action="store_true", help="print the review as JSON")


def run(args: argparse.Namespace) -> int:
    """Print the coach's review of each person's moves in a saved game, and return exit status 0."""
    record = read_game(args.file)
    if is_sealed(record):
        why = "is among friends" if record.match.setup.is_among_friends else "has only one try"
        raise SetupError(f"this game {why}, so the coach reviews it once it is over")
    for number, seat in enumerate(_seats_to_review(record.match, args.seat)):
        timeline = Timeline(record.as_played_by(seat).match, seat)
        done = review(timeline)
        if args.json:
            print(json.dumps(_json_fields(timeline, done)))
            break  # The output is one object, so `--seat` must ask for anyone else.
        print(*([""] if number else []), *_text_lines(timeline, done), sep="\n")
    return 0


def _seats_to_review(match: AnyMatch, asked: int | None) -> Sequence[Seat]:
    """Return the seat given by `--seat`, or else the people's.

    Raise `SetupError` if there is no such seat, or it is an opponent's in an unfinished game.
    """
    human = match.setup.human
    if asked is None:
        return match.setup.people or (0,)
    if asked not in match.seats:
        raise SetupError(f"there is no seat {asked}: this game has seats 0 to {match.seats[-1]}")
    if match.outcome is None and human not in (None, asked):
        raise SetupError(f"the game is not over, and a review of seat {asked} would show its cards")
    return (asked,)


def _json_fields(timeline: Timeline, done: Review) -> dict[str, Any]:
    """Return the finished review as the object that `--json` prints."""
    decisions = [
        {
            "number": each.position + 1,
            "move": ", ".join(timeline.notate(each.position, each.plan)),
            "best": ", ".join(timeline.notate(each.position, each.best)),
            "loss": each.loss,
            "mark": each.mark,
        }
        for each in done.decisions
    ]
    data = {
        "game": timeline.match.game.name,
        "seat": timeline.seat,
        "finished": timeline.match.outcome is not None,
        "chances": done.chances,
        "decisions": decisions,
        "error_rate": done.error_rate,
        "grade": done.grade,
    }
    if speed := done.speed:
        data["seconds_a_card"] = {"own": speed.own, "opponent": speed.theirs}
    if breakdown := done.breakdown:
        parts = {
            **breakdown._asdict(),
            "speed": speed.advantage if speed else 0.0,
            "rest": breakdown.rest,
        }
        data |= {"luck": breakdown.luck, "account": parts}
    return data


def _text_lines(timeline: Timeline, done: Review) -> Iterator[str]:
    """Yield the finished review as lines to print: the grade, the luck and the turning points."""
    match, seat = timeline.match, timeline.seat
    names = timeline.position(0).names
    grade = f" Grade: {done.grade}." if done.grade else ""
    yield f"{match.game.title}, seat {seat} ({shorten(match.setup.names[seat])}).{grade}"
    yield printable(story(done, names[(seat + 1) % len(names)]))
    yield play_sentence(done)
    if breakdown := done.breakdown:
        yield f"\nThe average {done.stake}" if len(done.rounds) > 1 else "\nLuck and play"
        lines = [
            f"  {label:<16}{points:>+4}" for label, points in breakdown_lines(breakdown).items()
        ]
        if adds_up(breakdown):
            lines.insert(0, f"  {'At the start':<16}{percent(breakdown.start):>5}")
            lines.append(f"  {end_label(done):<16}{percent(breakdown.end):>5}")
        yield from lines
    elif match.outcome is None:
        yield "Luck is told once the game is over."
    if done.turning_points:
        yield "\nTurning points"
    for point in done.turning_points:
        change, swing = heading_of(point, done.chances)
        heading = (
            f"{point.position + 1:>5}. {LABELS[point.kind]}, {change}{swing and f' ({swing})'}:"
        )
        if (verdict := point.verdict) is None:
            yield f"{heading} {printable(swing_words(point))}"
        elif point.kind == GOOD:
            yield f"{heading} {_sentences(f'{verdict.played}.', verdict.pro, verdict.con)}"
        else:
            con = _sentences(verdict.con, repeats_sentence(point))
            yield f"{heading} {_sentences(f'{verdict.played}.', con)}"
            yield f"       Better: {_sentences(f'{verdict.best}.', verdict.pro)}"


def _sentences(*sentences: str) -> str:
    return printable(" ".join(filter(None, sentences)))
