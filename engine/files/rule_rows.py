"""The rows of a scoresheet that set house rules. A misspelt rule is refused, not skipped."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Any

from ..base.fields import fields_of, fold
from ..base.voice import LANGUAGES, Voice
from ..base.words import Refusal, quoted, refuse, say
from ..games.game import Game
from ..games.house_rules import RULES, read_rule, rule_key
from ..games.scoresheet import Row

_LABEL = r"(?:(?:house )?rules?|규칙|룰)"
_LABEL_CELL = re.compile(rf"(?:^|,){_LABEL}(?:[.:]?(?=,|$)|:| (?=[\w -]+=))")
#: A few words with a number, which count as a rule if they are close to a rule's name.
_FIGURE = re.compile(r"(?:^|,)(?:([^\d,:]{3,40})[:,][ ,]*\d+|\d+ ([^\d,:]{3,40}))(?=,|$)")
#: Sure signs of a rule: `key=value`, a word with an underscore and then a value, or a long name.
_TELLING = re.compile(
    r"\w=[^=]|[a-z]_[a-z_]+[ :,]+\w+(?:,|$)|"
    + "|".join(rf"\b{key.replace('_', '[ _-]')}\b" for key in RULES if "_" in key)
)


@cache
def _names(own: type) -> dict[str, str]:
    """Each rule's key, by that key and by its label at the desk. It loads every language."""
    return {
        rule_key(name): key
        for key, field in (RULES | fields_of(own)).items()
        for name in (key, *(Voice(language)(field.label) for language in LANGUAGES))
    }


@cache
def _named(own: type) -> re.Pattern[str]:
    """A rule's name, and what people put between it and its value in place of `=`."""
    names = (re.escape(name).replace("_", "[ _-]") for name in _names(own))
    return re.compile(
        rf"(?<![\w=+])({'|'.join(names)})"
        r"(?: ?[:,=][ ,]*(?=[^,])| (?:[-–] )?(?=\d+(?:[,;]|$)))"
    )


def house_rules(rows: Iterable[Row], game: Game) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    problems = []
    for row in rows:
        for setting in settings(row, game):
            key, equals, text = setting.partition("=")
            try:
                if not equals:
                    raise refuse("{value} is not a rule; expected key=value", value=quoted(setting))
                value = read_rule(game, key, text)
                if rules.setdefault(rule_key(key), value) != value:
                    raise refuse("the rule {key} is given twice", key=quoted(key))
            except Refusal as refusal:
                problems.append(say("row {row}: {reason}", row=row.number, reason=refusal.reasons))
    if problems:
        raise Refusal(*problems)
    return rules


def settings(row: Row, game: Game) -> list[str]:
    """What a row sets, each as `key=value` if it is legible. A title sets nothing."""
    written = re.sub(r" ?([=+]) ?", r"\1", ",".join(fold(cell) for cell in row.cells if cell))
    text, labels = _LABEL_CELL.subn(",", written)
    own: type = game.rules
    text = _named(own).sub(lambda named: f"{_names(own)[rule_key(named[1])]}=", text)
    nearly = (
        get_close_matches(rule_key("".join(it)), _names(own), 1, 0.75)
        for it in _FIGURE.findall(text)
    )
    if not (labels or _TELLING.search(text) or any(nearly)):
        return []
    # A space parts two settings only after a value: a key may be typed with spaces.
    parts = re.split("[,;]", re.sub(r"(=[^\s,;]+) (?=[\w -]+=)", r"\1,", text))
    return [part.strip() for part in parts if part.strip()]


def is_footnote(row: Row, game: Game) -> bool:
    """Whether a row below the header holds nothing but house rules."""
    first, *others = filter(None, row.cells)
    return bool(_LABEL_CELL.match(fold(first)) or not others) and any(
        rule_key(setting.partition("=")[0]) in RULES | fields_of(game.rules)
        for setting in settings(row, game)
    )
