"""A match's ending, which the dealer gives the room a beat at a time."""

from collections import defaultdict
from typing import get_args

from msgspec import Struct

from ..base.words import Phrase, PlayerId
from ..games.contest.ranking import excluding, flat
from ..games.contest.steps import Payment
from ..log.session import Session
from ..show.episode import Episode
from ..show.ledger import Currency
from ..show.result import Result
from ..show.state import Show
from .cues import Beat, Cues

_ORDER: tuple[Beat, ...] = get_args(Beat)


class Place(Struct, frozen=True):
    rank: int
    #: None for the places that later beats reveal.
    player: PlayerId | None = None
    score: int | None = None


class Award(Struct, frozen=True):
    player: PlayerId
    garnets: int
    reasons: tuple[Phrase, ...]


class PartialEnding(Struct, frozen=True):
    """An ending that the room has not seen whole."""

    episode: Episode
    #: The beats that have something to show.
    beats: tuple[Beat, ...]
    beat: Beat

    @classmethod
    def of(cls, show: Show, cues: Cues) -> "PartialEnding | None":
        episode = show.episode
        if cues.ending is None or episode is None or not episode.match.finished:
            return None
        result = episode.result
        are_late = _prizes_tell_the_winner(result)
        shows = {
            "places": any(place.player for place in places(result, scores=False)),
            "prizes": bool(result.awards) and not are_late,
            "winner": bool(result.winners),
            "late_prizes": are_late,
        }
        beats = tuple(beat for beat in _ORDER if shows.get(beat, True))
        # A correction may have taken the cued beat away.
        reached = [beat for beat in beats if _ORDER.index(beat) <= _ORDER.index(cues.ending)]
        return cls(episode, beats, reached[-1])

    @property
    def before(self) -> Beat | None:
        at = self.beats.index(self.beat)
        return self.beats[at - 1] if at else None

    @property
    def after(self) -> Beat | None:
        """None after the last beat. The room is then shown the candidate, and all the rest."""
        return next(iter(self.beats[self.beats.index(self.beat) + 1 :]), None)

    def has_reached(self, beat: Beat) -> bool:
        return _ORDER.index(self.beat) >= _ORDER.index(beat)

    def last_entry(self, session: Session) -> int:
        """The index of the entry that ended the match."""
        for at in reversed(range(len(session.applied))):
            episode = session.applied[at].before.episode
            if episode is None or not episode.match.finished:
                return at
        return 0

    def unseen(self, session: Session, player: PlayerId, currency: Currency) -> int:
        """What the end of the match has paid this player, and the room has not been shown."""
        episode, unseen = self.episode, 0
        amount, paid_in = episode.winners_prize
        if (player, currency) == (episode.black_garnet, paid_in) and not self.has_reached("winner"):
            unseen += amount
        prizes: Beat = "late_prizes" if "late_prizes" in self.beats else "prizes"
        if currency == "garnet" and not self.has_reached(prizes):
            in_play = session.applied[self.last_entry(session)].before.episode
            earlier = in_play.result.garnets.get(player, 0) if in_play else 0
            unseen += episode.result.garnets.get(player, 0) - earlier
        return unseen


def places(result: Result, scores: bool) -> tuple[Place, ...]:
    if not result.has_scores:
        return ()
    held_back = _held_back(result)
    return tuple(
        Place(rank)
        if player in held_back
        else Place(rank, player, result.scores[player] if scores else None)
        for player, rank in result.ranks.items()
    )


def _held_back(result: Result) -> set[PlayerId]:
    """The winners and candidates, and all whose rank or prize would give those away."""
    outcome = result.outcome
    if outcome.knockout:  # A knockout's winners are known as they leave the table.
        return set(flat(outcome.candidates))
    decisive = {*result.winners, *flat(outcome.candidates[:1])}
    others = excluding(result.ranking, decisive)
    return {*decisive, *flat(others[:1] + others[-1:]), *(it.player for it in result.awards)}


def _prizes_tell_the_winner(result: Result) -> bool:
    """Whether a winner's prize is one that nobody else has."""
    paid = {award.player: award.garnets for award in awards(result)}
    theirs = {garnets for player, garnets in paid.items() if player in result.winners}
    others = {garnets for player, garnets in paid.items() if player not in result.winners}
    return not result.outcome.knockout and not theirs <= others


def awards(result: Result) -> tuple[Award, ...]:
    paid: defaultdict[PlayerId, list[Payment]] = defaultdict(list)
    for payment in result.awards:
        paid[payment.player].append(payment)
    return tuple(
        Award(player, sum(it.amount for it in own), tuple(dict.fromkeys(it.reason for it in own)))
        for player, own in paid.items()
    )
