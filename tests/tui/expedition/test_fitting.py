"""Every trail, stop and offer fits whole on the smallest screen, whatever the campaign says."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.chance import SeededChance
from engine.modes.expedition import runs
from engine.modes.expedition.campaign import DeckChange, Offer
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.offers import _drawn, rewards_at, visit_to
from engine.modes.expedition.state import Visit
from engine.modes.expedition.stop_tables import charms_at
from engine.modes.expedition.text import describe_offer
from saves.expeditions import logbook_file
from saves.game_data import campaign_for
from saves.store import Store
from tests.tui.brawl.helpers import lines_of
from tests.tui.expedition.helpers import match_at, run_after, run_at
from tests.tui.test_sizes import Auditor
from tui.expedition.choice_board import ChoiceBoard, ChoiceModel, cards_for
from tui.expedition.hero_cards import draw_heroes
from tui.expedition.run_charms import charms_named, opponents_charms
from tui.expedition.stop_panel import StopModel, StopPanel, boss_lines
from tui.expedition.stop_signs import SIGNS
from tui.expedition.stop_text import stop_blocks, totals_block
from tui.expedition.trail_layout import TrailLayout
from tui.expedition.trail_map import TrailMap, TrailModel

every_game = pytest.mark.parametrize("game", GAMES)
_OLD_RUNS = Path(__file__).parents[2] / "fixtures" / "expeditions-1"


def audited(zone, model, size, pictures):
    canvas = Auditor(*size, "background", pictures)
    zone.draw(canvas, model)
    assert canvas.cut + canvas.lost + canvas.covered() == []
    return canvas


def old_run(game):
    file = logbook_file(Store(), game)
    file.path.parent.mkdir(parents=True, exist_ok=True)
    file.path.write_bytes((_OLD_RUNS / f"{game}.msgpack").read_bytes())
    return file.read().run


@every_game
def test_the_whole_trail_shows_without_colour_and_every_stop_can_be_clicked(game):
    for run in (run_after(game=game, depth=5), old_run(game)):
        for size, pictures in (((80, 8), False), ((120, 19), True)):
            canvas = audited(TrailMap(), TrailModel(run), size, pictures)
            clicked = {canvas.target_at(x, y) for x in range(size[0]) for y in range(size[1])}
            assert clicked == {None, *range(len(run.trail))}
            text = "".join(lines_of(canvas)[:-1])
            for kind, sign in SIGNS.items():
                ahead = sum(run.trail[stop].kind == kind for stop in runs.reachable(run))
                assert text.count(sign.glyph) >= ahead
            assert text.count("[") == len(runs.next_stops(run))


@every_game
def test_every_word_of_every_offer_shows_at_80_by_24(game):
    at_stops = [runs.with_stop_chosen(*run_at(kind, game)) for kind in ("camp", "trader", "event")]
    run = at_stops.pop()
    for number, event in enumerate(run.campaign.events):
        offers = tuple(_drawn(run, each, SeededChance(number), "") for each in event.choices)
        visit = Visit(run.path[-1], offers, is_open=True, event=number)
        at_stops.append(replace(run, visits=(*run.visits[:-1], visit)))
    for run in at_stops:
        cards = cards_for(run, run.open_visit)
        for place, card in enumerate(cards):
            canvas = audited(
                ChoiceBoard(), ChoiceModel(run, run.open_visit, cards, place), (80, 21), False
            )
            frame = next(area for area, target in canvas._targets if target == place)
            inside = [line[frame.x + 1 : frame.right - 1] for line in lines_of(canvas)]
            words = " ".join(" ".join(inside[frame.y + 1 : frame.bottom - 1]).split())
            assert " ".join(f"{card.text.title} {card.text.effect}".split()) in words
            assert card.refusal in words + inside[frame.bottom - 1]


@pytest.mark.parametrize("pictures", [False, True])
def test_a_reward_gives_its_cards_rule_once(pictures):
    run = run_after(game="brawl")
    visit = Visit(0, (Offer(changes=(DeckChange("add", {"type": "clear"}),)),), is_open=True)
    model = ChoiceModel(run, visit, cards_for(run, visit), 0)
    text = "".join(lines_of(audited(ChoiceBoard(), model, (120, 37), pictures)))
    assert (text.count("Wipes"), text.count("You will have 4.")) == (1, 1)


@every_game
def test_an_opponents_name_totals_charms_and_prize_show_at_80_by_24(game):
    run = run_after(game=game, depth=5)
    for stop in (number for number, each in enumerate(run.trail) if each.kind == "hard"):
        canvas = audited(StopPanel(), StopModel(run, stop, None), (80, 9), False)
        text = " ".join(" ".join(lines_of(canvas)).split())
        totals = [words for words, _ in totals_block(run, stop).spans]
        names = [charm.name for charm in charms_at(run, stop)]
        for words in (runs.character_at(run, stop).name, *totals, *names, "On offer"):
            assert words in text


def panel_text(run, stop=None):
    """Return the words of the trail's panel, at its width beside a picture at 80 by 24."""
    canvas = audited(StopPanel(), StopModel(run, stop, None), (62, 9), False)
    return " ".join(" ".join(lines_of(canvas)).split())


@every_game
def test_each_way_names_the_reward_that_is_known_beforehand(game):
    run = run_after(game=game)
    for stop in runs.next_stops(run):
        assert f"On offer: {describe_offer(run, rewards_at(run, stop)[0]).title}." in panel_text(
            run
        )


def test_a_hard_fights_winnings_stand_beside_an_ordinary_ones():
    run, hard = run_at("hard")
    winnings = f"Win {runs.coins_at(run, hard)} coins and 2 of 3 charms, which may be rare."
    usual = "An ordinary fight pays 12-22 coins and 1 common charm."
    assert f"{winnings} {usual}" in panel_text(run, hard)
    assert winnings in panel_text(run)
    assert "coins and 1 of 3 charms." in panel_text(run)


@every_game
def test_the_ways_say_where_no_trader_is_left_and_that_coins_score(game):
    run = run_after(game=game)
    assert "No trader" not in panel_text(run)
    kept = "over 15" if game == "manifest-jungle" else "that you keep"
    assert f"Every 5 coins {kept} score a point." in panel_text(run)
    kinds = ("trader" if number == 0 else "event" for number in range(len(run.trail) - 1))
    trail = [replace(stop, kind=kind) for stop, kind in zip(run.trail, kinds, strict=False)]
    run = replace(run, trail=(*trail, run.trail[-1]))
    assert panel_text(run).count("No trader that way") == 2
    run = runs.with_stop_left(runs.with_stop_chosen(run, 0))
    assert "No trader lies ahead on any way. Every 5 coins" in panel_text(run)
    assert "coin" not in panel_text(old_run(game))


@every_game
def test_every_heros_lives_and_rules_show_at_80_by_24(game):
    campaign = campaign_for(game)
    logbook = Logbook(earned={hero.name: "" for hero in campaign.heroes})
    canvas = Auditor(78, 14, "background", True)
    draw_heroes(canvas, campaign, logbook, campaign.heroes[0])
    for place, hero in enumerate(campaign.heroes):
        card = [line[26 * place + 1 : 26 * place + 25] for line in lines_of(canvas)]
        assert "♥" * hero.lives in card[-1]
        for charm in charms_named(campaign, hero.charms):
            assert charm.text in " ".join(" ".join(card).split())


@pytest.mark.parametrize("depth", [1, 5])
def test_a_maps_problem_shows_at_80_by_24(depth):
    for seed in range(4):
        run = run_after(game="manifest-jungle", depth=depth, seed=seed)
        for stop in (number for number, each in enumerate(run.trail) if each.is_fight):
            size = (52, 12 if run.trail[stop].kind == "boss" else 9)  # The map is drawn beside it.
            canvas = audited(StopPanel(), StopModel(run, stop, None), size, False)
            text = " ".join(" ".join(lines_of(canvas)).split())
            assert runs.problem_at(run, stop).about in text


def test_a_choice_quotes_only_the_rule_that_changes_and_gives_its_price_a_line():
    run = run_after(game="manifest-jungle")
    school = next(each for each in run.campaign.events if each.name == "The sloth's school")
    gain, price = describe_offer(run, school.choices[0]).effect.splitlines()
    assert gain.endswith('Porter, for example, gains "+1 when attacked".')
    assert price.startswith("Your next opponent holds")


@every_game
def test_every_way_shows_between_the_pictures_at_120_by_40(game):
    run = run_after(game=game)
    lines = lines_of(audited(TrailMap(), TrailModel(run), (120, 19), True))
    layout = TrailLayout(run, 120, 18, True)
    assert layout.picture_size
    for start, end, _ in layout.ways:
        (left, top), (right, bottom) = layout.middle(start), layout.middle(end)
        between = "".join(
            line[left:right] for line in lines[min(top, bottom) : max(top, bottom) + 1]
        )
        glyphs = "─━" if top == bottom else "╲╳" if top < bottom else "╱╳"
        assert sum(map(between.count, glyphs)) >= 2


@every_game
def test_every_stop_is_named_at_200_by_50(game):
    run = run_after(game=game, seed=970455306)
    lines = lines_of(audited(TrailMap(), TrailModel(run), (200, 28), True))
    labels = TrailLayout(run, 200, 27, True).labels
    for stop in (number for number, each in enumerate(run.trail) if each.is_fight):
        x, y = labels[stop]
        assert runs.character_at(run, stop).name[:7] in lines[y][x - 9 : x + 9]


@every_game
def test_the_bosss_strip_gives_its_rule_and_leaves_the_rest_to_its_page(game):
    for seed in range(4):
        run = run_after(game=game, depth=5, seed=seed)
        boss, stop = runs.boss_of(run), len(run.trail) - 1
        strip = " ".join("".join(words for words, _ in line) for line in boss_lines(run, 80))
        page = "".join(words for each in stop_blocks(run, stop) for words, _ in each.spans)
        rule, *others = opponents_charms(run, stop)
        assert " ".join(strip.split()).startswith(f"★ {boss.name}. ◆{rule.name}: {rule.text}")
        assert "totals" not in strip + page[: page.index(rule.text)]
        assert ("second life" in page) == (boss.name == "The Gatekeeper")
        for charm in others:
            assert (charm.name in strip) == (charm.name in boss.charms)
            assert charm.text in page


def test_the_way_to_a_trader_gives_the_price_of_the_cheapest_ware_that_is_of_use():
    run, trader = run_at("trader")
    coins = replace(run.campaign.coins, life=1)
    run = replace(run, coins=44, lives=run.hero.lives, campaign=replace(run.campaign, coins=coins))
    least = min(-each.coins for each in visit_to(run, trader).offers if not each.lives)
    for stop in (None, trader):
        assert f"would now cost {least} coins. You have 44." in panel_text(run, stop)
        assert "would now cost 1 coin." in panel_text(replace(run, lives=1), stop)


def test_a_stop_names_the_charms_whose_card_its_deck_lacks():
    run = replace(run_after(), charms=("Quick Quiver",))
    monkey = next(n for n, each in enumerate(run.campaign.cast) if each.name == "Monkey")
    assert "Quick Quiver" not in panel_text(run, 0)
    run = replace(run, trail=(replace(run.trail[0], character=monkey), *run.trail[1:]))
    assert "The deck here has no Arrow for your Quick Quiver." in panel_text(run, 0)


def test_the_ways_give_an_opponents_life_and_at_the_boss_say_nothing_of_coins():
    for run, stop in (run_at("hard"), run_at("boss")):
        assert f" {match_at(run, stop).view(0).life[1]} life" in panel_text(run)
    assert "trader" not in panel_text(run)
    assert "coin" not in panel_text(run)


@pytest.mark.parametrize(
    ("size", "place", "words"),
    [((80, 21), 0, "Eagle Claw."), ((120, 34), 1, "Eagle Claw in the Haymaker build.")],
)
def test_a_ware_names_its_charm_even_if_it_is_too_dear(size, place, words):
    run = runs.with_stop_chosen(*run_at("trader", "brawl"))
    run = replace(run, charms=("Eagle Claw",), coins=0)
    change = next(
        each for each in run.campaign.rewards if each.goes_with == ("Heron Claw",) and each.is_rare
    )
    wares = (Offer(changes=(change,), coins=-60), Offer(charm="Jade Fang", coins=-50))
    visit = replace(run.open_visit, offers=(*wares, *run.open_visit.offers[2:]))
    model = ChoiceModel(run, visit, cards_for(run, visit), 0)
    canvas = audited(ChoiceBoard(), model, size, True)
    frame = next(area for area, target in canvas._targets if target == place)
    inside = " ".join(
        line[frame.x + 1 : frame.right - 1] for line in lines_of(canvas)[frame.y : frame.bottom]
    )
    assert f"Goes with {words}" in " ".join(re.sub("[▀▄█]", " ", inside).split())
