"""A cast in rows and columns. What each column holds is proposed, and the host may change it."""

import csv
import io
import re
from itertools import zip_longest
from operator import and_

from ...base.fields import fold, tidy
from ...base.words import quoted, say
from .cast import COMING, CONTACT, LIST_MARK, NUMBER, Column, PastedCast, Seat

Rows = list[list[str]]

ROLES = {
    "name": say("Name"),
    "family": say("Family name"),
    "garnets": say("Garnets"),
    "black": say("Black garnets"),
    "guest": say("Guest"),
    "coming": say("Who is coming"),
    "other": say("Not used"),
}
#: The words of a heading that give a column its role. The first role that fits counts.
_HEADINGS = {
    "other": r"\b(team|e-?mail)\b|팀",
    "family": r"\b(last|family|sur) ?name\b|^last$|^성$",
    "name": r"\b(nick|fore)?names?\b|^(first|player|participant|who)s?$"
    r"|이름|성명|성함|닉네임|^참가자$",
    "black": r"\bblack\b|블랙",
    "garnets": r"\b(garnets?|balance|purse)\b|가넷|잔액",
    "guest": r"\bguests?\b|게스트",
    "coming": rf"{COMING}|^(can|will) you\b",
}
_QUESTIONS = {
    "coming": say("Tick every answer that means a player is coming."),
    "guest": say("Tick every answer that marks a guest."),
}
_REPLY = re.compile(
    r"(yes|no|true|false|declined|out|예|네|아니[오요]|탈락)([,.!].*)?|[ynxo✓✔✅❌]"
    rf"|(not )?({COMING})"
)
#: The headings are among this many rows at the top.
_TITLE_ROWS = 6


def as_table(pasted: str) -> Rows | None:
    """Tabs and bars make a table. Commas do only with headings, or a column that holds no names."""
    lines = [line.strip() for line in pasted.splitlines() if tidy(line)]
    if len(lines) < 2:
        return None
    if all(line.startswith("|") for line in lines):
        return _tidied([line.split("|") for line in lines if line.strip("|-: ")])
    if "\t" not in pasted and all("  " in line for line in lines):  # Lined up with spaces.
        pasted = "\n".join(lines := [re.sub("  +", "\t", line) for line in lines])
    tabbed = sum("\t" in line for line in lines)
    for delimiter in "\t" if tabbed >= max(1, len(lines) / 2) else "\t;,":
        rows = _delimited(pasted, delimiter)
        columns = list(zip_longest(*rows, fillvalue=""))
        has_figures = any(
            all(_is_figure(cell) or _REPLY.fullmatch(fold(cell)) for cell in cells)
            for cells in columns[1:]
        )
        top = [row for row in rows[:_TITLE_ROWS] if sum(map(bool, row)) > 1]
        if any(map(_names_a_column, top)) or (has_figures and not re.search("[:=(]", rows[0][0])):
            return rows
    return _delimited(pasted, "\t") if tabbed else None


def _delimited(pasted: str, delimiter: str) -> Rows:
    lines = io.StringIO(pasted, newline="")
    try:
        return _tidied(list(csv.reader(lines, delimiter=delimiter, strict=True)))
    except csv.Error:  # A quotation mark that no spreadsheet wrote.
        return _tidied([line.split(delimiter) for line in pasted.splitlines()])


def _tidied(rows: Rows) -> Rows:
    """Without empty rows and columns, and all of one length."""
    tidied = ([tidy(" ".join(cell.split())) for cell in row] for row in rows)
    columns = filter(any, zip_longest(*filter(any, tidied), fillvalue=""))
    return list(map(list, zip(*columns, strict=True)))


def _is_figure(cell: str) -> bool:
    return bool(re.fullmatch(rf"{NUMBER}|(?:{CONTACT}).*", cell[:100]))


def _is_numbers(cells: list[str]) -> bool:
    return 2 * sum(bool(re.fullmatch(NUMBER, cell)) for cell in cells) > sum(map(bool, cells))


def _role_of(heading: str) -> str | None:
    fitting = (role for role, words in _HEADINGS.items() if re.search(words, fold(heading)))
    return next(fitting, None)


def _names_a_column(row: list[str]) -> bool:
    """Whether a row is a table's headings. `Names: Ann` begins a list instead."""
    names = any(_role_of(cell) in ("name", "family") and ": " not in cell for cell in row)
    return names and not any(map(_is_figure, row))


def read_table(rows: Rows, cast: PastedCast) -> None:
    if (
        len(rows) == 2
        and len(rows[0]) > 2
        and all(map(_is_figure, rows[1][1:]))
        and not any(map(_role_of, rows[0][1:]))
        and not any(map(_is_figure, rows[0]))
    ):
        rows = list(map(list, zip(*rows, strict=True)))  # The players are side by side.
    at = next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if _names_a_column(row)), None)
    first, *rest = rows[at or 0 :]
    above_figures = (
        top and _is_figure(cell) for top, cell in zip(first, rest[0] if rest else [], strict=False)
    )
    is_heading = at is not None or (any(above_figures) and not re.search(r"[\d@]", "".join(first)))
    cast.heading = cast.tick(first, is_heading)
    headings, body = (first, rest) if cast.heading.chosen else ([""] * len(first), rows)
    columns = [[row[at] for row in body] for at in range(len(first))]
    for heading, proposed in zip(headings, _proposal(headings, columns), strict=True):
        key = cast.key(heading or headings, proposed)
        role = str(cast.answers.get(key, proposed))
        cast.columns.append(Column(key, heading, proposed, role if role in ROLES else ""))
    _seat(body, cast)


def _proposal(headings: list[str], columns: Rows) -> list[str]:
    roles = list(map(_role_of, headings))
    unknown = [at for at, role in enumerate(roles) if role is None]
    words = [at for at in unknown if not any(map(_is_figure, columns[at])) and any(columns[at])]
    if "name" not in roles and words:
        roles[words.pop(0)] = "name"
    for at in [] if "coming" in roles else words:
        if any(_REPLY.fullmatch(fold(cell)) for cell in columns[at]):
            roles[at] = "coming"
    serials = [str(n) for n in range(1, len(columns[0]) + 1)]
    for at in [] if "garnets" in roles else unknown:
        if not headings[at] and _is_numbers(columns[at]) and (at or columns[at] != serials):
            roles[at] = "garnets"
    for at in [at for at, role in enumerate(roles) if role == "name"][1:]:
        roles[at] = "other"
    return [
        "" if role in ("garnets", "black") and roles.count(role) > 1 else role or "other"
        for role in roles
    ]


def _seat(body: Rows, cast: PastedCast) -> None:
    roles = [column.role for column in cast.columns]
    if "name" not in roles:
        cast.problems.append(say("Choose the column that holds the names."))
    if "" in roles:
        cast.problems.append(say("Choose what each column of numbers holds."))
    for role in ("family", "garnets", "black", "guest"):
        if roles.count(role) > 1:
            cast.problems.append(say("Only one column can be: {role}.", role=ROLES[role]))
    said = {"coming": [True] * len(body), "guest": [False] * len(body)}
    for at, (_, heading, _, role) in enumerate(cast.columns):
        if role in said and any(replies := [row[at] for row in body]):
            question = say(
                "Column {column}: {question} If none does, choose “Not used” above it.",
                column=quoted(heading) if heading else at + 1,
                question=_QUESTIONS[role],
            )
            yes = cast.mean_yes(question, replies, say("Left empty"))
            said[role] = yes if role == "guest" else list(map(and_, said[role], yes))
    for row, is_coming, guest in zip(body, said["coming"], said["guest"], strict=True):
        cells = dict(zip(roles, row, strict=True))
        named = (cell for role, cell in zip(roles, row, strict=True) if role == "name" and cell)
        names = [LIST_MARK.sub("", cell) for cell in named]
        for name in [_joined(name, cells.get("family", "")) for name in names] or [""]:
            seat = Seat(name, cells.get("garnets", ""), cells.get("black", ""), guest)
            cast.add(seat, is_coming and bool(name), row)


def _joined(given: str, family: str) -> str:
    """A Korean name has its family name first, and no space."""
    is_korean = re.fullmatch("[가-힣]+", family + given)
    return family + given if is_korean else f"{given} {family}".strip()
