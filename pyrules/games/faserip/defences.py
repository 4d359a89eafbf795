"""Dodging, blocking, evading and catching."""

from dataclasses import dataclass

from pyrules.engine.fields import field
from pyrules.engine.kinds import Maybe, Someone, Spelled
from pyrules.games.faserip.damage import Amount, Hit, foresee_checks, hit
from pyrules.games.faserip.effects import (
    CATCHING,
    DEFENCES,
    DODGE_SHIFTS,
    EVASION_SHIFTS,
    HIT_KIND,
    MELEE,
)
from pyrules.games.faserip.feats import Feat, must_be_awake, roll_feat
from pyrules.games.faserip.protection import block_armor
from pyrules.games.faserip.ranks import WHITE, YELLOW, Columns, shift_text
from pyrules.games.faserip.sheet import Play, Sheet, update

_HOW = Spelled({how: column.label for how, column in DEFENCES.items()}, {})


@dataclass(frozen=True, kw_only=True)
class Defend:
    how: str = field(_HOW, "dodging", label="Defence")
    shift: int = field(Columns(), 0, label="Column shift", rare=True)


def defend(play: Play, sheet: Sheet, form: Defend) -> None:
    column = DEFENCES[form.how]
    name = column.label.lower()
    must_be_awake(sheet, name, "target")
    shifts = [("the situation", form.shift)]
    feat = Feat(name, column.label, form.how, sheet.ability(column.ability), shifts)
    colour = roll_feat(play, sheet, feat, column.effects)
    sheet = update(play, sheet, defence=form.how, defence_colour=colour, defence_ends=play.now + 1)
    if form.how == "blocking":
        outcome = f"blocks, with {block_armor(sheet)} points of armor this turn"
    elif form.how == "dodging":
        shift = shift_text(DODGE_SHIFTS[colour])
        outcome = f"dodges: {shift} to attacks from afar this turn" if colour else "dodges in vain"
    else:
        update(play, sheet, evaded="", opening=0, opening_ends=None)
        outcome = "will evade one opponent this turn" if colour else "evades into the blow’s path"
    play.result(sheet.key, form.how, f"{sheet.name} {outcome}.")


def end_defence(play: Play, sheet: Sheet) -> None:
    evaded = sheet.evaded if sheet.opening else ""
    update(play, sheet, defence=None, defence_colour=0, defence_ends=None, evaded=evaded)


def end_opening(play: Play, sheet: Sheet) -> None:
    update(play, sheet, evaded="", opening=0, opening_ends=None)


def dodge_shift(play: Play, target: Sheet, kind: str) -> int:
    if target.defence != "dodging" or not target.awake:
        return 0
    if kind in MELEE:
        play.note(target.key, "dodging", f"{target.name}’s dodge is no help at arm’s length.")
        return 0
    return DODGE_SHIFTS[target.defence_colour] if play.uses(target.key, "dodging", "Dodge") else 0


def evasion(play: Play, target: Sheet, attacker: Sheet, kind: str) -> int | None:
    """The colour of the target's evasion, if it has one against this attack."""
    if target.defence != "evading" or not target.awake:
        return None
    if kind not in MELEE or target.evaded not in ("", attacker.key):
        text = f"{target.name} can evade only one opponent, and only in melee."
        play.note(target.key, "evading", text)
        return None
    if not play.uses(target.key, "evading", "Evasion"):
        return None
    opening = EVASION_SHIFTS[target.defence_colour]
    ends = play.now + 2 if opening else None
    update(play, target, evaded=attacker.key, opening=opening, opening_ends=ends)
    return target.defence_colour


def take_opening(play: Play, attacker: Sheet, target: Sheet) -> int:
    """The columns that last turn's evasion won against this target, good for one attack."""
    if attacker.evaded != target.key or attacker.opening_ends != play.now + 1:
        return 0
    end_opening(play, attacker)
    return attacker.opening


@dataclass(frozen=True, kw_only=True)
class Catch:
    amount: int = field(Amount(), 0, label="Damage if it goes wrong", keypad=True)
    kind: str = field(HIT_KIND, "blunt", label="Kind", rare=True)
    caught: str | None = field(
        Maybe(Someone()), None, label="Who is caught", help="Blank: a thing.", rare=True
    )
    shift: int = field(Columns(), 0, label="Column shift", rare=True)


def catch(play: Play, sheet: Sheet, form: Catch) -> None:
    must_be_awake(sheet, "catch", "target")
    feat = Feat("catch", "Catch", "catching", sheet.agility, [("the situation", form.shift)])
    for key in filter(None, (sheet.key, form.caught)):
        foresee_checks(play, play.sheet(key), (), form.amount)
    colour = roll_feat(play, sheet, feat, CATCHING)
    what = play.sheet(form.caught).name if form.caught else "the object"
    outcomes = ("is hit by {}", "misses {}", "catches {}, but does harm", "catches {} safely")
    play.result(sheet.key, "catching", f"{sheet.name} {outcomes[colour].format(what)}.")
    hurt = {WHITE: sheet.key, YELLOW: form.caught}.get(colour)
    if hurt and form.amount:
        hit(play, play.sheet(hurt), Hit(amount=form.amount, kind=form.kind))
