"""What one player may see: the room's view, and what is theirs alone."""

from msgspec.structs import replace

from ..base.words import Phrase, PlayerId
from ..games import game_of
from ..log.session import Session
from ..log.submissions import overruled
from ..show.state import Show
from .cues import Cues
from .ending import PartialEnding
from .phones import phone_offers
from .room import without_chart
from .views import PlayerView


def player_view(session: Session, cues: Cues, player: PlayerId) -> PlayerView:
    show, contest = session.show, session.show.contest
    view = PlayerView(
        public=without_chart(session, cues),
        player=player,
        out=player in show.out,
        is_guest=player in show.guests,
        has_won=_has_won(show, player),
        garnets=show.ledger.held(player),
        black_garnets=show.ledger.held(player, "black"),
        moment=show.moment,
        score=None if cues.standings else _score(show.as_seen, player),
    )
    if ending := PartialEnding.of(show, cues):
        return _during_the_ending(view, ending, session)
    if contest is None or not (show.duel or player in contest.present):
        return view
    return replace(
        view,
        game=game_of(contest).screens,
        own=contest.own(player),
        offers=tuple(offer for offer in phone_offers(show, cues) if offer.player == player),
        overruled=tuple(kind.title for kind in overruled(session, player)),
    )


def _during_the_ending(view: PlayerView, ending: PartialEnding, session: Session) -> PlayerView:
    return replace(
        view,
        has_won=view.has_won and ending.has_reached("winner"),
        garnets=max(0, view.garnets - ending.unseen(session, view.player, "garnet")),
        black_garnets=max(0, view.black_garnets - ending.unseen(session, view.player, "black")),
        # The show's own moment names the phase, which would give a tie away.
        moment="ending",
        is_waiting=True,
        score=None,
    )


def _has_won(show: Show, player: PlayerId) -> bool:
    survivors = [verdict.winner for verdict in show.episode.verdicts] if show.episode else []
    return player in (show.champion, *survivors, *(show.result.winners if show.result else ()))


def _score(show: Show, player: PlayerId) -> tuple[Phrase, int] | None:
    match = show.episode.match if show.episode and not show.duel else None
    if match and match.shows_scores and player in match.scores:
        return match.score_name, match.scores[player]
    return None
