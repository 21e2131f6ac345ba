"""From a file's bytes to its text."""

from math import inf

from charset_normalizer import from_bytes

from ...base.words import Phrase, Refusal, say

#: For any file that is no scoresheet, whatever else it may be.
WHAT_IS_READ = say(
    "The desk reads scoresheets in CSV, TSV, xlsx, xls and ods, without a password, and its own "
    "session files (JSON)."
)
UNREADABLE = say("The file is of another kind, or it is damaged or cut short."), WHAT_IS_READ
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_LEGACY = ["cp949", "cp1252", "cp932", "cp1251", "mac_roman"]


def decode(data: bytes, notices: list[Phrase]) -> str:
    # Names are too few to tell a language by, and good ones may look like noise.
    readings = from_bytes(
        data, cp_isolation=_UNICODE + _LEGACY, threshold=inf, language_threshold=1
    )
    # Its own ranking would turn `Ann🔥` in valid UTF-8 into Windows-1252.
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
