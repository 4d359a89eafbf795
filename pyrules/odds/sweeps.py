"""Sweeping one value of a set-up. Any field whose written form holds a number can be swept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyrules.engine import limits
from pyrules.engine.errors import InputError, Place
from pyrules.engine.fields import Context, Record, field, fields_of, write_record
from pyrules.engine.kinds import Flag, Json, Kind, ListOf, MapOf, OneOf, Text, Whole, bare
from pyrules.odds.setups import ATTACKER, DEFENDER, Question, Setup

DOWN_WITHIN = 3  # attacks
MEASURES = {"outcomes": "Outcomes", "down": f"Down in {DOWN_WITHIN}", "loss": "Average loss"}
_NUMBER = re.compile(r"\d+")
_SIGNED = Whole(-limits.AMOUNT)
_SHORT = 5  # letters
_POINTS = 9  # of a sweep that is suggested


@dataclass(frozen=True, kw_only=True)
class Sweep:
    value: str = field(Text(long=True), "")  # a knob's name
    first: int = field(_SIGNED, 0, label="From")
    last: int = field(_SIGNED, 0, label="To")
    by: int = field(Whole(1), 1, label="In steps of")
    measure: str = field(OneOf(MEASURES), "outcomes")

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1, self.by)

    def checked(self) -> "Sweep":
        if self.last < self.first:
            raise InputError(f"must be {self.first:,} or more", "last")
        if len(self.numbers) > limits.SWEEP:
            raise InputError(f"makes {len(self.numbers):,} values; at most {limits.SWEEP}", "by")
        return self


class Knob(NamedTuple):
    """A value that can be swept, such as the 3 of 3D+1 or the 12 of 12(b)HP."""

    path: Place  # a part of the set-up, then the way to the field
    label: str
    kind: Kind[Any]
    written: str

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path))

    def text(self, number: int) -> str:
        """The value with `number` in place of its own, or an InputError."""
        whole = self.written.lstrip("+-").isdecimal() and isinstance(self.kind, Whole)
        text = str(number) if whole else _NUMBER.sub(str(number), self.written, count=1)
        self.kind.read(text)
        return text

    def short(self, number: int) -> str:
        """For an axis, where there is room for 3D+1 but not for 12(b)HP@2m,3,4."""
        return self.text(number) if len(self.written) <= _SHORT else str(number)

    def suggested(self, measure: str) -> Sweep:
        """From about nothing to about twice the present value."""
        now = int(_NUMBER.findall(self.written)[0])
        rough = 2 * now / (_POINTS - 1)
        by = next((n for n in (1, 2, 5, 10, 20, 50, 100) if n >= rough), round(rough))
        numbers = [n for n in range(0, by * _POINTS, by) if self.takes(n)] or [now]
        return Sweep(value=self.name, first=numbers[0], last=numbers[-1], by=by, measure=measure)

    def takes(self, number: int) -> bool:
        try:
            return bool(self.text(number))
        except InputError:
            return False


def _records(asked: Question) -> dict[str, Any]:
    cast = asked.table.cast
    return {DEFENDER: cast[DEFENDER], "action": asked.step.aims[0][1], ATTACKER: cast[ATTACKER]}


def knobs(asked: Question) -> dict[str, Knob]:
    table = asked.table
    around = Context({}, table.options, table.cast[DEFENDER], table.cast)
    found = (k for part, r in _records(asked).items() for k in _of_record(r, (part,), "", around))
    return {knob.name: knob for knob in found}


def _of_record(record: Any, path: Place, prefix: str, around: Context) -> Iterator[Knob]:
    declared = fields_of(type(record))
    context = around._replace(values={name: getattr(record, name) for name in declared})
    for name, spec in declared.items():
        if not (spec.hidden or spec.play) and (spec.when is None or spec.when(context)):
            value = getattr(record, name)
            yield from _of_value(spec.kind, value, (*path, name), prefix + spec.label, around)


def _of_value(kind: Any, value: Any, path: Place, label: str, around: Context) -> Iterator[Knob]:
    kind = bare(kind)
    if isinstance(kind, Record):
        if value is not None:
            yield from _of_record(value, path, f"{getattr(value, 'name', '') or label}: ", around)
    elif isinstance(kind, ListOf):
        for index, item in enumerate(value or ()):
            yield from _of_value(kind.inner, item, (*path, index), f"{label} {index + 1}", around)
    elif isinstance(kind, MapOf):
        for name, item in (value or {}).items():
            yield from _of_value(kind.inner, item, (*path, name), f"{label}: {name}", around)
    elif not isinstance(kind, Text | OneOf | Flag):
        knobs = (Knob(path, label, kind, str(w)) for w in _written(kind, value))
        yield from [k for k in knobs if _NUMBER.search(k.written) and k.takes(1)][:1]


def _written(kind: Kind[Any], value: Any) -> list[Json]:
    """A blank, or a bonus such as +2, is tried as dice first."""
    written = "" if value is None else str(kind.write(value))
    return [f"0D{written}", written or 0] if written[:1] in ("", "+") else [written]


def turned(setup: Setup, asked: Question, knob: Knob, text: str) -> Setup:
    """The set-up that `asked` came from, with `text` for the knob's value."""
    part, name, *inner = knob.path
    fields = write_record(_records(asked)[str(part)], defaults=True)
    *way, last = (name, *inner)
    holder: Json = fields
    for step in way:
        holder = holder[step]
    holder[last] = text
    return {**setup, str(part): {**setup[str(part)], str(name): fields[str(name)]}}
