"""Files that people take for a scoresheet: what each is, and what to do instead."""

import re
from collections.abc import Collection

from ..words import Refusal, say

LOCKED = say("The file has a password. Open it, and save a copy without one.")
DOCUMENT = say(
    "This is a document, not a spreadsheet. Copy its table into one, and save that as xlsx or CSV."
)
NUMBERS = say(
    "This is a file of Apple's Numbers, Pages or Keynote. "
    "In Numbers, choose File › Export To › Excel, and import that."
)
_BINARY = say("This is an Excel binary workbook (xlsb). Save it as xlsx or CSV.")
_ARCHIVE = say("This is a zip archive, not a workbook. Unpack it, and import the files in it.")
_PICTURE = say(
    "This is a PDF or a picture, which has no cells to read. "
    "Import the spreadsheet that it was made from, or type its figures into one."
)
_RECAP = say(
    "This is a recap, which is for reading and cannot be imported. "
    "Export the session file (JSON) from the desk that made it, and import that."
)
_KIT = say(
    "This is a kit or a blank scoresheet to print, and holds no results. "
    "Fill in a blank scoresheet in CSV or xlsx, and import that."
)
_PAGE = say(
    "This is a web page (HTML). "
    "Open it in a spreadsheet and save it as xlsx or CSV, or copy its table and paste that."
)
_FLAT = say("This is a spreadsheet in flat XML, such as fods. Save it as ods, xlsx or CSV.")

_SIGNATURES = {
    b"%PDF-": _PICTURE,
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"{\\rtf": DOCUMENT,
}
#: By a part that only such a zip has.
_PARTS = {
    re.compile(r"\.iwa$|\.numbers/Index\.zip$|^Index\.zip$|^\.iwph$"): NUMBERS,
    re.compile(r"^xl/workbook\.bin$"): _BINARY,
    re.compile(r"^(word|ppt)/"): DOCUMENT,
}
#: By what is near the top. The first that fits counts.
_MARKUP = {
    re.compile(r"default-src 'none'; script-src 'unsafe-inline'; style-src"): _RECAP,
    re.compile(r'/kit\.css"|tr\.first td \{'): _KIT,
    re.compile(r"(?i)<!doctype html|<(html|head|body)>|<html \w|<meta \w+[=-]|<t[dr][ >]"): _PAGE,
    re.compile(r"opendocument\.spreadsheet|<Workbook\s"): _FLAT,
    re.compile(r"<office:document\s"): DOCUMENT,
}
_TOP = 20_000


def refuse_by_signature(data: bytes) -> None:
    for signature, cause in _SIGNATURES.items():
        if data.startswith(signature):
            raise Refusal(cause)


def refuse_by_parts(names: Collection[str]) -> None:
    """Lets through a zip that may be an xlsx or an ods."""
    for pattern, cause in _PARTS.items():
        if any(map(pattern.search, names)):
            raise Refusal(cause)
    if not {"[Content_Types].xml", "xl/workbook.xml", "content.xml", "mimetype"} & set(names):
        raise Refusal(_ARCHIVE)


def refuse_markup(text: str) -> None:
    """A sheet's title may begin with a bracket too: `<Episode 5>`."""
    top = text[:_TOP].lstrip()
    if top.startswith("<"):
        for pattern, cause in _MARKUP.items():
            if pattern.search(top):
                raise Refusal(cause)
