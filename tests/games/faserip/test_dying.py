import pytest

from pyrules.engine.errors import InputError
from tests.games.faserip.fights import fight

SOUND = {"disability": [100] * 4}


def at_shift_0(options=None, **sheet):
    bout = fight(options, **sheet).fell()
    while bout.ada("endurance"):
        bout.wait(1)
    return bout


@pytest.mark.parametrize(
    ("kind", "last_deadly"),
    [("blunt", 40), ("energy", 40), ("thrown_blunt", 40), ("edged", 70), ("thrown_edged", 70),
     ("shooting", 70)],
)  # fmt: skip
def test_the_kill_column_is_deadly_on_white_and_on_green_after_blades_and_bullets(
    kind, last_deadly
):
    assert fight().hit(80, kind, rolls={"kill": last_deadly}).ada("state") == "dying"
    assert fight().hit(80, kind, rolls={"kill": last_deadly + 1}).ada("state") == "unconscious"


def test_a_yellow_kill_roll_is_shown_as_reeling():
    bout = fight().hit(80, rolls={"kill": 71})
    assert [condition.name for condition in bout["Ada"].conditions] == ["reeling"]


def test_the_knocked_out_wake_on_a_feat_with_their_endurance_in_health():
    bout = fight().hit(80, rolls={"kill": 95, "knockout_rounds": 2}).wait(1)
    bout.wait(4, rolls={"wake": [40, 41], "knockout_rounds": 3})
    assert bout.ada("state", "health") == ("conscious", 20)
    assert [bout.wait(594).health, bout.wait(1).health] == [20, 40]


def test_a_damaging_hit_at_0_health_forces_a_new_kill_roll():
    bout = fight(body_armor=5).hit(85, rolls={"kill": 95, "knockout_rounds": 2})
    assert "Kill" not in bout.hit(5).said
    assert "Turns unconscious" not in bout.hit(6, rolls={"kill": 95}).said
    assert bout.hit(6, rolls={"kill": 40}).wait(2).ada("state", "endurance") == ("dying", 4)


def test_hitting_the_dying_may_cost_a_rank_and_never_helps():
    bout = fight().fell()  # Good at −2CS is Poor, green from 56
    assert bout.hit(1, rolls={"kill": 56}).ada("state", "endurance") == ("dying", 15)
    assert bout.hit(1, rolls={"kill": 55}).ada("endurance") == 7
    assert bout.wait(1).ada("endurance") == 4


def test_an_option_spares_the_rolls_to_survive_from_the_shift():
    bout = fight({"spare_survival_rolls": True}).fell()
    assert bout.hit(1, rolls={"kill": 46}).ada("endurance") == 15


def test_a_rank_goes_each_turn_and_the_loss_after_shift_0_is_death():
    bout = fight().fell()
    assert bout.summary("Ada").countdowns[0] == ("Dies", 5, True)
    assert [bout.wait(1).ada("endurance") for _ in range(4)] == [7, 4, 2, 0]
    assert (bout.ada("state"), bout["Ada"].max_health) == ("dying", 80)
    assert bout.wait(1).ada("state") == "dead"
    assert bout.hit(9).wait(days=9).ada("state", "health") == ("dead", 0)


def test_nothing_heals_while_dying():
    bout = fight(regeneration="constant", regeneration_rank=50)
    assert bout.hit(30, result="kill", rolls={"kill": 1}).wait(3).health == 50


def test_50_karma_skips_one_loss_even_the_last():
    bout = at_shift_0(karma=100).wait(2, choose={"stabilise": [True, True]})
    assert bout.ada("state", "karma") == ("dying", 0)
    assert bout.wait(1).ada("state") == "dead"


@pytest.mark.parametrize(("roll", "after"), [(56, ("unconscious", 15)), (55, ("dying", 7))])
def test_200_karma_buys_a_feat_that_stops_the_loss(roll, after):
    bout = fight(karma=200).fell().wait(1, choose={"retry": True}, rolls={"retry": roll})
    assert bout.ada("state", "endurance", "karma") == (*after, 0)


@pytest.mark.parametrize(("hours", "health"), [(1, 15), (3, 45), (10, 80)])
def test_aid_stops_the_loss_and_healing_runs_until_the_waking(hours, health):
    bout = fight().fell().aid(hours)
    assert bout.wait(600 * hours - 1).ada("state") == "unconscious"
    assert bout.wait(1).ada("state", "health") == ("conscious", health)


def test_a_blow_does_not_cut_short_the_hours_after_aid():
    bout = fight().fell().aid(3).wait(hours=1).hit(15, rolls={"kill": 99, "knockout_rounds": 1})
    assert bout.wait(1199).ada("state") == "unconscious"
    assert bout.wait(1).ada("state", "health") == ("conscious", 30)


@pytest.mark.parametrize(
    ("talent", "turns", "after"),
    [
        ("none", 0, ("dying", 0)),
        ("first_aid", 5, ("unconscious", 2)),
        ("first_aid", 6, ("dead", 0)),
        ("medicine", 20, ("unconscious", 0)),
        ("medicine", 21, ("dead", 0)),
    ],
)
def test_aid_at_shift_0_needs_a_talent_in_time(talent, turns, after):
    assert at_shift_0().wait(turns).on("aid", talent=talent).ada("state", "endurance") == after


@pytest.mark.parametrize(("turns", "endurance"), [(1, 7), (3, 2), (4, 2)])
def test_a_helper_with_first_aid_returns_a_rank_only_at_shift_0(turns, endurance):
    # Excellent falls to Good at once, then to Typical, Poor, Feeble and Shift 0.
    bout = fight(bo={"talents": ["first-aid"]}).fell().wait(turns)
    bout.aid(helper="Bo", rolls=SOUND if turns == 4 else None)
    assert bout.ada("state", "endurance") == ("unconscious", endurance)


def test_someone_saved_at_shift_0_wakes_with_1_health():
    bout = at_shift_0().aid(2, SOUND, talent="medicine").wait(hours=2)
    assert bout.ada("state", "health", "endurance") == ("conscious", 1, 0)
    assert bout.wait(hours=7 * 24 - 1).ada("health", "endurance") == (3, 2)


def test_surviving_shift_0_risks_each_physical_ability_above_good():
    bout = at_shift_0(fighting=61, agility=15, strength=50, endurance=20)
    # At −2CS, Amazing is green from 36 and Excellent from 51.
    bout.aid(rolls={"disability": [35, 36, 50]}, talent="medicine")
    ada = bout["Ada"]
    assert (ada.fighting, ada.agility, ada.strength, ada.endurance) == (50, 15, 50, 10)
    assert (ada.max_health, ada.present_health, ada.present_endurance) == (125, 0, 0)
    assert bout.wait(days=28).ada("endurance", "health") == (10, 125)


def test_a_disability_lowers_a_stated_maximum_too():
    bout = at_shift_0(strength=50, health=200)
    assert (
        bout.aid(rolls={"disability": [99, 99, 1, 99]}, talent="medicine")["Ada"].max_health == 190
    )


def test_an_immortal_lies_helpless_at_shift_0_until_feeble():
    bout = fight(immortal=True).fell().wait(4, rolls=SOUND)
    assert bout.ada("state", "endurance", "karma") == ("unconscious", 0, 0)
    assert "Disability" not in bout.hit(9, rolls={"kill": 1}).said
    assert bout.wait(7 * 14_400 - 1).ada("state") == "unconscious"
    assert bout.wait(1).ada("state", "endurance", "health") == ("conscious", 2, 2)


def test_the_judge_may_take_a_killers_karma():
    bout = fight(health=5).attack(41, {"kill": 1}).wait(5, choose={"killer_karma": True})
    assert bout.status("Bo")["karma"] == 0


def test_a_robot_is_repaired_against_its_highest_rank_and_returns_after_days():
    bout = at_shift_0(robot=True, powers={"Phasing": "Un"}, bo={"reason": "Un"}).wait(1)
    assert bout.on("repair", repairer="Bo", rolls={"repair": 45}).ada("state") == "deactivated"
    with pytest.raises(InputError, match="one repair FEAT a day"):
        bout.wait(hours=23).on("repair", repairer="Bo")
    bout.wait(hours=1).on("repair", repairer="Bo", rolls={"repair": 46})
    assert bout.wait(100 * 14_400 - 1).ada("state") == "deactivated"
    bout.wait(1, rolls={"disability": [40, 41, 41, 41]})
    assert bout.status("Ada") == {"state": "conscious", "health": 70, "karma": 0, "endurance": 20}


def test_a_robot_without_powers_takes_its_highest_ability_in_days():
    bout = at_shift_0(robot=True, bo={"reason": "Am"}).wait(1).on("repair", repairer="Bo")
    assert [bout.wait(days=days).ada("state") for days in (19, 1)] == ["deactivated", "conscious"]


def test_an_override_sets_the_state_and_the_timers_follow():
    bout = at_shift_0().wait(1).on("override", state="conscious", endurance="Gd", health=5)
    assert bout.wait(hours=1).ada("state", "health", "endurance") == ("conscious", 20, 15)
    assert bout.on("override", state="dying").wait(1).ada("endurance") == 7
    assert fight().on("override", health=0).ada("state") == "unconscious"
    with pytest.raises(InputError, match="maximum is 80"):
        fight().on("override", health=81)


def test_an_edit_keeps_the_damage_but_neither_fells_nor_wakes():
    assert fight().hit(30).on("edit", set={"strength": 30}).health == 60
    assert fight().hit(70).on("edit", set={"health": 40}).ada("state", "health") == ("conscious", 1)
    assert fight().fell().on("edit", set={"strength": 90}).health == 0


def test_karma_is_awarded_and_spent_but_never_overspent():
    bout = fight().on("karma", amount=20).on("karma", amount=45, change="spend")
    assert bout.ada("karma") == 5
    with pytest.raises(InputError, match="only 5 Karma"):
        bout.on("karma", amount=6, change="spend")


@pytest.mark.parametrize("sheet", [{}, {"endurance": 0}, {"endurance": 2, "immortal": True}])
def test_the_turns_unconscious_may_be_listed_even_when_the_kill_roll_makes_them_moot(sheet):
    rolls = {"kill": 1, "knockout_rounds": 3}
    bout = fight(**sheet)
    assert not bout.odds("damage", target="Ada", amount=80, rolls=rolls).warnings
    assert bout.hit(80, rolls=rolls)["Ada"].wake_roll_at is None
    with pytest.raises(InputError, match="knockout_rounds: needs a whole number from 1 to 10"):
        fight(**sheet).hit(80, rolls=rolls | {"knockout_rounds": 11})


def test_a_list_of_turns_unconscious_holds_one_for_each_failure_to_wake():
    bout = fight().hit(80, rolls={"kill": 99, "knockout_rounds": [2]})
    bout.wait(2 + 3 + 4 - 1, rolls={"wake": [40, 40], "knockout_rounds": [3, 4]})
    assert bout.ada("state") == "unconscious"
    assert bout.wait(1, rolls={"wake": 41}).ada("state") == "conscious"
