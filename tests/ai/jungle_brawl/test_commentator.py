from ai.coach.analysis import Position, judge
from tests.engine.jungle_brawl.table import Table, charm

NAMES = ("Ape", "Player", "Cat")


def verdict(table, played):
    return judge(Position("jungle-brawl", table.view(), NAMES), (table.move(played),))


def test_taking_a_deadly_pile_is_a_certain_loss_and_the_better_move_names_who_is_knocked_out():
    table = Table("electrify", "imitate reflect", life=(3, 3)).play("electrify")
    fatal = verdict(table, "resolve")
    assert fatal.loss == fatal.chance > 0.9
    assert fatal.con == "That knocks you out, as you have only 3 life."
    assert fatal.pro.startswith("Ape is knocked out by this pile (in nearly all futures,")


def test_life_that_a_move_loses_by_itself_is_lost_for_certain():
    table = Table("electrify", "reflect", life=(10, 4)).play("electrify")
    assert verdict(table, "resolve").con == "You fall to 1 life, when you could pass the pile on."


def remarks_on(table, *moves):
    """Return the second seat's remarks on these moves."""
    views, events = [table.view(1)], []
    for move in moves:
        table.log.clear()
        views.append(table.play(move).view(1))
        events.append(list(table.log))
    return list(Position("jungle-brawl", views[0], NAMES).commentator().remarks(views, events))


def test_a_pile_that_already_had_to_be_taken_is_no_cause_of_what_follows():
    remarks = remarks_on(Table("drain", "electrify").play("drain"), "resolve")
    assert not any("took" in each.words for each in remarks)


def test_a_remark_says_whether_the_player_could_have_answered():
    def remark(hand):
        return remarks_on(Table("drain", hand), "drain", "resolve")[0]

    unanswered, chosen = remark("electrify"), remark("steal")
    assert (
        unanswered.words == "Ape opened with Drain; you had no answer, took 2 and fell to 8 life."
    )
    assert (unanswered.is_luck, chosen.is_luck) == (True, False)


def test_opening_with_the_only_special_is_called_a_waste_of_it():
    con = verdict(Table("reflect drain electrify", "steal"), "reflect").con
    assert con == "You spend your only special to open, for no damage."


def test_a_special_is_wasted_if_a_matching_card_would_do():
    table = Table("electrify", "electrify imitate").play("electrify")
    con = verdict(table, "imitate").con
    assert con == "You spend your only special, when Electrify would pass the pile on too."


def test_a_pile_that_feeds_an_opponents_revenge_is_remarked_on_as_a_setback():
    table = Table("electrify", "drain", charms=((), (charm("revenge", 2),))).play("electrify")
    before, damage = table.view(0), table.state.pile[-1].effect.damage
    table.log.clear()
    views = [before, table.play("resolve").view(0)]
    _, revenge = Position("jungle-brawl", before, NAMES).commentator().remarks(views, [table.log])
    assert revenge.words.startswith(f"Taking {damage} gave Player {damage} damage to add")
    assert revenge.worth < 0
