from dataclasses import replace

import pytest

from pyrules.engine.dice import D10, Dice, Result, Wild
from pyrules.engine.errors import InputError
from pyrules.engine.questions import Answer, Roll, Throw
from pyrules.engine.steps import read_step
from pyrules.odds import odds
from pyrules.odds.outcomes import mean_change, percent
from tests.odds.toy import ask, by, cut, table_of

D6 = Dice(1)


def swing(play, sheet, _):
    if play.roll(Roll("hit", sheet.key, "Hit", D6), lambda total: total < 3):
        play.miss(sheet.key, "cuts", "A miss.")
    else:
        cut(play, sheet.key, max(play.total(Roll("harm", sheet.key, "Harm", D6)) - 4, 0))


def test_a_miss_is_told_apart_from_a_harmless_hit_but_their_status_is_one(duel):
    found = ask(table_of(duel, swing))
    assert [(o.label, o.chance) for o in found.outcomes()] == [
        ("Miss", pytest.approx(1 / 3)),
        ("No change", pytest.approx(4 / 9)),
        ("Cut", pytest.approx(2 / 9)),
    ]
    assert found.statuses()[0] == {
        "status": {"state": "conscious", "vigour": 10},
        "p": pytest.approx(7 / 9),
    }
    assert (found.meter, mean_change(found.outcomes())) == ("Vigour", pytest.approx(-1 / 3))
    assert found.remainder == 0


def test_listed_rolls_stay_fixed_and_one_that_no_path_asks_for_is_reported(duel):
    found = ask(table_of(duel, swing), rolls={"harm": 6, "parry": 2})
    assert by("cuts", found) == pytest.approx({0: 1 / 3, 2: 2 / 3})
    assert found.unused == (("rolls", "parry"),)


def test_what_a_half_finished_action_was_given_stays_fixed(duel):
    slot = "roll/hit/Ada/Ada/1"
    given = {slot: Answer(slot, "hit", "Ada", "Hit", "1D", Result(5))}
    found = ask(table_of(duel, swing), given=given)
    assert by("cuts", found) == pytest.approx({0: 4 / 6, 1: 1 / 6, 2: 1 / 6})


def test_a_choice_is_declined_unless_it_is_listed(duel):
    table = table_of(duel, Ada={"luck": 3})
    declined = ask(table, "damage", amount=10)
    assert declined.chance_of("dying") == 1
    assert [choice.name for choice in declined.offers.values()] == ["luck"]
    assert ask(table, "damage", amount=10, choose={"luck": 1}).chance_of("dying") == 0


def test_margins_that_are_alike_and_durations_cost_one_run(duel):
    runs = []

    def rule(play, sheet, _):
        rolls = [Roll(name, sheet.key, name, Wild(30)) for name in ("blow", "guard")]
        blow, guard = play.throw(Throw((rolls[0],), (rolls[1],), alike=lambda margin: margin >= 0))
        play.duration(Roll("out", sheet.key, "Out", Dice(10)))
        runs.append(cut(play, sheet.key, blow.total >= guard.total))

    found = by("cuts", ask(table_of(duel, rule)))
    assert len(runs) == 2
    assert 0.5 < found[1] < 0.52  # a half, and half of the ties


def test_a_rule_that_sees_fumbles_meets_one_in_six(duel):
    def rule(play, sheet, _):
        roll = Roll("mend", sheet.key, "Mend", Wild(3))
        cut(play, sheet.key, play.throw(Throw((roll,), alike=bool, sees_fumble=True))[0].fumble)

    assert by("cuts", ask(table_of(duel, rule))) == pytest.approx({0: 5 / 6, 1: 1 / 6})


def test_rolling_again_without_end_is_cut_off_within_the_remainder(duel):
    def rule(play, sheet, _):
        while not (face := play.roll(Roll("tie", sheet.key, "Tie", D6), lambda total: total % 3)):
            pass
        cut(play, sheet.key, face)

    found = ask(table_of(duel, rule))
    assert by("cuts", found) == pytest.approx({1: 0.5, 2: 0.5}, abs=1e-9)
    assert 0 < found.remainder < 1e-9


def test_a_shared_roll_is_the_same_for_a_target_that_depends_on_an_earlier_one(duel):
    def rule(play, sheet, _):
        need = 3 if sheet.key == "Ada" else 5 + play.sheet("Ada").cuts - 1
        cut(play, sheet.key, play.roll(Roll("blast", "", "Blast", D6, shared=True), need.__le__))

    table = table_of(duel, rule, Ada={}, Bo={})
    # Bo needs 4 only when the same die showed less than 3, so in effect he needs 5.
    assert by("cuts", ask(table, targets=["Ada", "Bo"], who="Bo")) == pytest.approx(
        {0: 4 / 6, 1: 2 / 6}
    )


def test_targets_that_do_not_bear_on_each_other_do_not_multiply(duel):
    table = table_of(duel, swing, **{f"N{n}": {} for n in range(30)})
    found = ask(table, targets=list(table.cast), who="N29")
    assert by("cuts", found) == pytest.approx({0: 7 / 9, 1: 1 / 9, 2: 1 / 9})


def test_a_list_of_rolls_is_used_up_target_by_target(duel):
    table = table_of(duel, swing, Ada={}, Bo={})
    found = ask(table, targets=["Ada", "Bo"], who="Bo", rolls={"harm": [5, 6]})
    assert by("cuts", found) == pytest.approx({0: 1 / 3, 1: 2 / 9, 2: 4 / 9})


def test_initiative_changes_no_sheet_however_many_roll(duel):
    def initiative(play, sheets):
        return sorted((s.key for s in sheets), key=lambda k: play.total(Roll("i", k, "I", D10)))

    table = table_of(replace(duel, initiative=initiative), **{f"N{n}": {} for n in range(12)})
    work = odds(table, read_step(table, {"do": "initiative"}))
    assert len(list(work)) == 1


def test_work_reports_progress_and_can_be_dropped_halfway(duel):
    table = table_of(duel, swing)
    work = odds(table, read_step(table, {"do": "try", "target": "Ada"}))
    seen = [next(work) for _ in range(4)]
    work.close()
    assert seen == sorted(seen)
    assert 0 <= seen[0] < seen[-1] < 1


def test_someone_who_is_deleted_has_no_odds(duel):
    with pytest.raises(InputError, match="not in the cast after this step"):
        ask(table_of(duel), "remove")


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        *((0, "0%"), (1e-9, "<0.1%"), (0.0234, "2.3%"), (0.0999, "10%"), (0.5, "50%")),
        *((0.996, "99.6%"), (0.99999, ">99.9%"), (1 - 1e-13, "100%")),
    ],
)
def test_a_percentage_never_hides_a_risk(chance, text):
    assert percent(chance) == text
