"""The desk during a Miner Game."""

from msgspec import Struct
from msgspec.structs import replace

from engine.base.words import Phrase, PlayerId, say
from engine.games.miner import GAME
from engine.games.miner.bag import PIECES, Piece
from engine.games.miner.dig import Dig
from engine.games.miner.entries import Bid, Counts, DigOn, Draw, Haul, PassBag, PickTeam, Stop
from engine.games.miner.match import MinerMatch

from ...desk.actions.view import ChooseWay
from ...desk.context import Desk
from ...live.templating import View
from ...widgets.control import Button, Control
from ...widgets.parts import Amount, PeekButton, PhoneLock, Settlement

_PIECE_KEYS = dict(zip(PIECES, "gsbdx", strict=True))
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
    template = "team_choice.html"

    question: Phrase | None
    teams: list[TeamButton]
    settlement: Settlement | None


class Heap(Struct, frozen=True):
    piece: Piece
    name: Phrase
    count: int
    draw: Control


class ByPiece(View, frozen=True):
    template = "by_piece.html"

    heaps: list[Heap]
    pass_bag: Control
    stop: Control


class ByCounts(View, frozen=True):
    template = "by_counts.html"

    id: str
    control: Control
    heaps: list[Heap]
    #: If not, its fields are empty.
    counted: bool
    lock: Control | None
    stop: Control | None


class ByHaul(View, frozen=True):
    template = "by_haul.html"

    id: str
    control: Control
    haul: int | None
    bust: Control
    lock: Control | None
    stop: Control | None


class Locking(View, frozen=True):
    """The step before a dig that phones have bid on."""

    template = "locking.html"

    missing: Phrase | None
    lock: Control


class Digging(View, frozen=True):
    template = "digging.html"

    dig: Dig
    miners: dict[PlayerId, Control]
    other_teams: dict[int, Control]
    #: The dig is entered by one of these, or by neither in a preview.
    by_tapping: ByPiece | None
    by_typing: ByCounts | ByHaul | None
    ways: list[Button]
    dig_on: Control | None
    phone_lock: PhoneLock
    chances: list[Phrase]
    peek: PeekButton
    bids: list[Amount]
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
    previewing = desk.panel.preview
    way = None if previewing else desk.opened.ways.get(GAME.key, "piece")
    picks = {team: desk.control(PickTeam(team)) for team in match.to_dig if team != dig.team}
    lock = desk.phone_lock.lock if desk.phone_lock.is_due else None
    return Digging(
        dig=dig,
        miners={
            miner: desk.control(PassBag(miner), key, pressed=miner == dig.holder)
            for number, miner in enumerate(dig.miners, 1)
            # Where a dig is typed, a digit outside its field was not meant for the bag.
            for key in [str(number) if way == "piece" else None]
        },
        other_teams={team: pick for team, pick in picks.items() if pick.offered},
        by_tapping=_by_piece(desk, dig) if way == "piece" else None,
        by_typing=_by_typing(desk, dig, way),
        ways=[
            Button(label, Control(act=ChooseWay(GAME.key, name), key=key, pressed=name == way))
            for name, (label, key) in _WAYS.items()
            if not previewing
        ],
        dig_on=desk.control(DigOn(), "c") if desk.offers.find(DigOn) else None,
        phone_lock=desk.phone_lock,
        chances=match.chances(),
        peek=desk.peek(),
        bids=[
            desk.amount(offer, match.bids.get(offer.player or ""), masked=not previewing)
            for offer in desk.offers.of(Bid)
        ],
        settlement=desk.settlement(match),
        settling=Locking(match.waiting, replace(lock, key="Enter"))
        if lock
        else desk.settling(match),
    )


def _by_piece(desk: Desk, dig: Dig) -> ByPiece:
    pass_bag = Control(PassBag(), key="n", offered=bool(desk.offers.of(PassBag)))
    return ByPiece(_heaps(desk, dig), pass_bag, desk.control(Stop(), "t"))


def _by_typing(desk: Desk, dig: Dig, way: str | None) -> ByCounts | ByHaul | None:
    lock = desk.phone_lock.lock
    stop = desk.control(Stop(), "t") if dig.begun and not dig.ended else None
    if way == "counts":
        counted, heaps = dig.pile is not None and dig.begun, _heaps(desk, dig)
        return ByCounts(desk.element_id("counts"), Control(Counts()), heaps, counted, lock, stop)
    if way == "haul":
        haul = dig.haul if dig.ended and not dig.bust else None
        bust = desk.control(Haul(bust=True), "x", pressed=dig.bust)
        return ByHaul(desk.element_id("haul"), Control(Haul()), haul, bust, lock, stop)
    return None


def _heaps(desk: Desk, dig: Dig) -> list[Heap]:
    return [
        Heap(
            piece,
            name,
            dig.pile.of(piece) if dig.pile else 0,
            desk.control(Draw(piece), _PIECE_KEYS[piece]),
        )
        for piece, name in PIECES.items()
    ]
