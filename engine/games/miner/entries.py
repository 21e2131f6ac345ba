"""What a dealer records during a Miner Game."""

from typing import Annotated

from ...base import limits
from ...base.fields import Choice, Flag, Group, Number, OnePlayer, Teams
from ...base.words import Phrase, PlayerId, everyone, say
from ..contest.entries import Play, Start, Wager
from ..contest.ranking import Tiers, flat
from .bag import FULL_BAG, PIECES, Piece, Pile
from .rules import MinerRules

Miner = Annotated[PlayerId | None, OnePlayer(say("miner"), blank=say("whoever's turn it is"))]


class StartMiner(Start, frozen=True, tag="miner.start"):
    title = say("Miner Game begins")

    teams: Annotated[Tiers, Teams(say("teams"))]
    rules: Annotated[MinerRules, Group(say("house rules"), MinerRules)] = MinerRules()

    @property
    def seated(self) -> tuple[PlayerId, ...]:
        return flat(self.teams)

    def remarks(self) -> list[Phrase]:
        uneven = say("Uneven teams favour the small one: its haul is shared among fewer.")
        return [uneven] if len(set(map(len, self.teams))) > 1 else []


# Each entry of a dig names its team, counted from 1. The desk leaves `team` and `miner` open,
# and the match fills them in before the entry is stored.


class PickTeam(Play, frozen=True, tag="miner.team"):
    title = say("Team to dig")
    sentence = say("Team {team} is to dig")
    decisive = True

    team: Annotated[int, Number(say("team"), 1, limits.TEAMS)]


class Bid(Wager, frozen=True, tag="miner.bid"):
    title = say("Bid")
    sentence = say("Bid by {who}")
    empty_sentence = say("Bid by {who} cleared")
    noun, nouns = say("bid"), say("bids")
    pivotal = True

    team: int | None = None


class Draw(Play, frozen=True, tag="miner.draw"):
    title = say("Piece drawn")

    piece: Annotated[Piece, Choice(say("piece"), PIECES)]
    miner: Miner = None
    team: int | None = None

    def describe(self) -> Phrase:
        who = everyone([self.miner] if self.miner else [])
        return say("{piece} by {who}", piece=PIECES[self.piece], who=who)


class PassBag(Play, frozen=True, tag="miner.pass"):
    title = say("Next miner")

    miner: Miner = None
    team: int | None = None

    def describe(self) -> Phrase:
        return say("The bag goes to {who}", who=everyone([self.miner] if self.miner else []))


class Stop(Play, frozen=True, tag="miner.stop"):
    title = say("STOP")

    team: int | None = None


class DigOn(Play, frozen=True, tag="miner.dig_on"):
    """Takes back a STOP, or a whole dig that was typed. The bids stay."""

    title = say("The dig goes on")
    rewinds = True
    team: int | None = None


class Counts(Play, frozen=True, tag="miner.counts"):
    """A whole dig as five totals. It replaces any pieces tapped in."""

    title = say("Five counts")
    sentence = say(
        "Drawn: gold {gold}, silver {silver}, bronze {bronze}, diamond {diamond}, bomb {bomb}"
    )

    gold: Annotated[int, Number(PIECES["gold"], 0, FULL_BAG.gold)] = 0
    silver: Annotated[int, Number(PIECES["silver"], 0, FULL_BAG.silver)] = 0
    bronze: Annotated[int, Number(PIECES["bronze"], 0, FULL_BAG.bronze)] = 0
    diamond: Annotated[int, Number(PIECES["diamond"], 0, FULL_BAG.diamond)] = 0
    bomb: Annotated[int, Number(PIECES["bomb"], 0, FULL_BAG.bomb)] = 0
    team: int | None = None

    @property
    def pile(self) -> Pile:
        return Pile(self.gold, self.silver, self.bronze, self.diamond, self.bomb)


class Haul(Play, frozen=True, tag="miner.haul"):
    """A whole dig as its result alone."""

    title = say("Haul only")

    haul: Annotated[int, Number(say("haul"), 0, FULL_BAG.haul)] = 0
    bust: Annotated[bool, Flag(say("bust"))] = False
    team: int | None = None

    def describe(self) -> Phrase:
        return say("Bust") if self.bust else say("Haul of {haul}", haul=self.haul)


DigEntry = Bid | Draw | PassBag | Stop | DigOn | Counts | Haul
