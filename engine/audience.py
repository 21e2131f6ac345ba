"""What the room and each player may see. A view lists its facts; it is never a censored state."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from .cues import Cues, Timer
from .entry import Entry
from .games.base import Match, Play, Start, ranks
from .log.session import Session
from .show.episode import Duel, Episode
from .show.ledger import Currency
from .show.state import Show
from .words import Phrase, PlayerId, Value, refuse


class Standing(Struct, frozen=True):
    player: PlayerId
    rank: int | None
    score: int | None
    garnets: int
    black_garnets: int
    token: bool
    out: bool


class MatchView(Struct, frozen=True):
    game: str
    title: Value
    score_name: Phrase
    low_wins: bool
    brief: list[Phrase]
    board: Any
    chances: list[Phrase]
    last_step: list[Phrase]


class PublicView(Struct, frozen=True):
    title: str
    place: Phrase
    names: dict[PlayerId, str]
    scene: str
    timer: Timer
    caption: str = ""
    cast: tuple[PlayerId, ...] = ()
    standings: tuple[Standing, ...] = ()
    match: MatchView | None = None
    winners: tuple[PlayerId, ...] = ()
    candidates: tuple[PlayerId, ...] = ()
    tokens: tuple[PlayerId, ...] = ()
    duellists: tuple[PlayerId, ...] = ()
    duels: tuple[Duel, ...] = ()
    prize: str = ""


class PlayerView(Struct, frozen=True):
    public: PublicView
    player: PlayerId
    out: bool
    garnets: int
    black_garnets: int
    game: str | None
    own: Any
    moment: str


def standings(show: Show, purse: Callable[[PlayerId, Currency], int]) -> tuple[Standing, ...]:
    """The table, best first: by the open match, or between episodes by garnets."""
    episode = show.episode
    places = ranks(episode.match.ranking()) if episode else {}
    rows = [
        Standing(
            player,
            places.get(player),
            episode.match.scores.get(player) if episode else None,
            purse(player, "garnet"),
            purse(player, "black"),
            episode is not None and player in episode.safe,
            player in show.out,
        )
        for player in show.names
        if player not in show.out or player in places
    ]
    return tuple(sorted(rows, key=lambda row: (row.rank is None, row.rank or -row.garnets)))


def public_view(session: Session, cues: Cues) -> PublicView:
    show, episode = session.show, session.show.episode
    view = PublicView(session.cover.title, show.place, show.names, "title", cues.timer)
    if cues.scene == "title":
        return replace(view, caption=cues.caption)
    view = replace(
        view,
        scene=_scene(session, cues),
        cast=show.active,
        standings=standings(show, show.ledger.seen) if cues.standings else (),
    )
    if episode is not None:
        return _with_episode(view, episode, cues)
    if show.champion:
        return replace(view, winners=(show.champion,), prize=show.prize)
    if show.final and show.in_final:
        return replace(view, duellists=show.final.players, duels=show.final.games)
    return view


def player_view(session: Session, cues: Cues, player: PlayerId) -> PlayerView:
    show = session.show
    match = show.match if show.match and player in show.match.present else None
    return PlayerView(
        public=public_view(session, cues),
        player=player,
        out=player in show.out,
        garnets=show.ledger.held(player),
        black_garnets=show.ledger.held(player, "black"),
        game=match.game if match else None,
        own=match.private(player) if match else None,
        moment=show.moment,
    )


def admit(show: Show, player: PlayerId, entry: Entry, moment: str) -> None:
    """Refuse what this player's phone may not send, having last seen `moment`."""
    if not isinstance(entry, Play) or getattr(entry, "player", None) != player:
        raise refuse("Only the dealer can enter that.")
    if show.match is None or moment != show.moment:
        raise refuse("Not stored: the game had moved on before it arrived.")
    show.match.admit(entry)


def _scene(session: Session, cues: Cues) -> str:
    show, episode = session.show, session.show.episode
    if cues.scene == "cast":
        return "cast"
    if episode is None:
        return "champion" if show.champion else "final" if show.in_final else "cast"
    if cues.scene == "rules" or _just_begun(session):
        return "rules"
    if not episode.match.finished:
        return "match"
    return "duel" if episode.opponent or episode.duels else "podium"


def _just_begun(session: Session) -> bool:
    latest = next(line.entry for line in reversed(session.lines) if not line.entry.aside)
    return isinstance(latest, Start)


def _with_episode(view: PublicView, episode: Episode, cues: Cues) -> PublicView:
    return replace(
        view,
        match=_match_view(episode.match, cues),
        winners=episode.winners,
        candidates=episode.nominated,
        tokens=tuple(player for player in view.names if player in episode.tokens),
        duellists=episode.duellists if episode.opponent else (),
        duels=episode.duels,
    )


def _match_view(match: Match, cues: Cues) -> MatchView:
    return MatchView(
        game=match.game,
        title=match.title,
        score_name=match.score_name,
        low_wins=match.low_wins,
        brief=match.brief(),
        board=None if match.finished else match.board(),
        chances=match.chances()[:1] if cues.odds else [],
        last_step=match.steps[-1].summary() if match.finished and match.steps else [],
    )
