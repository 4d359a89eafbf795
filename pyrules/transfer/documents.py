"""Characters from JSON: ours, or another program's, alone or in lists and wrappers."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from pyrules import games
from pyrules.engine import limits
from pyrules.engine.errors import InputError
from pyrules.engine.fields import write_record
from pyrules.engine.game import Game
from pyrules.engine.kinds import HUGE, Json, Whole
from pyrules.engine.moments import moved
from pyrules.engine.saves import read_campaign
from pyrules.files import parse_json
from pyrules.transfer import declared, tables
from pyrules.transfer.dialect import dialects
from pyrules.transfer.draft import Draft, in_words
from pyrules.transfer.prose import key, ordinary, uncoloured, unmarked

_DEPTH = 4  # of wrappers, such as {"characters": [...]}
_OPENS = re.compile(r"""(?m)^[^\S\n]{0,40}(?:\{\s{0,99}(?:["“”'‘}]|\Z)|\[\s{0,99}(?:[][{"“]|\Z))""")
_SEAM = re.compile(r'"(?:[^"\\]|\\.)*+"?|([]}])(?=\s*+[{[])')  # two values with no comma between
_TITLE = 300  # characters that may stand above the JSON


def split(text: str) -> tuple[str, str]:
    """Any title or code fence, and the JSON under it. That keeps its line numbers."""
    opens = _OPENS.search(text)
    title = text[: opens.start()] if opens else text
    if not opens or len(title.strip()) > _TITLE:
        return text, ""
    document = "\n" * title.count("\n") + text[opens.start() :].rstrip().removesuffix("```")
    return re.sub(r"```\w*", "", title), document


def parse(text: str) -> Json:
    """Also reads files put end to end, as in Foundry's packs, and a word processor's quotes."""
    try:
        return parse_json(text)
    except InputError as error:
        for mended in _mended(text):
            try:
                return parse_json(mended)
            except InputError:
                continue
        raise error from None


def _mended(text: str) -> Iterator[str]:
    straight = re.sub("[“”„]", '"', text.replace("\u00a0", " "))
    for each in dict.fromkeys((text, straight)):
        if each != text:
            yield each
        listed = _SEAM.sub(lambda seam: f"{seam[1]}," if seam[1] else seam[0], each)
        yield f"[{listed.removesuffix(',')}]"


def read(data: Json) -> Iterator[tuple[Game[Any, Any], Draft] | str]:
    """Each character, and the name of each listed thing that is not one."""
    waiting, seen = [(data, "", 0)], 0
    while waiting:
        item, label, depth = waiting.pop()
        if (seen := seen + 1) > limits.OBJECTS:
            raise InputError(f"is too large: at most {limits.OBJECTS:,} objects")
        if isinstance(item, Mapping) and {"format", "game", "records"} <= item.keys():
            yield from _cast_of(item)
        elif isinstance(item, Mapping) and (found := _characters(item)):
            for game, draft in found:
                draft.name = draft.name or (label if depth > 1 else "")
                yield game, draft
        elif isinstance(item, Mapping) and depth and "name" in item and depth < 3:
            yield in_words(item["name"])
        elif depth < _DEPTH and isinstance(item, Mapping | list):
            inside = item.items() if isinstance(item, Mapping) else (("", each) for each in item)
            nested = [(v, k, depth + 1) for k, v in inside if isinstance(v, Mapping | list)]
            waiting += reversed(nested)


def _cast_of(save: Mapping[str, Json]) -> Iterator[tuple[Game[Any, Any], Draft]]:
    """The characters of one campaign in a backup, with their timers counted from its clock."""
    campaign = read_campaign({**save, "log": [], "done": 0, "pending": None}, games.load)
    for sheet in campaign.cast.values():
        fields = write_record(moved(sheet, -campaign.settings.clock))
        yield campaign.game, declared.from_json(campaign.game, fields.items())


def _characters(item: Mapping[str, Json]) -> list[tuple[Game[Any, Any], Draft]]:
    stated = next((value for label, value in item.items() if key(label) == "game"), None)
    game = _game(stated)
    if game and declared.own_fields(game, item) and all(_is_ours(game, k) for k in item):
        return [(game, declared.from_json(game, item.items()))]
    found = [(each, drafts) for each, dialect in dialects() if (drafts := dialect.read_json(item))]
    if found[1:]:
        titles = " or ".join(each.about.title for each, _ in found)
        raise InputError(f"this character could be for {titles}")
    if found and not (game and len(declared.own_fields(game, item)) * 2 > len(item)):
        return [(found[0][0], draft) for draft in found[0][1]]
    if not (game and "name" in map(key, item)):
        game = tables.game_of(list(item))
    if not game and isinstance(stated, str) and "name" in item:
        games.load(stated)  # to say that it is unknown
    return [(game, declared.from_json(game, item.items()))] if game else []


def _is_ours(game: Game[Any, Any], label: str) -> bool:
    return key(label) == "game" or bool(declared.field_named(game, label))


def _game(stated: object) -> Game[Any, Any] | None:
    try:
        return games.load(stated) if isinstance(stated, str) else None
    except InputError:
        return None


def dig(data: Json, *paths: str) -> Json:
    """The first value at any of these dotted paths of `key`s, or None. Blank counts as absent."""
    for path in paths:
        value = data
        for step in path.split("."):
            pairs = value.items() if isinstance(value, Mapping) else ()
            value = next((inner for label, inner in pairs if key(label) == step), None)
        if value is not None and value != "":
            return value
    return None


def objects(data: Json) -> list[Mapping[str, Json]]:
    """The objects in a list, or among an object's values."""
    values = list(data.values()) if isinstance(data, Mapping) else data
    return [item for item in values if isinstance(item, Mapping)] if type(values) is list else []


def number(data: Json) -> int | None:
    """A whole number, which may have been saved as text."""
    try:
        return Whole(-HUGE, HUGE).read(data)
    except InputError:
        return None


def text_of(data: Json) -> str:
    """Any value as plain text. Foundry keeps descriptions as HTML."""
    return ordinary(unmarked(uncoloured(in_words(data)[: limits.TEXT])))


def flat_row(data: Mapping[str, Json], *opened: str) -> dict[str, str]:
    """An object as a spreadsheet's row, with the objects under the keys `opened` spread out."""
    row: dict[str, str] = {}
    for label, value in islice(data.items(), limits.COLUMNS):
        if key(label) in opened and isinstance(value, Mapping):
            row |= flat_row(value)
        else:
            row[label] = text_of(value)
    return row
