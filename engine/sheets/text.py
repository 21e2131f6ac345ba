"""From a file's bytes to its text, in whatever encoding it was saved."""

import codecs
import re

from ..words import Phrase, refuse, say

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 20_000
_FENCED = re.compile(r"\s*```\w*[ \t]*\r?\n(.*)```\s*", re.DOTALL)


def decode(data: bytes, notices: list[Phrase]) -> str:
    encoding = _declared(data) or _guessed(data, notices)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise refuse(
            "The file is damaged at byte {at}: it is not valid {encoding} text.",
            at=error.start,
            encoding=encoding,
        ) from None
    # DOS-era programs end a file with Ctrl-Z.
    text = text.rstrip("\x1a\x00").lstrip("\ufeff")
    if "\x00" in text:
        raise refuse("The file is not text: it holds NUL bytes. Save it as CSV or xlsx.")
    fenced = _FENCED.fullmatch(text)
    return fenced[1] if fenced else text


def _declared(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if abs(even - odd) > len(data[:_SAMPLE]) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _guessed(data: bytes, notices: list[Phrase]) -> str:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        encoding = "cp949" if _is_korean(data) else "cp1252"
        notices.append(say("Read as {encoding} text: check the names.", encoding=encoding.upper()))
        return encoding
    return "utf-8"


def _is_korean(data: bytes) -> bool:
    """Tell CP949 from Windows-1252. A sheet has too few letters for a statistical detector.

    Accented Latin read as CP949 turns into rare syllables and hanja in the middle of words.
    """
    try:
        text = data.decode("cp949")[:_SAMPLE]
    except UnicodeDecodeError:
        return False
    likely = unlikely = 0
    for found in re.finditer(r"[^\x00-\x7f]", text):
        letter = found[0]
        everyday = min(letter.encode("cp949")) >= 0xA1
        in_a_word = re.search("[A-Za-z]", text[max(0, found.start() - 1) : found.end() + 1])
        if everyday and ("가" <= letter <= "힣" or not in_a_word):
            likely += 1
        else:
            unlikely += 1
    return likely >= max(1, unlikely)
