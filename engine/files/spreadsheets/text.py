"""From a file's bytes to its text."""

import re
from math import inf

from charset_normalizer import from_bytes

from ...base.words import Phrase, Refusal, say

#: Said of any file that is no scoresheet.
WHAT_IS_READ = say(
    "The desk reads scoresheets in CSV, TSV, xlsx, xls and ods, without a password, and its own "
    "session files (JSON)."
)
UNREADABLE = say("The file is of another kind, or it is damaged or cut short."), WHAT_IS_READ
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_LEGACY = ["cp949", "cp1252", "cp932", "cp1251", "mac_roman"]
_CODE_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*(?:\r?\n|\Z)|```\s*\Z", re.MULTILINE)


def unfenced(text: str) -> str:
    """Without the lines of backticks that chats put around a table."""
    return _CODE_FENCE.sub("", text) if "```" in text else text


def decode(data: bytes, notices: list[Phrase]) -> str:
    # The thresholds are off: a few names cannot show a language, and may look like noise.
    readings = from_bytes(
        data, cp_isolation=_UNICODE + _LEGACY, threshold=inf, language_threshold=1
    )
    # The library's ranking would turn `Ann🔥` in valid UTF-8 into Windows-1252.
    texts = (reading for reading in readings if "\x00" not in str(reading).rstrip("\x00"))
    if (best := min(texts, key=lambda it: it.encoding != "utf_8", default=None)) is None:
        raise Refusal(*UNREADABLE)
    if best.encoding in _LEGACY:
        notices.append(
            say(
                "Read as {encoding} text. If a name looks wrong, save the file as UTF-8 or xlsx.",
                encoding=best.encoding.upper(),
            )
        )
    return str(best)
