"""What one player may see: the room's view, and what is theirs alone."""

from msgspec.structs import replace

from ..base.words import Phrase, PlayerId, say
from ..games import game_of
from ..games.contest.boards import Own
from ..log.session import Session
from ..log.submissions import overruled
from ..show.state import Show
from .cues import Cues
from .ending import PartialEnding
from .phones import phone_offers
from .room import without_chart
from .secrets import secrets_of
from .situation import purse_gap, situation
from .views import PlayerView, Situation


def player_view(session: Session, cues: Cues, player: PlayerId) -> PlayerView:
    show, contest, public = session.show, session.show.contest, without_chart(session, cues)
    own = contest.own(player) if contest and (show.duel or player in contest.present) else None
    ending = PartialEnding.of(show, cues)
    view = PlayerView(
        public=public,
        player=player,
        situation=_in_suspense(ending, player)
        if ending and player not in show.out
        else situation(session, public, player, own or Own()),
        secrets=secrets_of(session, cues, player),
        purse_gap=None if ending else purse_gap(show.ledger, player),
        garnets=show.ledger.held(player),
        black_garnets=show.ledger.held(player, "black"),
        moment=show.moment,
        score=None if cues.standings else _score(show, player),
    )
    if ending:
        return _during_the_ending(view, ending, session)
    if contest is None or own is None:
        return view
    return replace(
        view,
        game=game_of(contest).screens,
        own=own,
        offers=tuple(offer for offer in phone_offers(show, cues) if offer.player == player),
        overruled=tuple(kind.title for kind in overruled(session, player)),
    )


def _during_the_ending(view: PlayerView, ending: PartialEnding, session: Session) -> PlayerView:
    return replace(
        view,
        garnets=max(0, view.garnets - ending.unseen(session, view.player, "garnet")),
        black_garnets=max(0, view.black_garnets - ending.unseen(session, view.player, "black")),
        # The show's own moment names the phase, which would give a tie away.
        moment="ending",
        score=None,
    )


def _in_suspense(ending: PartialEnding, player: PlayerId) -> Situation:
    if ending.has_reached("winner") and player in ending.episode.winners:
        return Situation(say("You have won."))
    return Situation(say("The match is over. Watch the stage."))


def _score(show: Show, player: PlayerId) -> tuple[Phrase, int] | None:
    """The true one, with their private gifts, if the game tells its scores at all."""
    if show.duel or not (show.episode and (seen := show.as_seen.episode)):
        return None
    match = show.episode.match
    if seen.match.shows_scores and player in match.scores:
        return match.score_name, match.scores[player]
    return None
