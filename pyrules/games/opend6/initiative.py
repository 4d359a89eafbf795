"""Initiative: a Perception roll for each character."""

from collections.abc import Sequence

from pyrules.engine.questions import Roll, Throw
from pyrules.games.opend6.rolls import (
    dice_of,
    throw,
)
from pyrules.games.opend6.sheet import Play, Sheet
from pyrules.games.opend6.wounds import state_of


def roll_initiative(play: Play, sheets: Sequence[Sheet]) -> list[str]:
    """Highest first, then the better Perception. Those who cannot act come last, unrolled."""
    places = {}
    for sheet in sheets:
        if not sheet.is_thing and state_of(sheet, play.options) == "conscious":
            code = sheet.best("initiative")[1]
            label = f"{sheet.name}’s initiative"
            roll = Roll("initiative", sheet.key, label, dice_of(code, play.options), "initiative")
            places[sheet.key] = (throw(play, Throw((roll,)))[0].total, code)
    return sorted(places, key=lambda key: places[key], reverse=True)
