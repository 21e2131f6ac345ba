"""Brings the catalogues up to date with the source: `python -m tools.catalogue`."""

import io
import re
from pathlib import Path

from babel.messages import pofile
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

from engine.base.voice import CATALOGUES

_ROOT = Path(__file__).parents[1]
_SOURCES = [("**.py", "python"), ("**.html", "jinja2")]
#: Babel's placeholder headers, and flags that say the same of every message.
_FILLER = re.compile(rb'^("(Report-|PO|Last-|Language-Team)|#, python-).*\n', re.MULTILINE)
_KEYWORDS = {"_": None, "say": None, "text": None, "refuse": None, "say_n": (1, 2)}


def template() -> Catalog:
    """Every string in the source."""
    found = Catalog()
    for package in ("engine", "pages"):
        options = {"**.html": {"silent": "false"}}
        for _, _, message, *_ in extract_from_dir(_ROOT / package, _SOURCES, options, _KEYWORDS):
            found.add(message)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as source:
        return pofile.read_po(source)


def write(path: Path, catalogue: Catalog) -> None:
    text = io.BytesIO()
    pofile.write_po(text, catalogue, width=0, sort_output=True, ignore_obsolete=True)
    path.write_bytes(_FILLER.sub(b"", text.getvalue()))


if __name__ == "__main__":
    for path in CATALOGUES.glob("*.po"):
        catalogue = read(path)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalogue)
        print(f"{path.name}: {sum(not any(m.string or '') for m in catalogue)} to translate")
