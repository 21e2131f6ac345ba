"""Freezes today's stored format, for a release: `python -m tools.freeze`."""

import json
from typing import Any

import msgspec
from msgspec import inspect

from engine.log.formats import VERSION
from engine.log.identity import FROZEN
from engine.log.records import record_type
from engine.log.session import SessionInfo

Shapes = dict[str, dict[str, str]]


def shapes(**roots: Any) -> Shapes:
    """The fields of everything that is stored, by its tag or else by the field that holds it."""
    found: Shapes = {}
    for name, root in (roots or {"cover": SessionInfo, "record": record_type()}).items():
        _describe(inspect.type_info(root), name, found)
    return dict(sorted(found.items()))


def _describe(kind: inspect.Type, path: str, found: Shapes) -> str:
    match kind:
        case inspect.StructType(tag=tag, fields=fields):
            name = str(tag or path)
            found[name] = {field.name: _field(field, name, found) for field in fields}
            return "tagged" if tag else "object"
        case inspect.UnionType(types=options):
            return " | ".join(sorted({_describe(option, path, found) for option in options}))
        case inspect.CollectionType(item_type=item):
            return f"list[{_describe(item, path, found)}]"
        case inspect.DictType(value_type=value):
            return f"dict[{_describe(value, path, found)}]"
        case inspect.LiteralType(values=values):
            return " | ".join(map(repr, values))
    return type(kind).__name__.removesuffix("Type").lower()


def _field(field: inspect.Field, owner: str, found: Shapes) -> str:
    kind = _describe(field.type, f"{owner}.{field.name}", found)
    if field.required:
        return kind
    if field.default is msgspec.NODEFAULT or isinstance(field.default, msgspec.Struct):
        return f"{kind}, optional"
    return f"{kind} = {msgspec.json.encode(field.default).decode()}"


def changes(frozen: dict[int, Shapes], version: int, today: Shapes) -> list[str]:
    """What differs from this version as it was frozen. A new kind of entry is no change."""
    then = frozen.get(version, today)
    return sorted(key for key in then if then[key] != today.get(key))


def written(found: Shapes) -> str:
    rows = (f"{json.dumps(key)}: {json.dumps(found[key], ensure_ascii=False)}" for key in found)
    return "{\n" + ",\n".join(rows) + "\n}\n"


if __name__ == "__main__":
    with (FROZEN / f"{VERSION}.json").open("x", encoding="utf-8") as file:
        file.write(written(shapes()))
