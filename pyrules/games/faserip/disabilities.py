"""The lasting cost of having reached Shift 0."""

from pyrules.engine import limits
from pyrules.games.faserip.feats import Feat, foresee_feat, succeeds
from pyrules.games.faserip.ranks import GOOD, rank_of, ranked, standard_below
from pyrules.games.faserip.sheet import PHYSICAL, Play, Sheet, set_health, update


def _at_risk(sheet: Sheet) -> dict[str, Feat]:
    """The FEAT for each physical ability above Good, from its own original rank."""
    feats = {}
    for ability in PHYSICAL:
        label, number = f"{ability.title()} disability roll", getattr(sheet, ability)
        if number > GOOD.top:
            feats[ability] = Feat("disability", label, "disabilities", number, survival=True)
    return feats


def foresee_disabilities(play: Play, sheet: Sheet) -> None:
    for earlier, feat in enumerate(_at_risk(sheet).values()):
        foresee_feat(play, sheet, feat, earlier)


def roll_disabilities(play: Play, sheet: Sheet) -> Sheet:
    for ability, feat in _at_risk(sheet).items():
        if succeeds(play, sheet, feat):
            play.note(sheet.key, "disabilities", f"{sheet.name} keeps full {ability.title()}.")
        else:
            _disable(play, play.sheet(sheet.key), ability, feat.number)
    return play.sheet(sheet.key)


def _disable(play: Play, sheet: Sheet, ability: str, old: int) -> None:
    new = standard_below(old)
    ranks_lost = sheet.ranks_lost
    if ability == "endurance":  # present Endurance stays where it is
        ranks_lost = max(ranks_lost - rank_of(old).place + rank_of(new).place, 0)
    loss = f"{ability.title()} fell from {ranked(old)} to {ranked(new)}"
    update(
        play,
        sheet,
        **{ability: new},
        health=sheet.health and max(sheet.health - old + new, 1),
        ranks_lost=ranks_lost,
        disabilities=(*sheet.disabilities, loss)[-limits.ROWS :],
    )
    most = set_health(play, sheet, sheet.present_health).max_health
    text = f"Disability: {sheet.name}’s {loss}, for good. Maximum Health is {most}."
    play.result(sheet.key, "disabilities", text)
