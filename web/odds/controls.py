"""The lab's controls as they are drawn."""

from collections.abc import Sequence
from typing import Any

import htpy as h

from pyrules.engine.character import Character
from pyrules.engine.fields import Field, fields_of, write_record
from pyrules.engine.questions import Choice
from pyrules.odds.setups import ATTACKER, DEFENDER
from pyrules.odds.sweeps import MEASURES
from web.forms.draft import Draft
from web.forms.fields import grid, is_wrong, other_problems, spots
from web.odds.bench import Bench
from web.odds.names import described
from web.regions import ident
from web.screen import do, typed
from web.views import gauges
from web.views.widgets import button, chip, icon_button, number_box, problem

_PARTS = {DEFENDER: "Defender", "action": "Attack", ATTACKER: "Attacker"}
_NO_RULE_READS = [fields_of(Character)[name] for name in ("side", "notes", "hidden")]


def setup(bench: Bench, offers: Sequence[Choice]) -> h.Element:
    comparing = bench.experiment.b is not None
    return h.div("#lab-setup", class_=f"side-{bench.side}")[
        comparing and _sides(bench),
        _section(bench, ATTACKER, "Attacker", _person(bench, ATTACKER, bench.attacker)),
        _section(bench, "action", "Attack", _attack(bench), _spending(bench, offers)),
        _section(bench, DEFENDER, "Defender", _person(bench, DEFENDER, bench.defender)),
        _section(bench, "options", "Options", _options(bench)),
        not comparing and _sides(bench),
    ]


def _sides(bench: Bench) -> h.Element:
    if bench.experiment.b is None:
        return h.section("#lab-sides.block", aria_labelledby="lab-compare")[
            h.h2("#lab-compare")["Compare with"],
            h.div(".chips")[
                [button(label, do("bench.compare", label), "chip") for label in bench.presets()],
                button("A second set-up", do("bench.compare"), "chip", "plus"),
            ],
        ]
    return h.div("#lab-sides.block", role="group", aria_label="The set-up to change")[
        h.div(".segments")[
            [
                chip([h.i(class_=look), label], do("bench.side", side), side == bench.side)
                for side, (label, look) in enumerate(
                    (("Set-up A", "tone-a"), ("Set-up B", "tone-b"))
                )
            ]
        ],
        icon_button("Stop comparing", do("bench.single"), "close"),
        h.p(".help")["B follows A in every part that you have not changed."],
    ]


def _section(bench: Bench, part: str, title: str, *content: h.Node) -> h.Element:
    own = bool(bench.side) and part in bench.experiment.b
    return h.section(".block", id=f"lab-{part}", aria_labelledby=f"lab-{part}-title")[
        h.header[
            h.h2(id=f"lab-{part}-title")[title],
            own and button("Same as A", do("bench.same", part), "quiet", "undo"),
        ],
        content,
    ]


def _unfold(bench: Bench, part: str, label: str) -> h.Node:
    unfolded = part in bench.unfolded
    symbol, expanded = "up" if unfolded else "down", str(unfolded).lower()
    return button(label, do("bench.unfold", part), "quiet unfold", symbol, aria_expanded=expanded)


def _fields(bench: Bench, part: str, draft: Draft) -> h.Node:
    """The usual fields, and the rare ones once they are asked for."""

    def wanted(spec: Field) -> bool:
        return spec not in _NO_RULE_READS

    every = [spot for spot in spots(draft, wanted) if spot.path != (ATTACKER,)]
    rare = [spot for spot in every if (spot.spec.rare or spot.spec.play) and not is_wrong(spot)]
    more = f"{part}-more"
    return [
        grid(spot for spot in every if not any(spot is other for other in rare)),
        bool(rare) and _unfold(bench, more, "More"),
        more in bench.unfolded and grid(rare),
        other_problems(draft, every),
    ]


def _person(bench: Bench, part: str, draft: Draft) -> h.Node:
    sheet, now = bench.table.cast[part], bench.setup[part]
    same = (
        f"{shelf}/{index}"
        for shelf, sheets in bench.sheets.items()
        for index, known in enumerate(sheets)
        if known.name == sheet.name and write_record(known) == now
    )
    place = next(same, "")
    summary = bench.game.summary(sheet, bench.table.options)
    return [
        h.div(".lab-pick")[
            h.select(typed("bench.pick", part), id=f"pick-{part}", aria_label=_PARTS[part])[
                not place and h.option(value="", selected=True)[f"{sheet.name}, changed"],
                [_shelf(shelf, sheets, place) for shelf, sheets in bench.sheets.items() if sheets],
            ],
            _unfold(bench, part, "Sheet"),
        ],
        part == DEFENDER and [map(gauges.meter, summary.meters[:1]), gauges.layers(summary.layers)],
        part in bench.unfolded and _fields(bench, part, draft),
    ]


def _shelf(shelf: str, sheets: Sequence[Any], chosen: str) -> h.Element:
    return h.optgroup(label=shelf)[
        [
            h.option(value=f"{shelf}/{index}", selected=chosen == f"{shelf}/{index}")[sheet.name]
            for index, sheet in enumerate(sheets)
        ]
    ]


def _attack(bench: Bench) -> h.Node:
    attacks, now = bench.attacks(), bench.setup["action"]
    fitting = (n for n, (*_, own) in enumerate(attacks) if all(now.get(k) == own[k] for k in own))
    chosen = next(fitting, None)
    armed = chosen is not None and len(attacks[chosen][2]) > 1 and not bench.action.errors
    return [
        h.div("#lab-attacks.chips")[
            [
                chip([h.bdi[label], detail and h.small[detail]], do("bench.attack", n), n == chosen)
                for n, (label, detail, _) in enumerate(attacks)
            ]
        ],
        armed and _unfold(bench, "action", "Details"),
        (not armed or "action" in bench.unfolded) and _fields(bench, "action", bench.action),
    ]


def _spending(bench: Bench, offers: Sequence[Choice]) -> h.Node:
    choices = {(choice.name, choice.who): choice for choice in offers}
    return bool(choices) and [
        _unfold(bench, "choose", "Spend on each attack"),
        "choose" in bench.unfolded
        and h.div(".fields")[[_spent(bench, choice) for choice in choices.values()]],
    ]


def _spent(bench: Bench, choice: Choice) -> h.Element:
    key, payer = (choice.name, choice.who), bench.table.cast.get(choice.who)
    amount = bench.setup["choose"].get(choice.name, {}).get(choice.who, "")
    wrong, own = key in bench.misspent, ident("spend", key)
    return h.div(".field.wide", id=f"{own}-field")[
        h.label(for_=own)[payer and [h.bdi[payer.name], ": "], choice.label],
        number_box(
            typed("bench.spend", *key),
            bench.misspent.get(key, str(amount)),
            id=own,
            placeholder=f"0 to {choice.most:,}",
            aria_invalid=wrong and "true",
        ),
        wrong and problem(f"Needs a whole number from 0 to {choice.most:,}."),
    ]


def _options(bench: Bench) -> h.Node:
    presets = [button(label, do("bench.preset", label), "chip") for label in bench.presets()]
    return [
        h.p(".help")[described(bench.table.options)],
        h.div(".chips")[presets, _unfold(bench, "options", "All options")],
        "options" in bench.unfolded
        and [grid(shown := spots(bench.options)), other_problems(bench.options, shown)],
    ]


def sweep(bench: Bench) -> h.Node:
    draft, now = bench.sweep, bench.experiment.sweep
    groups = [
        h.optgroup(label=title)[
            [h.option(value=knob.name, selected=knob.name == now.value)[knob.label] for knob in own]
        ]
        for part, title in _PARTS.items()
        if (own := [knob for knob in bench.knobs.values() if knob.path[0] == part])
    ]
    return [
        h.div("#lab-range")[
            h.div(".field")[
                h.label(for_="knob")["Value"], h.select("#knob", typed("bench.knob"))[groups]
            ],
            grid(spots(draft)),
        ],
        h.div(".segments", role="group", aria_label="What to chart")[
            [
                chip(label, do("bench.sweep.set", ["measure"], name), name == now.measure)
                for name, label in MEASURES.items()
            ]
        ],
    ]
