"""The names that a game file brings in as it is read, and the formulas and sentences over them."""

import keyword
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from ...base import limits
from ...base.fields import Listed, tidy
from ...base.voice import LANGUAGES
from ...base.words import Refusal, literally, quoted, refuse, say
from .formulas import Compiler, Formula, Scope, UnknownName, wrong_kind
from .script import Sentence, Things
from .source import Section, unknown
from .table import BUILT_IN, LISTS, Audience, Column, Kind, fits

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_RESERVED = ("my", "true", "false", "remarks", "is_winner", "is_candidate")
#: Stands in for a formula with a fault. A file that has one is never played.
BROKEN = Formula("", 0, "unknown", lambda place: 0, False, 0, frozenset(), ())


@dataclass
class Names:
    columns: dict[str, Column] = field(default_factory=lambda: {it.name: it for it in BUILT_IN})
    things: dict[str, Things] = field(default_factory=dict)
    #: What `[columns]` says of each, whether or not it has been filled yet.
    declared: dict[str, Section] = field(default_factory=dict)
    #: Every column that some step fills.
    to_come: frozenset[str] = frozenset()
    #: The steps being read are those of the start, whose columns outlast a round.
    is_start: bool = True
    #: Each with the column that it fills, if any.
    formulas: list[tuple[Formula, str]] = field(default_factory=list)
    #: By column, the words that are written into it, and the columns that it is made from.
    _words: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _sources: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    _compiled: list[tuple[Section, str, Compiler]] = field(default_factory=list)

    # Columns

    def add(self, column: Column, words: Iterable[str] = ()) -> Column:
        name = column.name
        is_plain = name.isidentifier() and unicodedata.normalize("NFKC", name) == name
        if not is_plain or name.startswith("_") or len(name) > limits.OPTION_LENGTH:
            raise refuse(
                "{name} cannot be a name. Use up to {limit} letters, digits and _, and begin with "
                "a letter.",
                name=quoted(name),
                limit=limits.OPTION_LENGTH,
            )
        if name in self.columns or name in _RESERVED or keyword.iskeyword(name):
            raise taken(name)
        count = len(self.columns) - len(BUILT_IN) + 1
        limits.check_limit(say("The number of names"), count, limits.GAME_NAMES)
        self.columns[name] = column
        self._words[name] += words
        return column

    def filled(self, new: Column, varies: bool) -> Column:
        """The column that a step fills. It is `new` the first time, but for what is declared."""
        name = new.name
        if (column := self.columns.get(name)) is None:
            column = self.add(self._as_declared(new._replace(kept=self.is_start)))
        if column.is_fixed:
            raise taken(name)
        if not fits(new.kind, column.kind):
            raise wrong_kind(name, new.kind, column.kind)
        if column.things not in (None, new.things):
            raise refuse(
                "{name} has a cell for each of {things}, so its step needs for_each.",
                name=quoted(name),
                things=quoted(column.things or ""),
            )
        if column.once and varies:
            raise refuse(
                "{name} is one value for the table, but this differs by player. List it under "
                "[columns] without “once”, or use sum, count, min or max.",
                name=quoted(name),
            )
        return column

    def _as_declared(self, column: Column) -> Column:
        if (said := self.declared.get(column.name)) is None:
            return column
        seen_by = said.get("seen_by", str) or column.seen_by
        if seen_by not in get_args(Audience):
            said.fault(unknown(seen_by, get_args(Audience)), "seen_by")
        things = self.each(said) or column.things
        once, is_printed = bool(said.get("once", bool)), bool(said.get("printed", bool))
        return column._replace(once=once, seen_by=seen_by, things=things, is_printed=is_printed)

    def each(self, section: Section) -> str | None:
        name: str | None = section.get("for_each", str)
        if name is None or name in self.things:
            return name
        section.fault(unknown(name, self.things), "for_each")
        self.things[name] = Things((), None)
        return name

    def times(self, each: str | None) -> int:
        return len(self.things[each].words) if each else 1

    # Formulas and sentences

    def formula(
        self,
        section: Section,
        key: str,
        wanted: Kind = "unknown",
        each: str | None = None,
        into: str = "",
    ) -> Formula | None:
        """None if there is none. `into` names the column that takes its words."""
        if key not in section.data:
            return None
        written: Any = section.data[key]
        with section.at(key):
            if isinstance(written, list):
                written = repr(list(words_in(written, key)))
            elif isinstance(written, bool):
                written = str(written).lower()
            elif not isinstance(written, str | int):
                raise refuse("Give a whole number, or a formula in quotes.")
            formula = self._compile(section, key, str(written), each, into)
            if not fits(formula.kind, wanted):
                raise wrong_kind(formula.text, formula.kind, wanted)
            return formula
        return BROKEN

    def one_or_some(
        self, section: Section, key: str, kind: Kind, each: str | None, into: str = ""
    ) -> Formula | None:
        """A value of this kind, or a list of such."""
        formula = self.formula(section, key, each=each, into=into)
        if formula and not (fits(formula.kind, kind) or formula.kind == LISTS.get(kind)):
            section.fault(wrong_kind(formula.text, formula.kind, kind), key)
        return formula

    def for_the_table(self, section: Section, key: str, wanted: Kind = "unknown") -> Formula | None:
        formula = self.formula(section, key, wanted)
        if formula and formula.varies:
            differs = refuse(
                "{formula} differs by player, but one value is needed here. Use count, sum, min "
                "or max.",
                formula=quoted(formula.text),
            )
            section.fault(differs, key)
        return formula

    def _compile(
        self, section: Section, key: str, text: str, each: str | None, into: str = ""
    ) -> Formula:
        compiler = Compiler(text, Scope(self.columns, each, self.to_come))
        try:
            formula = compiler.formula(section.line(key))
        except UnknownName as missing:
            if any(missing.name in words for words in self._words.values()):
                raise refuse("Put the word {word} in 'single quotes'.", word=missing.name) from None
            raise
        self.formulas.append((formula, into))
        self._compiled.append((section, key, compiler))
        if formula.kind in ("word", "words"):
            self._words[into] += compiler.made
            self._sources[into] |= compiler.reads
        return formula

    def sentence(
        self, section: Section, key: str, texts: dict[str, str], each: str | None = None
    ) -> Sentence:
        places: dict[str, str] = {}
        formulas, templates = {}, {}
        for language, text in texts.items():
            own, its_key = (
                (section.part(key), language) if _is_table(section, key) else (section, key)
            )
            parts = _PLACEHOLDER.split(text)
            if re.search("[{}]", "".join(parts[::2])):
                own.fault(refuse("A {{ or a }} here has no partner."), its_key)
            for written in (it for it in parts[1::2] if it not in places):
                place = places[written] = f"v{len(places)}"
                with own.at(its_key):
                    formulas[place] = self._compile(own, its_key, written, each)
            templates[language] = "".join(
                f"{{{places[part]}}}" if at % 2 else literally(part)
                for at, part in enumerate(parts)
            )
        return Sentence(templates, formulas)

    # Words

    def words_of(self, *names: str) -> tuple[str, ...]:
        """Every word that these columns can come to hold, in the order of the file."""
        reached = list(names)
        for name in reached:
            reached += self._sources[name].difference(reached)
        own = {word for name in reached for word in self._words[name]}
        return tuple(word for word in self.words if word in own)

    def written_into(self, name: str) -> list[str]:
        return self._words[name]

    @property
    def words(self) -> dict[str, None]:
        return {word: None for words in self._words.values() for word in words}

    def check_words(self) -> None:
        """A word that no column can hold is misspelt. That is known once every step is read."""
        for section, key, compiler in self._compiled:
            read = map(self.columns.get, compiler.reads)
            if compiler.compared and all(it and it.kind != "unknown" for it in read):
                possible = self.words_of(*compiler.reads, compiler.scope.each or "_")
                for word in (it for it in compiler.compared if it not in possible):
                    section.fault(unknown(word, possible), key)


def texts(section: Section, key: str) -> dict[str, str]:
    """Text is written once, or once for each language."""
    if not _is_table(section, key):
        found = {"en": section.get(key, str)}
    else:
        section.part(key).allow(*LANGUAGES)
        found = {language: section.part(key).get(language, str) for language in LANGUAGES}
    return {language: tidy(text) for language, text in found.items() if text and tidy(text)}


def words_in(written: list[Any], key: str) -> tuple[str, ...]:
    """A list of words, such as a question's options."""
    if not written or not all(isinstance(it, str) for it in written):
        raise refuse(
            "{key} takes a list of words in quotes. For numbers, give “from” and “to”.",
            key=quoted(key),
        )
    Listed(say("{line}", line=key), limits.OPTIONS, limits.OPTION_LENGTH).check(written)
    return tuple(map(tidy, written))


def _is_table(section: Section, key: str) -> bool:
    return isinstance(section.data.get(key), dict)


def taken(name: str) -> Refusal:
    return refuse("The name {name} has a meaning already. Choose another.", name=quoted(name))
