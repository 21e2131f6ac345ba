"""What the room and each player may see. A view lists its facts; it is never a censored state."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from .contest.entries import Role, Start
from .contest.offers import Offer
from .contest.protocol import Contest
from .contest.ranking import Scores
from .cues import Cues, Timer
from .entry import Entry
from .games import game_of
from .log.session import Session
from .log.slips import overruled
from .phones import phone_offers
from .show.duel import Duel, Verdict
from .show.entries import BlackMission, EndDuel
from .show.episode import Episode
from .show.standings import Standings, standings
from .show.state import Show
from .words import Phrase, PlayerId, Value

Scene = Literal[
    "title", "cast", "rules", "play", "podium", "death_match", "final", "alone", "champion"
]


class ContestView(Struct, frozen=True):
    game: str
    title: Value
    brief: list[Phrase]
    #: The game's own public view, until a main match is over.
    board: object
    chances: list[Phrase]
    last_step: list[Phrase]


class DuelView(Struct, frozen=True):
    role: Role
    #: The first leader's first.
    scores: Scores
    score_name: Phrase
    turn: PlayerId | None
    winner: PlayerId | None
    #: What the dealer says aloud.
    call: list[Phrase]

    @classmethod
    def of(cls, duel: Duel) -> "DuelView":
        contest = duel.contest
        return cls(
            duel.role,
            contest.in_hand,
            contest.score_name,
            contest.turn,
            duel.earned,
            contest.call(),
        )


class PublicView(Struct, frozen=True):
    title: str
    place: Phrase
    names: dict[PlayerId, str]
    scene: Scene
    timer: Timer
    caption: str = ""
    cast: tuple[PlayerId, ...] = ()
    standings: Standings | None = None
    contest: ContestView | None = None
    duel: DuelView | None = None
    winners: tuple[PlayerId, ...] = ()
    candidates: tuple[PlayerId, ...] = ()
    tokens: tuple[PlayerId, ...] = ()
    duellists: tuple[PlayerId, ...] = ()
    missions: tuple[BlackMission, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    #: In the final, the games that each duellist has won.
    final_score: tuple[int, ...] = ()
    prize: str = ""


class PlayerView(Struct, frozen=True):
    public: PublicView
    player: PlayerId
    #: They have left the show, perhaps as a guest.
    out: bool
    is_guest: bool
    has_won: bool
    garnets: int
    black_garnets: int
    moment: str
    #: The game that they play or, in a duel, watch; what it shows them alone; what they may send.
    game: str | None = None
    own: object = None
    offers: tuple[Offer, ...] = ()
    #: The titles of what they sent in this dig or round, and the dealer changed or took back.
    overruled: tuple[Phrase, ...] = ()

    def offer(self, kind: type[Entry]) -> Offer | None:
        return next((offer for offer in self.offers if type(offer.entry) is kind), None)


def public_view(session: Session, cues: Cues) -> PublicView:
    show = session.show
    view = PublicView(session.cover.title, show.place, show.names, "title", cues.timer)
    if cues.scene == "title":
        return replace(view, caption=cues.caption)
    contest = show.on_the_table
    view = replace(
        view,
        scene=_scene(session, cues),
        cast=show.active,
        standings=standings(show, show.ledger.seen) if cues.standings else None,
        contest=contest_view(contest, cues, in_duel=bool(show.duel)) if contest else None,
        duel=DuelView.of(show.duel) if show.duel else None,
    )
    if show.episode is not None:
        view = _with_episode(view, show.episode)
        return replace(view, missions=()) if show.duel and show.duel.begun else view
    if view.scene == "alone" and (verdict := show.duels[-1].verdict):
        return replace(view, verdicts=(verdict,))
    if show.champion:
        return replace(view, winners=(show.champion,), prize=show.prize)
    if (final := show.final) and show.in_final:
        return replace(
            view, duellists=final.players, verdicts=final.verdicts, final_score=final.score
        )
    return view


def player_view(session: Session, cues: Cues, player: PlayerId) -> PlayerView:
    show, contest = session.show, session.show.contest
    view = PlayerView(
        public=public_view(session, cues),
        player=player,
        out=player in show.out,
        is_guest=player in show.guests,
        has_won=_has_won(show, player),
        garnets=show.ledger.held(player),
        black_garnets=show.ledger.held(player, "black"),
        moment=show.moment,
    )
    if contest is None or not (show.duel or player in contest.present):
        return view
    return replace(
        view,
        game=game_of(contest).key,
        own=contest.own(player),
        offers=tuple(offer for offer in phone_offers(show, cues) if offer.player == player),
        overruled=tuple(kind.title for kind in overruled(session, player)),
    )


def _has_won(show: Show, player: PlayerId) -> bool:
    survivors = [verdict.winner for verdict in show.episode.verdicts] if show.episode else []
    return player in (show.champion, *survivors, *(show.result.winners if show.result else ()))


def _scene(session: Session, cues: Cues) -> Scene:
    show, episode = session.show, session.show.episode
    if cues.scene == "cast":
        return "cast"
    latest = _latest(session)
    if isinstance(latest, EndDuel) and latest.winner and not show.champion:
        return "alone"
    if episode is None and show.duel is None:
        return "champion" if show.champion else "final" if show.in_final else "cast"
    if cues.scene == "rules" or (isinstance(latest, Start) and show.contest):
        return "rules"
    if episode is None or show.duel or not episode.match.finished:
        return "play"
    return "death_match" if episode.opponent or episode.verdicts else "podium"


def _latest(session: Session) -> Entry | None:
    """The last entry that moved play on."""
    entries = (line.entry for line in reversed(session.lines))
    return next((e for e in entries if not (e.aside or isinstance(e, BlackMission))), None)


def _with_episode(view: PublicView, episode: Episode) -> PublicView:
    return replace(
        view,
        winners=episode.winners,
        candidates=episode.nominated,
        tokens=tuple(player for player in view.names if player in episode.tokens),
        duellists=episode.duellists if episode.opponent else (),
        missions=episode.missions,
        verdicts=episode.verdicts,
    )


def contest_view(contest: Contest, cues: Cues, in_duel: bool) -> ContestView:
    return ContestView(
        game=game_of(contest).key,
        title=contest.title,
        brief=contest.brief(),
        board=contest.public() if in_duel or not contest.finished else None,
        chances=contest.chances()[:1] if cues.odds else [],
        last_step=contest.steps[-1].summary() if contest.finished and contest.steps else [],
    )
