"""Reading the game's notation as people type it: 2(c)HP, 12(b)HP@2m,3,4 and s ⇉ c."""

import re

from pyrules.engine import limits
from pyrules.engine.errors import InputError, quoted
from pyrules.engine.kinds import Json, Key, Kind, Number, plain
from pyrules.games.verses.damage_types import TYPES, UNTYPED, Blow, Damage, Resistances, measure

LONGEST = 500
MOST_MARKS = 20

_LETTERS = {name: letter for letter, name in TYPES.items()} | {letter: letter for letter in TYPES}
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ARROW = r"⇉|→|⇒|⟶|»|[-=]{1,2} ?>{1,2}|>>?"
_METRES = r"m(?:et(?:er|re)s?)?(?![a-z])"
_HP = r"hp(?![a-z])"
_KNOWN_TYPES = "use b, c, p, r or s"


class _Reader:
    """A place in a typed text, so that an error can point at it."""

    def __init__(self, raw: object, example: str) -> None:
        if isinstance(raw, list | tuple) and all(isinstance(item, str) for item in raw):
            raw = ", ".join(raw)
        if not isinstance(raw, str):
            raise InputError(f"needs notation such as {example}, not {quoted(raw)}")
        if len(raw) > LONGEST:
            raise InputError(f"is too long: at most {LONGEST} characters")
        # Notation copied from a sentence brings its quotation marks and its full stop.
        text = plain(raw).translate(_FULL_WIDTH).lstrip("“\"'").rstrip("”\"'.")
        self.text = " ".join(text.split())
        self.at = 0
        self.last = 0  # where the last thing taken began

    @property
    def done(self) -> bool:
        return self.at == len(self.text)

    def take(self, pattern: str) -> str:
        """The text that matches here, or "" and no move."""
        found = re.compile(f"(?ia)({pattern}) ?").match(self.text, self.at)
        if not found:
            return ""
        self.last, self.at = self.at, found.end()
        return found[1].lower()

    def error(self, cause: str, at: int | None = None) -> InputError:
        at = self.at if at is None else at
        shown = f"{self.text[max(at - 24, 0) : at]}▸{self.text[at : at + 16]}"
        return InputError(f"{cause}, at character {at + 1}: {shown}")

    def damage_type(self, word: str) -> str:
        if word not in _LETTERS:
            raise self.error(f"unknown damage type {quoted(word)} ({_KNOWN_TYPES})", self.last)
        return _LETTERS[word]


def _read_term(reader: _Reader) -> tuple[str, int]:
    if reader.take("-"):
        raise reader.error("damage cannot be negative", reader.last)
    if not (digits := reader.take(r"\d+")):
        raise reader.error("needs a number of points, as in 2(c)")
    if int(digits) > limits.AMOUNT:
        raise reader.error(f"is too large: at most {limits.AMOUNT:,}", reader.last)
    if reader.take(r"\.\d"):
        raise reader.error("needs a whole number of points", reader.last)
    reader.take(_HP)
    bracket = reader.take(r"[(\[]")
    word = reader.take(f"[a-z]+?(?={_HP})|[a-z]+")
    letter = reader.damage_type(word) if word else UNTYPED
    if bracket and not word:
        raise reader.error(f"needs a damage type ({_KNOWN_TYPES})")
    if bracket and not reader.take(r"[)\]]"):
        raise reader.error("needs a closing bracket after one type, as in 2(c) + 3(s)")
    reader.take(_HP)
    return letter, int(digits)


def _read_marks(reader: _Reader) -> tuple[float, ...]:
    marks: list[float] = []
    while not (marks and reader.done):
        if not (digits := reader.take(r"\d+(?:\.\d+)?|\.\d+")):
            raise reader.error("needs a range mark in metres, as in @2m,3,4")
        mark = round(float(digits), 6)
        if mark > limits.AMOUNT or len(marks) == MOST_MARKS:
            most = f"at most {MOST_MARKS} range marks, up to {limits.AMOUNT:,} m"
            raise reader.error(most, reader.last)
        if marks and mark <= marks[-1]:
            order = f"{measure(mark)} comes after {measure(marks[-1])}"
            raise reader.error(f"range marks are out of order ({order})", reader.last)
        marks.append(mark)
        reader.take(_METRES)
        reader.take("[,;/]")
    return tuple(marks)


def read_blow(raw: object) -> Blow:
    """One or more typed amounts, then any range marks. A lone number is untyped."""
    if isinstance(raw, int | float) and not isinstance(raw, bool) and abs(raw) < 10**18:
        raw = measure(raw)
    reader = _Reader(raw, "2(c) or 12(b)@2m,3,4")
    terms: list[tuple[str, int]] = []
    while True:
        terms.append(_read_term(reader))
        end = reader.at
        area = reader.take("@")
        alone = len(terms) == 1 and (area or reader.done)
        if terms[-1][0] == UNTYPED and not alone:
            raise reader.error(f"needs a damage type ({_KNOWN_TYPES})", end)
        if area or reader.done:
            break
        reader.take("[+,;&/]|and")
    damage = Damage.of(terms)
    if damage.total > limits.AMOUNT:
        raise InputError(f"is too large: at most {limits.AMOUNT:,} in all")
    return Blow(damage, _read_marks(reader) if area else ())


def _read_resisted(reader: _Reader) -> str:
    """A name or a letter, in brackets or not. Letters may run together, as in "bcs"."""
    reader.take(r"[(\[]")
    word = reader.take(r"[bcprs](?=[bcprs]*(?![a-z]))|[a-z]+")
    if not word:
        raise reader.error(f"needs a damage type ({_KNOWN_TYPES})")
    letter, began = reader.damage_type(word), reader.last
    reader.take(r"[)\]]")
    reader.last = began
    return letter


def read_resistances(raw: object) -> Resistances:
    """Types apart or in a list. An arrow binds only the type just before it."""
    reader = _Reader(raw, "“c, p” or “s ⇉ c”")
    if reader.take("(?:none|nothing|-)$"):
        return Resistances()
    if reader.take("all$"):
        return Resistances.to(TYPES)
    becomes: dict[str, str] = {}
    while not reader.done:
        old = _read_resisted(reader)
        began = reader.last
        new = _read_resisted(reader) if reader.take(_ARROW) else old
        if becomes.setdefault(old, new) != new:
            raise reader.error(f"{TYPES[old]} is resisted in two different ways", began)
        reader.take("[,;/+&]")
        reader.take("and ")
    return Resistances(tuple(becomes.items()))


class BlowNotation(Kind[Blow]):
    """Range marks can always be typed; only an `area` field has buttons for them."""

    def __init__(self, *, area: bool = False) -> None:
        types = [Key(f"({letter})", name.title()) for letter, name in TYPES.items()]
        self.keys = (*types, *(Key(sign, sign) for sign in ("+@,." if area else "+")))

    def read(self, raw: object) -> Blow:
        return read_blow(raw)

    def write(self, value: Blow) -> Json:
        return str(value)

    def hint(self, value: Blow) -> str:
        parts = [
            f"{amount} {TYPES.get(letter, 'untyped')}" for letter, amount in value.damage.parts
        ]
        reach = f", out to {measure(value.marks[-1])} m" if value.marks else ""
        return (" and ".join(parts) or "no damage") + reach


class ResistanceNotation(Kind[Resistances]):
    keys = (*(Key(f"{letter} ", name.title()) for letter, name in TYPES.items()), Key("⇉ ", "⇉"))

    def read(self, raw: object) -> Resistances:
        return read_resistances(raw)

    def write(self, value: Resistances) -> Json:
        return str(value)

    def hint(self, value: Resistances) -> str:
        return ", ".join(
            TYPES[old] if old == new else f"{TYPES[old]} (the rest becomes {TYPES[new]})"
            for old, new in value.pairs
        )


class Length(Number):
    """A measure that may be typed with its `unit`: 2, "2m" or "2.5 m"."""

    def __init__(self, unit: str = _METRES, least: float = 0) -> None:
        super().__init__(least)
        self.unit = unit

    def read(self, raw: object) -> float:
        if isinstance(raw, str) and len(raw) <= LONGEST:
            raw = re.sub(f"(?<=[0-9]) ?(?:{self.unit})$", "", plain(raw), flags=re.IGNORECASE)
        return super().read(raw)
