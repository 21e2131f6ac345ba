"""Whether two logs say the same, in whichever formats they were made."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from ..base.entry import tag_of
from ..base.fields import fields_of
from .records import Record

#: For each frozen format, the fields of everything that it stores.
FROZEN = Path(__file__).parent / "frozen"


def fingerprint(records: Iterable[Record], salt: str = "") -> str:
    return hashlib.sha256(msgspec.json.encode([salt, canonical(records)])).hexdigest()[:10]


def canonical(records: Iterable[Record]) -> list[Any]:
    """The entries, each as the first format that had its kind would have written it.

    A later field counts only where somebody has chosen another value than its default.
    """
    return [_canonical(record.entry, "") for record in records]


def _canonical(value: Any, path: str) -> Any:
    if isinstance(value, tuple):
        return [_canonical(item, path) for item in value]
    if not isinstance(value, msgspec.Struct):
        return value
    kind: Any = type(value)
    tag_field = kind.__struct_config__.tag_field
    path = tag_of(kind) if tag_field else path
    first, later = _fields(kind, path)
    names = [*first, *(name for name, default in later.items() if getattr(value, name) != default)]
    parts = {name: _canonical(getattr(value, name), f"{path}.{name}") for name in names}
    return {tag_field: path, **parts} if tag_field else parts


@cache
def _fields(kind: Any, path: str) -> tuple[list[str], dict[str, Any]]:
    """The fields that a kind had in its first format, and the defaults of those added since."""
    today = {f.name: f.default for f in msgspec.structs.fields(kind) if f.name != "edition"}
    first = next((shapes[path] for shapes in frozen_shapes().values() if path in shapes), today)
    later = {name: today[name] for name in fields_of(kind) if name not in first}
    return [name for name in first if name != "edition"], later


@cache
def frozen_shapes() -> dict[int, dict[str, dict[str, str]]]:
    """By version, oldest first."""
    files = {int(path.stem): path for path in FROZEN.glob("*.json")}
    return {version: msgspec.json.decode(files[version].read_bytes()) for version in sorted(files)}
