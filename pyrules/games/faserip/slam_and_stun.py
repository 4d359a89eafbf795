"""The target's Endurance FEAT against a Slam or a Stun."""

from pyrules.engine.dice import D10
from pyrules.engine.questions import Roll
from pyrules.engine.wording import counted
from pyrules.games.faserip.effects import GRAND_SLAM_AREAS, SLAM_CHECK, STUN_CHECK
from pyrules.games.faserip.feats import Feat, roll_feat
from pyrules.games.faserip.ranks import GREEN, SHIFT_Z, WHITE, rank_of
from pyrules.games.faserip.sheet import Play, Sheet, update


def stun_feat(sheet: Sheet) -> Feat:
    return Feat("stun", "Stun roll", "stun", sheet.present_endurance)


def roll_stun(play: Play, sheet: Sheet) -> None:
    colour = roll_feat(play, sheet, stun_feat(sheet), STUN_CHECK)
    if colour > GREEN:
        play.result(sheet.key, "stun", f"{sheet.name} shakes off the Stun.")
        return
    until = play.now + 1
    if colour == WHITE:
        until = play.duration(Roll("stun_rounds", sheet.key, "Turns stunned", D10, "stun"))
    if sheet.stunned_until is not None:
        until = max(until, sheet.stunned_until)
    update(play, sheet, stunned_until=until)
    lost = ", and loses this Recovery" if sheet.recovery_at is not None else ""
    play.result(sheet.key, "stun", f"{sheet.name} is stunned{lost}.")


def end_stun(play: Play, sheet: Sheet) -> None:
    if update(play, sheet, stunned_until=None).awake:
        play.result(sheet.key, "stun", f"{sheet.name} is no longer stunned.")


def slam_feat(sheet: Sheet) -> Feat:
    return Feat("slam", "Slam roll", "slam", sheet.present_endurance)


def roll_slam(play: Play, sheet: Sheet, strength: int) -> None:
    areas = GRAND_SLAM_AREAS[min(rank_of(strength).place, SHIFT_Z.place)]
    outcomes = (
        f"takes a Grand Slam, and flies {counted(areas, 'area')}",
        "is slammed back 1 area",
        "staggers back a step",
        "is not moved by the Slam",
    )
    outcome = outcomes[roll_feat(play, sheet, slam_feat(sheet), SLAM_CHECK)]
    play.result(sheet.key, "slam", f"{sheet.name} {outcome}.")
