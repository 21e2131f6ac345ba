"""Matches that stand-ins play by themselves, outside any show."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, islice
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from ..base import limits
from ..base.fields import Choice, Number, check_fields
from ..base.words import Phrase, PlayerId, Refusal, refuse, say
from ..files.scoresheets import Scoresheet, sheet_of
from ..games import GAMES, begin
from ..games.contest.entries import Play
from ..games.contest.lineup import Seating, two_teams_or_more
from ..games.contest.protocol import Contest
from ..games.contest.ranking import Scores, Tiers, flat
from ..games.contest.stand_ins import Passed, Style, next_plays
from ..games.game import Game
from ..games.gamefile import game_from
from ..games.gamefile.formulas import FormulaFailed
from ..games.gamefile.match import FileMatch
from ..games.gamefile.settlement import FileRound
from ..games.house_rules import read_rule, rule_key
from ..show.result import Result

MATCHES = Number(say("matches"), 1, limits.FORECAST_MATCHES)
PLAYERS, GARNETS = Number(say("players")), Number(say("garnets each"))
SEED = Number(say("seed"), -(10**18), 10**18)
STYLES = Choice(say("stand-ins"), {"sensible": say("sensible"), "random": say("random")})
USUAL_MATCHES = 1000
#: If this many matches go wrong before any goes right, no more are played.
_ENOUGH_FLAWS = 10
#: A match cannot go on if so many entries running are refused.
_MOST_REFUSED = 200
_ENDLESS = say(
    "The game does not end. The desk stopped it after {limit} rounds.", limit=limits.GAME_ROUNDS
)


class Trial(Struct, frozen=True, kw_only=True):
    """What a forecast is of."""

    #: A game's key, or the text of its file.
    source: str
    players: int
    #: Those that were given.
    rules: Mapping[str, Any]
    #: What the players bring. Unequal purses are dealt by lot for each match, to favour no seat.
    purses: tuple[int, ...]
    style: str
    seed: int
    #: The teams' sizes, or none for the suggested ones.
    sizes: tuple[int, ...]

    @classmethod
    def of(
        cls,
        game: Game,
        players: int,
        rules: Mapping[str, str],
        garnets: int | Sequence[int] = 1,
        style: str | None = None,
        seed: int = 0,
        sizes: Sequence[int] = (),
    ) -> "Trial":
        """With the house rules as they were typed. Refuses what cannot be played."""
        if game.hosts_own:
            raise refuse("The desk does not know the rules of {game}.", game=game.name)
        purses: Any = (*garnets,) if isinstance(garnets, list | tuple) else (garnets,)
        for field, value in ((PLAYERS, players), (SEED, seed), *((GARNETS, it) for it in purses)):
            field.check(value)
        if players not in game.seats:
            raise game.wrong_count(players)
        if sizes and sum(sizes) != players:
            raise refuse(
                "Teams of {sizes} are not {count} players.", sizes=(*sizes,), count=players
            )
        if (style := STYLES.read(style or game.usual_style)) not in game.styles:
            raise refuse("{game} has only random stand-ins.", game=game.name)
        trial = cls(
            source=game.source or game.key,
            players=players,
            rules={rule_key(key): read_rule(game, key, text) for key, text in rules.items()},
            purses=purses,
            style=style,
            seed=seed,
            sizes=tuple(sizes),
        )
        trial.opening()
        return trial

    @property
    def game(self) -> Game:
        return GAMES.get(self.source) or game_from(self.source)

    @property
    def seats(self) -> tuple[PlayerId, ...]:
        return tuple(ascii_uppercase[: self.players])

    @property
    def teams(self) -> Tiers:
        if not self.game.needs_teams:
            return ()
        queue = iter(self.seats)
        given = tuple(tuple(islice(queue, size)) for size in self.sizes)
        return given or two_teams_or_more(self.seats)

    def opening(self) -> Contest:
        game = self.game
        seating = Seating(self.seats, "alone" if game.is_duel else "main", self.teams)
        start: Any = game.start_offer(seating).entry
        if self.rules:
            check_fields(rules := game.rules(**self.rules))
            start = replace(start, rules=asdict(rules) if game.source else rules)
        return begin(start)

    @property
    def brought(self) -> int:
        """By the whole table, on average."""
        return round(self.players * sum(self.purses) / len(self.purses))

    def held(self, lot: Random) -> Scores:
        times = -(-self.players // len(self.purses))
        return dict(zip(self.seats, lot.sample(self.purses * times, self.players), strict=True))


class Flaw(NamedTuple):
    """What went wrong in a match."""

    reason: Phrase
    #: The match, if it is the first with this flaw.
    sheet: Scoresheet | None
    round: int


class Played(NamedTuple):
    """What a forecast keeps of one match."""

    rounds: int
    #: To the whole table, less what it cost; and to the winner, or the best paid of equal winners.
    paid: int
    to_winner: int | None
    #: The seats that came first, counted from 0.
    first: tuple[int, ...]
    #: How many were level as the worst candidates.
    last: int
    flaw: Flaw | None = None


class _Table:
    """One match under way, with the purses that it changes."""

    def __init__(self, contest: Contest, held: Scores) -> None:
        self.held, self._booked = dict(held), 0
        self.contest = contest.holding(self.held.__getitem__)
        self._book()

    def play(self, entry: Play) -> Play:
        entry = self.contest.complete(entry)
        self.contest = self.contest.play(entry, self.held.__getitem__)
        if len(self.contest.payments) > self._booked:
            self._book()
        return entry

    def _book(self) -> None:
        for payment in self.contest.payments[self._booked :]:
            self.held[payment.player] += payment.amount
        self._booked = len(self.contest.payments)


def play_out(
    opening: Contest,
    held: Scores,
    style: Style,
    lot: Random,
    watcher: Callable[[Play], object] | None = None,
) -> tuple[Contest, Phrase | None]:
    """The match as far as it gets, and what is wrong with it. `watcher` is shown each entry."""
    table, passed, refused = _Table(opening, held), Passed(), 0
    try:
        while not table.contest.finished:
            entry = None
            plays = next_plays(lambda: table.contest, table.held.__getitem__, style, lot, passed)
            for entry in plays:
                try:
                    entry, refused = table.play(entry), 0
                except Refusal as refusal:
                    if (
                        isinstance(refusal, FormulaFailed)
                        or (refused := refused + 1) > _MOST_REFUSED
                    ):
                        raise
                    continue
                if watcher:
                    watcher(entry)
            if entry is None:
                break
    except Refusal as refusal:
        return table.contest, refusal.phrases[0]
    return table.contest, _flaw_of(table.contest)


def _flaw_of(contest: Contest) -> Phrase | None:
    if not isinstance(contest, FileMatch):
        return None
    if not contest.finished:
        return say("A formula has failed, in {fault}", fault=contest.failure or "")
    return _ENDLESS if contest.was_cut_off else next(iter(contest.verdict.remarks), None)


def _sheet(contest: Contest) -> Scoresheet | None:
    """With the answers of the round that could not be settled."""
    if not isinstance(contest, FileMatch):
        return None
    if not contest.finished:
        run = contest.run.closed(contest.script)
        step = FileRound(round=contest.round, changes={}, script=contest.script, run=run)
        contest = replace(contest, steps=(*contest.steps, step))
    return sheet_of(contest, {player: player for player in contest.players})


def is_enough(count: int, wanted: int, any_is_sound: bool) -> bool:
    return count >= (wanted if any_is_sound else min(wanted, _ENOUGH_FLAWS))


def play_matches(
    trial: Trial, wanted: int, first: int = 0, any_is_sound: bool = False
) -> Iterator[Played]:
    """The rest of a forecast's matches, after `first` have been played."""
    opening, style = trial.opening(), trial.game.styles[trial.style]
    told: set[Phrase] = set()
    for index in count(first):
        if is_enough(index, wanted, any_is_sound):
            return
        # Each has its own lot, so the figures are the same however the work is divided.
        lot = Random(f"{trial.seed} {index}")
        contest, reason = play_out(opening, trial.held(lot), style, lot)
        flaw = None
        if reason:
            flaw = Flaw(reason, None if reason in told else _sheet(contest), contest.round)
            told.add(reason)
        any_is_sound |= flaw is None
        yield _played(contest, flaw)


def _played(contest: Contest, flaw: Flaw | None) -> Played:
    result = Result.of(contest)
    garnets, first = result.garnets, flat(result.outcome.winners[:1])
    return Played(
        rounds=contest.steps[-1].round if contest.steps else 0,
        paid=sum(garnets.values()),
        to_winner=max((garnets[player] for player in first), default=None),
        first=tuple(map(contest.players.index, first)),
        last=len(flat(result.outcome.candidates[:1])),
        flaw=flaw,
    )
