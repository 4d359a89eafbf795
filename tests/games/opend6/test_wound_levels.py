import pytest

from tests.games.opend6.fights import dying, levels

GENTLE = {"killing_blow": False}
UP = {"stay_up": 15}


@pytest.mark.parametrize(
    ("margin", "wound", "penalty"),
    [
        (-1, "unhurt", 0),
        (0, "unhurt", 0),
        (1, "stunned", 1),
        (3, "stunned", 1),
        (4, "wounded", 1),
        (8, "wounded", 1),
        (9, "incapacitated", 3),
        (12, "incapacitated", 3),
        (13, "mortally-wounded", 0),
        (15, "mortally-wounded", 0),
        (16, "dead", 0),
    ],
)
def test_each_margin_has_its_level(margin, wound, penalty):
    fight = levels(GENTLE).hit(margin, rolls=UP if wound == "incapacitated" else {})
    assert fight.ada("wound", "penalty") == (wound, penalty)


@pytest.mark.parametrize(
    ("start", "margin", "wound"),
    [
        ("stunned", 1, "wounded"),
        ("stunned", 4, "wounded"),
        ("wounded", 1, "severely-wounded"),
        ("wounded", 8, "severely-wounded"),
        ("wounded", 0, "wounded"),
        ("wounded", 9, "incapacitated"),
        ("severely-wounded", 4, "incapacitated"),
        ("incapacitated", 9, "mortally-wounded"),
        ("mortally-wounded", 1, "dead"),
    ],
)
def test_a_blow_leaves_its_own_level_or_the_next_whichever_is_worse(start, margin, wound):
    assert levels(wound=start).hit(margin).ada("wound") == wound


def test_by_option_stunned_hits_never_escalate():
    fight = levels({"stunned_escalates": False})
    assert fight.hit(3).hit(3).ada("wound") == "stunned"
    assert fight.hit(4).hit(3).ada("wound") == "wounded"
    assert fight.hit(4).ada("wound") == "severely-wounded"


def test_a_margin_of_13_is_a_killing_blow_and_the_log_names_the_option():
    assert levels().hit(12).ada("wound") == "incapacitated"
    fight = levels().hit(13)
    assert fight.ada("state", "wound") == ("dead", "dead")
    assert "Killing blows option" in fight.said


def test_the_gm_can_switch_off_one_killing_blow():
    assert levels().hit(13, off=["killing_blow"]).ada("state") == "dying"


def test_reaching_dead_by_escalation_within_a_round_kills():
    fight = levels().hit(9).hit(1)
    assert fight.ada("state") == "dying"
    assert fight.hit(1).ada("state") == "dead"


def test_the_dead_take_no_more_damage_and_make_no_roll():
    fight = levels().hit(16)
    before = fight["Ada"]
    assert fight.lose("9D")["Ada"] == before
    assert [line.kind for line in fight.lines] == ["result"]


def test_the_stunned_penalty_lasts_two_rounds_and_the_level_a_minute():
    fight = levels().hit(1)
    assert fight.wait(1).ada("wound", "penalty") == ("stunned", 1)
    assert fight.wait(1).ada("wound", "penalty") == ("stunned", 0)
    assert fight.wait(9).ada("wound") == "stunned"
    assert fight.wait(1).ada("wound") == "unhurt"


def test_only_harm_restarts_the_stunned_minute():
    fight = levels({"stunned_escalates": False}).hit(1).wait(6).hit(1).wait(6).hit(0)
    assert fight.wait(5).ada("wound") == "stunned"
    assert fight.wait(1).ada("wound") == "unhurt"


def test_by_option_the_stunned_only_defend_next_round_and_lose_no_dice():
    fight = levels({"stunned": "defend"}).hit(1)
    seen = [fight.ada("penalty", "only_defends")]
    seen += [fight.wait(1).ada("penalty", "only_defends") for _ in range(2)]
    assert seen == [(0, False), (0, True), (0, False)]


def test_by_option_the_player_picks_how_to_be_stunned():
    assert levels({"stunned": "choice"}).hit(1).ada("penalty") == 1
    fight = levels({"stunned": "choice"}).hit(1, choose={"defend_instead": True})
    assert fight.wait(1).ada("penalty", "only_defends") == (0, True)


def test_staying_up_rolls_the_better_skill_with_no_penalty():
    fight = levels(wound="severely-wounded", skills={"stamina": "4D", "willpower": "5D+1"})
    assert fight.hit(1, rolls=UP).ada("state") == "conscious"
    assert fight.dice("stay_up") == "5D+1"


def test_failing_to_stay_up_is_10d_minutes_out():
    fight = levels().hit(9, rolls={"stay_up": 14, "knockout_minutes": 31})
    assert fight.dice("knockout_minutes") == "10D"
    assert fight.wait(31 * 12 - 1).ada("state") == "unconscious"
    assert fight.wait(1).ada("state", "wound", "penalty") == ("conscious", "incapacitated", 3)


def test_someone_already_out_makes_no_roll_to_stay_up():
    fight = levels().hit(2, stun=True).hit(9, rolls={"knockout_minutes": 20})
    assert "stay_up" not in fight.as_scenario()
    assert fight.wait(minutes=19).ada("state") == "unconscious"


@pytest.mark.parametrize(
    ("margin", "wound"),
    [
        (1, "stunned"),
        (8, "stunned"),
        (9, "wounded"),
        (12, "wounded"),
        (13, "severely-wounded"),
        (15, "severely-wounded"),
        (16, "incapacitated"),
        (60, "incapacitated"),
    ],
)
def test_stun_damage_is_two_levels_lighter_and_knocks_out_for_the_margin(margin, wound):
    fight = levels().hit(margin, stun=True)
    assert fight.ada("wound", "state") == (wound, "unconscious")
    assert fight.wait(margin * 12 - 1).ada("state") == "unconscious"
    assert fight.wait(1).ada("state") == "conscious"


def test_stun_damage_that_is_resisted_does_nothing():
    assert levels().hit(0, stun=True).ada("wound", "state") == ("unhurt", "conscious")


def test_stun_damage_escalates_but_never_past_incapacitated():
    fight = levels(wound="wounded")
    seen = [fight.hit(1, stun=True).ada("wound") for _ in range(3)]
    assert seen == ["severely-wounded", "incapacitated", "incapacitated"]
    assert dying().hit(30, stun=True).ada("state") == "dying"


def test_a_short_knockout_does_not_end_a_longer_one():
    fight = levels().hit(10, stun=True).hit(1, stun=True)
    assert fight.wait(minutes=9).ada("state") == "unconscious"


@pytest.mark.parametrize(
    ("kept", "margins", "wound"),
    [
        (3, [8], "wounded"),
        (3, [9], "dead"),
        (3, [4, 4], "severely-wounded"),
        (3, [4, 4, 1], "dead"),
        (2, [4, 1], "dead"),
        (1, [3], "stunned"),
        (1, [4], "dead"),
        (4, [12], "incapacitated"),
        (4, [13], "dead"),
        (9, [13], "mortally-wounded"),
    ],
)
def test_anything_past_a_short_tracks_last_level_is_dead(kept, margins, wound):
    fight = levels(GENTLE, wound_levels=kept)
    for margin in margins:
        fight.hit(margin)
    assert fight.ada("wound") == wound


def test_stun_damage_never_kills_on_a_short_track():
    assert levels(wound_levels=2).hit(20, stun=True).ada("wound") == "wounded"


@pytest.mark.parametrize("method", ["wound-levels", "body-points", "body-points-only"])
def test_cannon_fodder_drops_to_any_damage_above_its_physique_roll(method):
    fight = levels({"method": method}, kind="fodder")
    assert fight.hit(0).ada("state") == "conscious"
    assert fight.hit(1, stun=True).ada("state") == "unconscious"
    assert fight.hit(1).ada("state") == "dead"


@pytest.mark.parametrize("method", ["wound-levels", "body-points"])
def test_armor_is_no_help_to_cannon_fodder(method):
    fight = levels({"method": method}, kind="fodder", physique="2D", armor="3D")
    assert fight.summary("Ada").stats[0][:2] == ("Resistance", "2D")
    fight.do("damage", target="Ada", amount=8, rolls={"resistance": "3 4"})
    assert ("Armor 3D", 0) in fight.rows
    assert fight.ada("state") == "dead"


def test_an_object_is_damaged_and_destroyed_but_never_faints_or_heals():
    fight = levels(kind="object").hit(9)
    assert fight.wait(weeks=52).ada("state", "level") == ("conscious", "Barely working")
    assert fight.hit(1).wait(hours=1).ada("state", "level") == ("conscious", "Wrecked")
    assert fight.hit(1).ada("state") == "destroyed"


def test_stun_damage_does_nothing_to_an_object_and_disrupts_a_device():
    assert levels(kind="object").lose(99, stun=True).ada("level") == "Intact"
    fight = levels(kind="device").hit(20, stun=True)
    assert fight.wait(minutes=19).ada("state", "wound") == ("unconscious", "unhurt")
    assert fight.wait(minutes=1).ada("state") == "conscious"


def test_each_level_suggests_an_injury_that_the_gm_can_rewrite():
    fight = levels().hit(4, harm="edged")
    assert fight["Ada"].injuries == ("A gash that needs stitches",)
    fight.do("injury", target="Ada", text="Lost an ear").hit(1, kind="energy")
    assert fight["Ada"].injuries == ("Lost an ear", "A limb burned deep")
    assert fight.do("restore", target="Ada", amount=9)["Ada"].injuries == ()
    assert levels({"describe_injuries": False}).hit(4)["Ada"].injuries == ()
