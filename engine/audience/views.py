"""The facts that the stage and the phones are drawn from."""

from collections.abc import Sequence

from msgspec import Struct

from ..base.charts import Chart
from ..base.words import Phrase, PlayerId, Value
from ..games.contest.boards import Board, Own
from ..games.contest.entries import Role
from ..games.contest.offers import Offer
from ..games.contest.ranking import Scores
from ..show.duel import Duel, Verdict
from ..show.entries import BlackMission
from ..show.standings import Standings
from .briefing import Briefing
from .cues import Timer
from .ending import Award, Place
from .honours import Honours
from .scenes import Scene
from .secrets import Secret


class ContestView(Struct, frozen=True):
    game: str
    title: Value
    board: Board
    low_wins: bool
    shows_odds: bool


class DuelView(Struct, frozen=True):
    role: Role
    #: The duellist who led first comes first.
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


class Recalled(Struct, frozen=True):
    """A settled dig or round, as the room saw it."""

    contest: ContestView
    duel: DuelView | None


class PublicView(Struct, frozen=True):
    title: str
    place: Phrase
    #: Names what the stage shows, which may lag behind the place.
    heading: Phrase
    names: dict[PlayerId, str]
    scene: Scene
    timer: Timer
    sound: bool
    briefing: Briefing | None
    notice: Phrase | None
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
    #: The choice that the room is waiting for.
    awaited: Phrase | None = None
    #: Each of the rest is given only while its scene is on the stage.
    places: tuple[Place, ...] = ()
    awards: tuple[Award, ...] = ()
    leavers: tuple[PlayerId, ...] = ()
    recalled: Recalled | None = None
    chart: Chart | None = None
    #: A few figures of the winner, the leaver or the champion.
    honours: Honours = ()


class Situation(Struct, frozen=True):
    standing: Phrase
    news: Sequence[Phrase] = ()
    coming: Phrase | None = None


class PurseGap(Struct, frozen=True):
    """Why a player's purse is not what the room thinks."""

    summary: Sequence[Phrase]
    causes: Sequence[Phrase]


class PlayerView(Struct, frozen=True):
    public: PublicView
    player: PlayerId
    situation: Situation
    secrets: Sequence[Secret]
    purse_gap: PurseGap | None
    garnets: int
    black_garnets: int
    moment: str
    #: While the standings are hidden: the name of the score, and the player's own.
    score: tuple[Phrase, int] | None = None
    #: The game that they play or, in a duel, watch; what it shows them alone; what they may send.
    game: str | None = None
    own: Own | None = None
    offers: tuple[Offer, ...] = ()
    #: The titles of what they sent in this dig or round, and the dealer changed or took back.
    overruled: tuple[Phrase, ...] = ()
