"""A rehearsal: a copy of a set-up, in which stand-ins take the players' part."""

from collections.abc import Container, Iterator
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from ..audience.cues import Cues
from ..audience.phones import phone_offers
from ..base.entry import Entry
from ..base.words import PlayerId, Refusal
from ..games import duels_to_draw, game_of, suggest_game
from ..games.contest.entries import Play, Start
from ..games.contest.lineup import Seating
from ..games.contest.protocol import Contest
from ..games.contest.stand_ins import Passed, Style, answer, is_asked, next_plays
from ..games.gamefile.formulas import FormulaFailed
from ..log.session import Session, SessionInfo
from ..show.entries import VERDICT_ENTRIES, Join, Reseat
from ..show.offers import offers
from ..show.referee import apply, complete
from ..show.rulings import Withdraw
from ..show.state import Show

_INVENTED = "Ada", "Ben", "Cleo", "Dev", "Eun", "Finn"
#: After so many changes, whoever leads has won a duel that the desk does not referee.
_CHANGES_BY_LOT = 5


def copy_of(session: Session, start: Start) -> Session:
    """The cast as the room knows it, and this start. A duel is played on its own.

    Any phone may take any seat in the copy, so it has none of the show's entries.
    """
    show, copy = session.show, Session(SessionInfo.new(session.info.title))
    copy.record(replace(show.terms, first_episode=show.episode_number, edition=UNSET))
    for player, name in show.names.items():
        purse = show.ledger.seen(player), show.ledger.seen(player, "black")
        copy.record(Join(player, name, *purse, guest=player in show.guests))
    for player in (it for it in show.names if it in show.out):
        copy.record(Withdraw(player, reason="–"))
    if show.seats:
        copy.record(Reseat(tuple((player, at) for at, player in enumerate(show.active, 1))))
    copy.record(start if start.role == "main" else replace(start, role="alone"))
    return copy


def first_night() -> Session:
    """An invented cast, at the start of the game that the desk would suggest."""
    session = Session(SessionInfo.new("Garnet Desk"))
    for name in _INVENTED:
        session.record(Join("", name))
    session.record(suggest_game(len(_INVENTED)).start_offer(Seating(session.show.active)).entry)
    return session


class StandIns:
    """They play one rehearsal. Until its log changes, they always do the same."""

    def __init__(self) -> None:
        #: By the show's moment.
        self._passed: dict[str, Passed] = {}

    def from_a_phone(
        self, session: Session, cues: Cues, people: Container[PlayerId]
    ) -> tuple[PlayerId, Play] | None:
        """What one of them sends now. None sits where one of these `people` does."""
        show, lot = session.show, _lot(session)
        if (contest := show.contest) is None:
            return None
        passed = self._passed.setdefault(show.moment, set())
        for offer in phone_offers(show, cues):
            if offer.locked or offer.player in people or not is_asked(offer, contest, passed):
                continue
            if entry := answer(offer, contest, _style(contest), lot, passed):
                return offer.player or "", entry
        return None

    def next_entry(self, session: Session) -> Entry | None:
        """Whatever comes next, the dealer's part included. None where the host has to choose."""
        show, lot = session.show, _lot(session)
        if winner := _duel_winner(show, lot):
            return winner
        if contest := show.contest:
            passed = set(self._passed.get(show.moment, ()))
            plays = next_plays(lambda: contest, show.ledger.held, _style(contest), lot, passed)
            return next(_accepted(show, plays), None)
        offered = offers(show)
        steps = [offer.entry for offer in offered if offer.due]
        if show.duel_role in ("death_match", "final"):
            games = duels_to_draw([duel.contest.title for duel in show.duels])
            starts = (offer.entry for offer in offered)
            steps = [it for it in starts if isinstance(it, Start) and game_of(it) in games]
        elif any(isinstance(step, Start) for step in steps):
            return None
        return lot.choice(steps) if steps else None


def _accepted(show: Show, plays: Iterator[Play]) -> Iterator[Play]:
    """An action that is on offer may still spoil an answer. A formula's failure is told."""
    for entry in plays:
        try:
            apply(show, complete(show, entry))
        except FormulaFailed:
            raise
        except Refusal:
            continue
        yield entry


def _lot(session: Session) -> Random:
    return Random(f"{session.info.id} {session.revision}")


def _style(contest: Contest) -> Style:
    game = game_of(contest)
    return game.styles[game.usual_style]


def _duel_winner(show: Show, lot: Random) -> Entry | None:
    if (duel := show.duel) is None:
        return None
    contest = duel.contest
    is_long_enough = not duel.is_refereed and len(contest.steps) >= _CHANGES_BY_LOT
    if not (duel.earned or contest.finished or is_long_enough):
        return None
    return VERDICT_ENTRIES[duel.role](duel.earned or lot.choice(contest.ranking()[0]))


def is_a_stop(before: Show, after: Show, to_the_end: bool) -> bool:
    """Whether Play on stops here: at the end of a match, a duel or an episode, or else sooner."""
    was, now = before.contest, after.contest
    if before.duel:
        has_ended = after.duel is None or after.duel.earned != before.duel.earned
    else:
        has_ended = (was is not None and now is None) or len(after.past) > len(before.past)
    if has_ended or to_the_end:
        return has_ended
    return was is None or now is None or len(now.steps) > len(was.steps)
