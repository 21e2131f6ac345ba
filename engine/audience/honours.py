"""The figures under a winner's, a leaver's or the champion's name on the stage."""

from ..base.words import Phrase, PlayerId, Value, say
from ..log.departures import departures_in
from ..log.session import Session
from ..show.progress import finishing_places, wins_of
from .scenes import Scene

Honours = tuple[tuple[Phrase, Value], ...]


def honours(
    session: Session, scene: Scene, leavers: tuple[PlayerId, ...], standings: bool
) -> Honours:
    """Without `standings`, there is no score or balance among them."""
    show = session.show
    if scene == "winner" and show.episode and standings:
        result = show.episode.result
        # A ruling may name a winner who has not played, and so has no score.
        score, *others = {result.scores.get(player) for player in result.winners} or {None}
        if score is not None and not others and result.has_scores and not result.outcome.knockout:
            return ((result.contest.score_name, score),)
    player = show.champion if scene == "champion" else leavers[0] if len(leavers) == 1 else None
    if player is None:
        return ()
    figures: dict[Phrase, Value] = {label: n for label, n in wins_of(show, player).items() if n}
    if player == show.champion:
        return (*figures.items(), (say("Garnets"), show.ledger.held(player)))
    if standings:
        left = (it for applied in reversed(session.applied) for it in departures_in(applied))
        ledger = next(it for it in left if it.player == player).before.ledger
        held = ledger.seen if show.ledger.secrets else ledger.held
        figures[say("Garnets at the end")] = held(player)
    return ((say("Place"), finishing_places(show)[player]), *figures.items())
