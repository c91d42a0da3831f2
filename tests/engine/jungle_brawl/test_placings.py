from itertools import product

import pytest

from engine.game import Outcome
from engine.games.jungle_brawl.game import GAME
from engine.match import Match
from engine.text import ordinal
from tests.conformance.kits.jungle_brawl import table
from tests.conformance.suite import finished_match
from tests.engine.jungle_brawl.table import A, B, C, D, Table


def told(match, seat):
    return GAME.tell_ending(match.view(seat), match.outcome, match.setup.names)


@pytest.mark.parametrize(("players", "seed"), list(product((2, 4, 6), (0, 77))))
def test_players_are_placed_in_the_reverse_order_of_their_knockouts(players, seed):
    match = finished_match("jungle-brawl", f"{players}-players", seed)
    fallen = [event.facts["seat"] for event in match.events(None) if event.kind == "knockout"]
    names, (winner,) = match.setup.names, match.outcome.winners
    if players == 2:
        assert told(match, winner) == f"{names[winner]} beat {names[1 - winner]}."
        assert told(match, 1 - winner) == f"{names[1 - winner]} lost to {names[winner]}."
        return
    assert (
        told(match, winner) == f"{names[winner]} came 1st of {players}, as the last one standing."
    )
    for place, seat in enumerate(reversed(fallen), 2):
        assert told(match, seat) == (
            f"{names[winner]} is the last one standing. "
            f"{names[seat]} came {ordinal(place)} of {players}."
        )


@pytest.mark.parametrize(
    ("players", "words"),
    [
        (2, "A lost to B."),
        (3, "B and C are still standing. A came 3rd of 3."),
        (5, "B, C, D and E are still standing. A came 5th of 5."),
    ],
)
def test_a_player_who_resigns_comes_behind_those_still_standing(players, words):
    match = Match(GAME, table(players), 1)
    match.resign(A)
    assert told(match, A) == f"The game was resigned. {words}"


def test_resigning_after_a_knockout_changes_no_placing():
    game = Table("electrify", "", "electrify", "", life=(10, 3, 10, 3)).play("electrify resolve")
    game.play("electrify resolve")
    outcome = Outcome((A, C), "The game was resigned.")
    endings = [GAME.tell_ending(game.view(seat), outcome, "ABCD") for seat in (B, D, A)]
    assert [ending.removeprefix("The game was resigned. ") for ending in endings] == [
        "A and C are still standing. B came 4th of 4.",
        "A and C are still standing. D came 3rd of 4.",
        "A shared 1st place with C.",
    ]
    assert GAME.progress(game.view(D)) == "knocked out, 3rd of 4"
