"""What a desk has open. The page keeps a copy, so that it outlives a reload and a restart."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct, field

from engine.audience.briefing import planned_start
from engine.audience.cues import Cues
from engine.base.entry import Topic
from engine.base.words import PlayerId, refuse
from engine.games import game_of
from engine.games.contest.entries import Start
from engine.games.contest.offers import Offer
from engine.log.contest_refs import ContestRef
from engine.log.history import undone_start
from engine.log.records import Edit, entry_type
from engine.log.session import Session
from engine.show.ledger import Currency

from ..live.messages import Json
from .plan import Plan

#: In place of an entry's player: whoever has been chosen on the panel.
CHOSEN = "**"


class StaleView(Exception):
    """What is open no longer fits the show: it was undone or corrected away, perhaps elsewhere."""


class _Drawer(Struct, frozen=True, tag_field="name", omit_defaults=True):
    pass


class GiftDrawer(_Drawer, frozen=True, tag="gift"):
    giver: PlayerId | None = None
    taker: PlayerId | None = None
    currency: Currency = "garnet"
    private: bool = False


Purpose = Literal["pay", "prizes", "count"]


class GarnetsDrawer(_Drawer, frozen=True, tag="sheet"):
    """Everybody's garnets."""

    purpose: Purpose = "pay"
    currency: Currency = "garnet"


class RulingDrawer(_Drawer, frozen=True, tag="ruling"):
    pass


class CastDrawer(_Drawer, frozen=True, tag="cast"):
    pass


class ArrivalDrawer(_Drawer, frozen=True, tag="arrival"):
    pass


class SeatingDrawer(_Drawer, frozen=True, tag="seating"):
    #: Those tapped so far.
    order: tuple[PlayerId, ...] = ()


class StageDrawer(_Drawer, frozen=True, tag="stage"):
    pass


class StepsDrawer(_Drawer, frozen=True, tag="steps"):
    """Puts a settled dig or round back on the stage."""

    #: None is the latest contest that has any.
    ref: ContestRef | None = None


class NightDrawer(_Drawer, frozen=True, tag="night"):
    pass


class PhonesDrawer(_Drawer, frozen=True, tag="phones"):
    player: PlayerId | None = None


class JoinDrawer(_Drawer, frozen=True, tag="join"):
    """Admits the phones that ask to join."""


class TellDrawer(_Drawer, frozen=True, tag="tell"):
    tab: Literal["private", "room", "looked"] = "private"
    #: Whom a private line is for.
    to: tuple[PlayerId, ...] = ()


WHO_HAS_LOOKED = TellDrawer("looked")


class HandoverDrawer(_Drawer, frozen=True, tag="handover"):
    """One secret in place of the whole desk, for a player who has no phone."""

    player: PlayerId
    key: str


class FormDrawer(_Drawer, frozen=True, tag="form"):
    #: The entry's tag, and the values that its form opens with.
    kind: str
    filled: Json = field(default_factory=dict)


class GameDrawer(_Drawer, frozen=True, tag="game"):
    """One of the game's own. It closes with its dig or round."""

    key: str
    player: PlayerId | None = None
    #: The entry that it is putting together, so far.
    entry: Json = field(default_factory=dict)


class DuelDrawer(_Drawer, frozen=True, tag="duel"):
    """Sets a duel up."""

    game: str | None = None
    #: Those chosen so far, the first leader first.
    pair: tuple[PlayerId, ...] = ()
    by_lot: bool = False


class BriefingDrawer(_Drawer, frozen=True, tag="briefing"):
    #: The set-up that it was opened from, and closes to.
    back: DuelDrawer | None = None


class MissionDrawer(_Drawer, frozen=True, tag="mission"):
    player: PlayerId


class WinnerDrawer(_Drawer, frozen=True, tag="winner"):
    """Names the winner of the duel at the desk."""


class ConfirmationDrawer(_Drawer, frozen=True, tag="question"):
    """Asks before a doubtful entry is recorded. It closes with its dig, round or question."""

    entry: Json
    from_form: bool = False


class HistoryDrawer(_Drawer, frozen=True, tag="history"):
    search: str = ""
    skip: int = 0


class DraftDrawer(_Drawer, frozen=True, tag="draft", kw_only=True):
    """A correction being put together."""

    #: As they would be stored, since only the registered games can tell what an edit may hold.
    stored: tuple[Json, ...] = ()

    @property
    def edits(self) -> tuple[Edit, ...]:
        draft = msgspec.convert({"type": "correction", "edits": self.stored}, entry_type())
        return tuple(draft.edits)


class EditDrawer(DraftDrawer, frozen=True, tag="edit"):
    """The form of its next edit."""

    how: Literal["change", "insert"]
    target: str
    #: The tag of the entry to insert, once it is chosen, and what its form opens with.
    kind: str | None = None
    filled: Json = field(default_factory=dict)


class DiscardDrawer(DraftDrawer, frozen=True, tag="discard"):
    """Asks before the draft is thrown away."""


class NewShowDrawer(_Drawer, frozen=True, tag="new"):
    #: The show whose cast and terms it opens with.
    like: str = ""


class BackupsDrawer(_Drawer, frozen=True, tag="backups"):
    pass


Drawer = (
    GiftDrawer
    | GarnetsDrawer
    | RulingDrawer
    | CastDrawer
    | ArrivalDrawer
    | SeatingDrawer
    | StageDrawer
    | StepsDrawer
    | NightDrawer
    | BriefingDrawer
    | PhonesDrawer
    | JoinDrawer
    | TellDrawer
    | HandoverDrawer
    | FormDrawer
    | GameDrawer
    | DuelDrawer
    | MissionDrawer
    | WinnerDrawer
    | ConfirmationDrawer
    | HistoryDrawer
    | DraftDrawer
    | EditDrawer
    | DiscardDrawer
    | NewShowDrawer
    | BackupsDrawer
)
_OF_THE_MOMENT = (
    GameDrawer,
    DuelDrawer,
    WinnerDrawer,
    ConfirmationDrawer,
    BriefingDrawer,
    NightDrawer,
)


class Panel(Struct):
    """What lasts for one dig, round or question."""

    peek: bool = False
    preview: bool = False
    #: The duellist who is about to be confirmed as the winner.
    winner: PlayerId | None = None
    #: The search for whoever is next begins at this player.
    pointed: PlayerId | None = None
    #: Until the next entry, the mark is on this player and topic, even if they have answered.
    insisted: tuple[PlayerId | None, Topic] | None = None
    #: A key for whoever is next was refused or left over, so the others may be one player off.
    may_have_shifted: bool = False
    #: The players who have come to the desk, in the order that their names were tapped.
    chosen: tuple[PlayerId, ...] = ()

    def for_the_chosen(self, typed: Json) -> Json:
        """The entry with their names. Even a refusal uses them up, so none goes into the next."""
        if typed.get("player") != CHOSEN:
            return typed
        chosen, self.chosen = self.chosen, ()
        if not chosen:
            raise refuse("Tap the names first.")
        return typed | dict(zip(("player", "other"), chosen, strict=False))

    def insists_on(self, offer: Offer) -> bool:
        return self.insisted == (offer.player, offer.entry.topic)

    def marked(self, offers: Sequence[Offer]) -> Offer | None:
        """Which of the offers of one kind an entry for whoever is next goes to."""
        players = [offer.player for offer in offers]
        at = players.index(self.pointed) if self.pointed in players else 0
        if insisted := next(filter(self.insists_on, offers), None):
            return insisted
        return next((offer for offer in (*offers[at:], *offers[:at]) if offer.due), None)


class Opened(Struct):
    #: False on the first screen.
    at_desk: bool = False
    panel: Panel = field(default_factory=Panel)
    drawer: Drawer | None = None
    #: See `Prefer`.
    choices: dict[str, str] = field(default_factory=dict)
    #: The history as it was last open, for going back to it from a correction.
    history: HistoryDrawer = HistoryDrawer()
    #: By show, how its next match is being set up.
    plans: dict[str, Plan] = field(default_factory=dict)
    #: The show that this desk deals, whichever another screen opens.
    session: str = ""
    moment: str = ""
    #: The form that last told what is typed in it, and the tap that it would send.
    typed: tuple[str, Json] | None = None

    def typed_in(self, form: str) -> Json:
        return self.typed[1] if self.typed and self.typed[0] == form else {}

    @property
    def plan(self) -> Plan:
        return self.plans.setdefault(self.session, Plan())

    def turn_to(self, drawer: Drawer | None) -> None:
        """Open another drawer, or none. A correction in draft is not given up unasked."""
        draft = self.drawer
        if isinstance(draft, DiscardDrawer):
            drawer = DraftDrawer(stored=draft.stored)
        elif isinstance(draft, DraftDrawer) and draft.stored:
            drawer = DiscardDrawer(stored=draft.stored)
        self.drawer, self.typed = drawer, self.typed if drawer else None
        if isinstance(drawer, HistoryDrawer):
            self.history = drawer

    def sit_down(self, session: str) -> None:
        if session != self.session:
            self.at_desk, self.session, self.moment = False, session, ""
        if not self.at_desk:
            self.at_desk, self.drawer, self.typed = True, None, None

    def keep_up(self, session: Session, cues: Cues) -> None:
        show, id = session.show, session.info.id
        if (id, show.moment) == (self.session, self.moment):
            return
        if isinstance(self.drawer, _OF_THE_MOMENT):
            self.drawer = None
        self.session, self.moment, self.panel = id, show.moment, Panel()
        if show.contest and not show.duel:
            self.plans.pop(id, None)
        elif not show.episode and id not in self.plans and (start := _last_set_up(session, cues)):
            self.plans[id] = Plan.of(start, show.active)


def _last_set_up(session: Session, cues: Cues) -> Start | None:
    """A kit may be printed days before the match, from a tab that has been closed since."""
    start = planned_start(session.show, cues)
    return start if start and not game_of(start).is_duel else undone_start(session, "main")
