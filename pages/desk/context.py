"""The desk at one moment: what a panel or a drawer is built from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from engine.audience.cues import CuedScene, Cues
from engine.audience.notices import is_announceable, notice_text
from engine.audience.phones import phone_offers, reopened
from engine.audience.scenes import is_held, objection
from engine.base.entry import Entry, Slot, Topic
from engine.base.words import PlayerId, say
from engine.games.contest.offers import Offers
from engine.games.contest.protocol import Contest
from engine.games.contest.rounds import SealedRounds, Settle, TurnOver
from engine.games.game import Game
from engine.log.history import is_seen
from engine.log.session import Session
from engine.log.submissions import Submission, submissions
from engine.show.offers import offers
from engine.show.prospects import prospects, shifts
from engine.show.referee import apply
from engine.show.state import Show

from ..live.messages import Json
from ..widgets.control import Button, Control, choice_key
from ..widgets.parts import (
    EntryText,
    NextStep,
    PeekButton,
    PhoneLock,
    Picker,
    PlayerButton,
    Revealing,
    Settlement,
)
from .actions.commands import LockPhones
from .actions.stage import Announce, HoldStage, ShowBriefing
from .actions.view import Act, ClosePreview, OpenPreview, Peek
from .state import Opened, Panel

_NO_CUES = Cues()


@dataclass(frozen=True)
class Desk:
    session: Session
    opened: Opened
    #: Whether players can join from their phones.
    phones: bool
    cues: Cues = _NO_CUES
    #: The players whose phones have connected.
    connected: frozenset[PlayerId] = frozenset()
    #: Looks up the host's own games of earlier shows.
    saved_setups: Callable[[], list[Json]] = list
    #: Looks up the host's own game files.
    saved_games: Callable[[], list[Game]] = list
    is_rehearsal: bool = False

    @property
    def show(self) -> Show:
        return self.session.show

    @property
    def panel(self) -> Panel:
        return self.opened.panel

    @property
    def is_overlooked(self) -> bool:
        """Players are at the desk and Peek is off, so it shows only what the room knows."""
        contest = self.show.contest
        return contest is not None and contest.has_visitors and not self.panel.peek

    @cached_property
    def offers(self) -> Offers:
        return offers(self.show)

    @cached_property
    def _submissions(self) -> dict[Slot, Submission]:
        return submissions(self.session)

    @cached_property
    def phone_lock(self) -> PhoneLock:
        """It is offered only once a phone has connected."""
        if not self.connected:
            return PhoneLock()
        free = {offer.player for offer in phone_offers(self.show, self.cues) if not offer.locked}
        held = self.cues.locks and reopened(self.cues, self.show) != self.cues
        return PhoneLock(
            lock=Control(act=LockPhones(), key="l") if free & self.connected else None,
            reopen=Control(act=LockPhones(on=False), key="r") if held else None,
        )

    def came_by_phone(self, kind: type[Entry], player: PlayerId | None, topic: Topic = ()) -> bool:
        submission = self._submissions.get((kind, player, topic))
        return submission is not None and submission.by_phone

    def element_id(self, name: str) -> str:
        """An id that lasts for this moment, so that what is typed there does not outlive it."""
        return f"{name}-{self.session.info.id}-{self.show.moment}"

    def control(
        self,
        entry: Entry,
        key: str | None = None,
        *,
        pressed: bool | None = None,
        then: Act | None = None,
    ) -> Control:
        """For an entry that play may offer. A secret choice takes a plain Control instead."""
        return Control(entry, then, key, pressed, self.offers.covering(entry) is not None)

    def picker(
        self,
        players: Iterable[PlayerId],
        control: Callable[[PlayerId], Control],
        *,
        purses: bool = True,
        keyed: bool = True,
    ) -> Picker:
        held = self.show.ledger.seen if self.is_overlooked else self.show.ledger.held
        buttons = [
            PlayerButton(
                player,
                replace(control(player), key=choice_key(at) if keyed else None),
                (held(player), held(player, "black")) if purses else None,
            )
            for at, player in enumerate(players)
        ]
        return Picker(buttons)

    def peek(self, key: str | None = "p") -> PeekButton:
        return PeekButton(Control(act=Peek(not self.panel.peek), key=key, pressed=self.panel.peek))

    def entry_text(self, entry: Entry, before: Show | None = None) -> EntryText:
        """`before` is the show as it stood, for an entry that is in force."""
        openly = self.panel.peek or is_seen(entry, before, self.show)
        return EntryText.of(entry, before, openly)

    @property
    def notice(self) -> Button | None:
        """What is being announced. Its control takes it down."""
        cues = self.cues
        text = cues.notice and notice_text(self.session, cues.notice, cues.standings)
        return Button(text, Control(act=Announce(None))) if text else None

    def announcement(self, id: str, entry: Entry) -> Control | None:
        """Puts an entry's line on the stage, or takes it down."""
        if not is_announceable(entry):
            return None
        is_up = self.cues.notice is not None and self.cues.notice.id == id
        return Control(act=Announce(None if is_up else id), pressed=is_up)

    def hold(self, scene: CuedScene, key: str | None = None) -> Control:
        is_on = scene == (self.cues.scene if is_held(self.show, self.cues) else "live")
        if scene == "rules":  # In a set-up, only the page knows what is to be taught.
            return Control(None, ShowBriefing(), key, is_on, page={"quote": True})
        is_possible = objection(self.show, replace(self.cues, scene=scene)) is None
        return Control(None, HoldStage(scene), key, is_on, is_possible)

    def settling(self, contest: SealedRounds) -> NextStep | Revealing:
        """A sealed round is settled in two taps: a preview, then the reveal."""
        if not self.panel.preview:
            button = Button(say("Settle…"), Control(act=OpenPreview(), key="Enter", settles=True))
            return NextStep(contest.waiting, button, "settle", is_due=not contest.waiting)
        after = prospects(apply(self.show, Settle()))
        return Revealing(
            shifts=[] if self.is_overlooked else shifts(prospects(self.show), after),
            is_last=after.final,
            turned=contest.turned,
            sealed=contest.turned + contest.face_down,
            back=Control(act=ClosePreview(), key="Escape"),
            turn_over=self.control(TurnOver(), "o"),
            settle=self.control(Settle(), "Enter"),
        )

    def settlement(self, contest: Contest) -> Settlement | None:
        """The step in preview, or else the last one settled."""
        if self.panel.preview and isinstance(contest, SealedRounds):
            return Settlement(say("Preview"), contest.preview(), contest.low_wins)
        if not contest.steps:
            return None
        return Settlement(say("Settled"), contest.steps[-1], contest.low_wins)
