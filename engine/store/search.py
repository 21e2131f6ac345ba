"""Finding sessions by a few words, which may be parts of a date."""

import re
from datetime import date
from functools import lru_cache

from ..analysis.summary import Summary
from ..base.fields import fold
from ..base.voice import LANGUAGES, Voice
from ..log.session import SessionInfo
from .library import Listing
from .samples import about

_DATE = re.compile(r"\d{1,4}(?:[./-] ?\d{1,4}){1,2}\.?")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")


def found(listings: list[Listing], search: str) -> list[Listing]:
    """Those with every word in their title, players, games or date. A number must be whole."""
    words = [word for typed in _plain(fold(search)).split() if (word := typed.strip(","))]
    patterns = [re.compile(_whole(word)) for word in words]

    def fits(info: SessionInfo, summary: Summary) -> bool:
        titles = " ".join(Voice(language)(about(info).title) for language in LANGUAGES)
        text = _plain(fold(f"{titles} {summary.searchable}"))
        text += " " if info.sample else f" {_spellings(info.day)}"
        return all(pattern.search(text) for pattern in patterns)

    return [listing for listing in listings if not words or fits(*listing)]


def _whole(word: str) -> str:
    return r"(?<!\d)" * word[0].isdigit() + re.escape(word) + r"(?!\d)" * word[-1].isdigit()


def _plain(text: str) -> str:
    """With `2030. 01. 31.`, `2030/1/31` and `2030-01-31` alike, and `31st` as `31`."""
    dates = _DATE.sub(lambda found: "-".join(re.findall(r"\d+", found[0])), text)
    return re.sub(r"(?<!\d)0(?=\d(?!\d))", "", _ORDINAL.sub("", dates))


@lru_cache(maxsize=4096)
def _spellings(iso: str) -> str:
    from babel.dates import format_date  # Only a search needs it.

    day = date.fromisoformat(iso)
    y, m, d = day.year, day.month, day.day
    worded = (format_date(day, "long", locale=language) for language in LANGUAGES)
    return fold(f"{y}-{m}-{d} {d}-{m}-{y} {m}-{d}-{y} {' '.join(worded)}")
