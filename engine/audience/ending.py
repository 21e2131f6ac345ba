"""A match's ending, which the dealer gives the room a beat at a time."""

from collections import defaultdict
from typing import get_args

from msgspec import Struct

from ..contest.ranking import flat
from ..contest.steps import Payment
from ..cues import Beat, Cues
from ..log.session import Session
from ..show.episode import Episode
from ..show.result import Result
from ..show.state import Show
from ..words import Phrase, PlayerId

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


class Pace(Struct, frozen=True):
    """An ending that the room has not seen whole."""

    episode: Episode
    #: Those with something to show.
    beats: tuple[Beat, ...]
    beat: Beat

    @classmethod
    def of(cls, show: Show, cues: Cues) -> "Pace | None":
        episode = show.episode
        if cues.ending is None or episode is None or not episode.match.finished:
            return None
        result = episode.result
        shows = {
            "places": any(place.player for place in places(result, scores=False)),
            "prizes": bool(result.awards),
            "winner": bool(result.winners),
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
        """None is the candidate, and with that all the rest."""
        return next(iter(self.beats[self.beats.index(self.beat) + 1 :]), None)

    def has_reached(self, beat: Beat) -> bool:
        return _ORDER.index(self.beat) >= _ORDER.index(beat)

    def unseen_garnets(self, session: Session, player: PlayerId) -> int:
        """What the end of the match has paid them, and the room has not been shown."""
        if self.has_reached("prizes"):
            return 0
        episodes = (line.before.episode for line in reversed(session.lines))
        in_play = next(it for it in episodes if it is None or not it.match.finished)
        earlier = in_play.result.garnets.get(player, 0) if in_play else 0
        return self.episode.result.garnets.get(player, 0) - earlier

    def unseen_black_garnets(self, player: PlayerId) -> int:
        return int(player == self.episode.black_garnet and not self.has_reached("winner"))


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
    """The winners and the candidates, and at a large table enough others to keep it guessing."""
    outcome = result.outcome
    if outcome.knockout:  # Its winners are known as they leave.
        return set(flat(outcome.candidates))
    decisive = {*result.winners, *flat(outcome.candidates[:1])}
    near = {*decisive, *list(result.ranks)[-2:], *(it.player for it in result.awards)}
    return near if result.ranks.keys() - near else decisive


def awards(result: Result) -> tuple[Award, ...]:
    paid: defaultdict[PlayerId, list[Payment]] = defaultdict(list)
    for payment in result.awards:
        paid[payment.player].append(payment)
    return tuple(
        Award(player, sum(it.amount for it in own), tuple(dict.fromkeys(it.reason for it in own)))
        for player, own in paid.items()
    )
