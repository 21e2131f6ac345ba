"""The desk during a Miner Game."""

from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import Entry
from engine.base.words import Phrase, PlayerId, say
from engine.games.miner.bag import PIECES, Piece
from engine.games.miner.board import dig_board
from engine.games.miner.dig import Dig
from engine.games.miner.entries import Counts, DigOn, Draw, Haul, PassBag, PickTeam, Stop
from engine.games.miner.match import MinerMatch

from ...desk.actions.commands import LockPhones
from ...desk.actions.view import Prefer
from ...desk.context import Desk
from ...live.templating import View
from ...widgets.control import Button, Control
from ...widgets.parts import NextStep, PeekButton, PhoneLock, Settlement
from ..answers import Slips

_PIECE_KEYS = dict(zip(PIECES, "gsbdx", strict=True))
_LOCK_FIRST = say("Lock phones, then dig")
_TYPE = {"focus": ".pad input"}
_WAYS = {
    "piece": (say("By piece"), "q"),
    "counts": (say("Five counts"), "w"),
    "haul": (say("Haul only"), "e"),
}


class TeamButton(Struct, frozen=True):
    team: int
    members: tuple[PlayerId, ...]
    due: bool
    control: Control


class TeamChoice(View, frozen=True):
    question: Phrase | None
    teams: list[TeamButton]
    settlement: Settlement | None


class Heap(Struct, frozen=True):
    piece: Piece
    name: Phrase
    count: int
    draw: Control


class ByPiece(View, frozen=True):
    heaps: list[Heap]
    pass_bag: Control
    stop: Control


class ByCounts(View, frozen=True):
    id: str
    send: Control
    heaps: list[Heap]
    #: If not, its fields are empty.
    counted: bool
    stop: Control | None


class ByHaul(View, frozen=True):
    id: str
    send: Control
    haul: int | None
    bust: Control
    stop: Control | None


class Digging(View, frozen=True):
    dig: Dig
    miners: dict[PlayerId, Control]
    other_teams: dict[int, Control]
    bids: Slips
    peek: PeekButton
    #: None in a preview.
    entering: ByPiece | ByCounts | ByHaul | None
    ways: list[Button]
    dig_on: Control | None
    phone_lock: PhoneLock
    odds: Control
    chances: list[Phrase]
    settlement: Settlement | None
    settling: View


def team_choice(desk: Desk, match: MinerMatch) -> TeamChoice:
    teams = [
        TeamButton(team, match.members(team), offer.due, Control(offer.entry, key=str(team)))
        for team in match.to_dig
        if (offer := desk.offers.covering(PickTeam(team)))
    ]
    return TeamChoice(match.waiting, teams, desk.settlement(match))


def digging(desk: Desk, match: MinerMatch, dig: Dig) -> Digging:
    way = None if desk.panel.preview else desk.opened.choices.get("dig", "piece")
    picks = {team: desk.control(PickTeam(team)) for team in match.to_dig if team != dig.team}
    lock, shows_odds = desk.phone_lock.lock, desk.opened.choices.get("odds") == "shown"
    return Digging(
        dig=dig,
        miners={
            miner: _in_place(desk, PassBag(miner), key, pressed=miner == dig.holder)
            for number, miner in enumerate(dig.miners, 1)
            # Where a dig is typed, a digit outside its field was not meant for the bag.
            for key in [str(number) if way == "piece" else None]
        },
        other_teams={team: pick for team, pick in picks.items() if pick.offered},
        bids=replace(
            Slips.of(desk, next(match.questions())), takes_digits=way != "piece" and dig.ended
        ),
        peek=desk.peek(),
        entering=_entering(desk, dig, way) if way else None,
        ways=[
            Button(
                label, Control(act=Prefer("dig", name), key=key, pressed=name == way, page=_TYPE)
            )
            for name, (label, key) in _WAYS.items()
        ],
        dig_on=_in_place(desk, DigOn(), "c") if desk.offers.find(DigOn) else None,
        phone_lock=desk.phone_lock,
        odds=Control(
            act=Prefer("odds", "" if shows_odds else "shown"), key="a", pressed=shows_odds
        ),
        chances=dig_board(dig, ()).chances((1, 3, 5)) if shows_odds else [],
        settlement=desk.settlement(match),
        settling=NextStep(match.waiting, Button(_LOCK_FIRST, replace(lock, key="Enter")))
        if lock
        else desk.settling(match),
    )


def _entering(desk: Desk, dig: Dig, way: str) -> ByPiece | ByCounts | ByHaul:
    stop = _in_place(desk, Stop(), "t")
    if way == "piece":
        pass_bag = Control(PassBag(), key="n", offered=bool(desk.offers.of(PassBag)), in_place=True)
        return ByPiece(_heaps(desk, dig), pass_bag, stop)
    # The room sees the pieces before they are stored, so the first digit locks the phones.
    locking = {"first": LockPhones()} if desk.phones and not dig.begun else None
    halt = stop if dig.begun and not dig.ended else None
    if way == "counts":
        counted, send = dig.pile is not None and dig.begun, Control(Counts(), page=locking)
        return ByCounts(desk.element_id("counts"), send, _heaps(desk, dig), counted, halt)
    haul = dig.haul if dig.ended and not dig.bust else None
    bust = _in_place(desk, Haul(bust=True), "x", pressed=dig.bust)
    # A bust gives the field another id, so that nothing typed before it stays there.
    id = desk.element_id("bust" if dig.bust else "haul")
    return ByHaul(id, Control(Haul(), page=locking), haul, bust, halt)


def _in_place(desk: Desk, entry: Entry, key: str | None, pressed: bool | None = None) -> Control:
    return replace(desk.control(entry, key, pressed=pressed), in_place=True)


def _heaps(desk: Desk, dig: Dig) -> list[Heap]:
    return [
        Heap(
            piece,
            name,
            dig.pile.of(piece) if dig.pile else 0,
            replace(_in_place(desk, Draw(piece), _PIECE_KEYS[piece]), repeats="always"),
        )
        for piece, name in PIECES.items()
    ]
