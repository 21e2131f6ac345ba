"""What a dealer records about the cast, the garnets and the course of an episode."""

from typing import Annotated, Literal

from ..base import limits
from ..base.entry import Entry, Player, kinds_in
from ..base.fields import NAME, Choice, Figures, Flag, Number, OnePlayer, PerPlayer, Players, Text
from ..base.words import Phrase, PlayerId, Who, everyone, say
from ..games.contest.entries import Role
from .ledger import CURRENCIES, Currency, Transfer, as_gift, money

CurrencyField = Annotated[Currency, Choice(say("currency"), CURRENCIES)]
GameName = Annotated[str, Text(say("name of the game"))]
Winner = Annotated[PlayerId, OnePlayer(say("winner"))]

_HEIRS = {"bank": say("leave the game"), "winner": say("go to the winner")}


def noted(text: Phrase, note: str) -> Phrase:
    return say("{text} ({note})", text=text, note=note) if note else text


class Gift(Entry, frozen=True, tag="gift"):
    title = say("Gift")
    aside = True

    giver: Annotated[PlayerId, OnePlayer(say("from"))]
    taker: Annotated[PlayerId, OnePlayer(say("to"))]
    amount: Annotated[int, Number(say("amount"), 1)]
    currency: CurrencyField = "garnet"
    private: Annotated[bool, Flag(say("private"))] = False
    note: Annotated[str, Text(say("note"))] = ""

    def describe(self) -> Phrase:
        return say("Private gift") if self.private else self._in_full()

    def secret(self) -> Phrase | None:
        return self._in_full() if self.private else None

    @property
    def transfer(self) -> Transfer:
        why = say("Gift: {note}", note=self.note) if self.note else self.title
        return Transfer(self.giver, self.taker, self.amount, self.currency, why, self.private)

    def _in_full(self) -> Phrase:
        return noted(as_gift(self.transfer), self.note)


class Count(Entry, frozen=True, tag="count"):
    """The count check of one purse."""

    title = say("Count check")
    aside = True
    retired = True

    player: Player
    found: Annotated[int, Number(say("found"))]
    currency: CurrencyField = "garnet"

    def describe(self) -> Phrase:
        amount = money(self.found, self.currency)
        return say("Counted: {who} holds {amount}", who=Who(self.player), amount=amount)


class Join(Entry, frozen=True, tag="join"):
    title = say("Add a player")
    aside = True

    player: PlayerId
    name: Annotated[str, NAME]
    garnets: Annotated[int, Number(CURRENCIES["garnet"])] = 1
    black_garnets: Annotated[int, Number(CURRENCIES["black"])] = 0
    guest: Annotated[bool, Flag(say("a guest, for one main match"))] = False

    def describe(self) -> Phrase:
        held = [money(self.garnets)]
        if self.black_garnets:
            held.append(money(self.black_garnets, "black"))
        if self.guest:
            return say("{name} joins as a guest, with {amount}", name=self.name, amount=tuple(held))
        return say("{name} joins with {amount}", name=self.name, amount=tuple(held))


class Rename(Entry, frozen=True, tag="rename"):
    title = say("Rename a player")
    sentence = say("A player is renamed {name}")
    aside = True

    player: Annotated[PlayerId, OnePlayer(say("player"), may_be_out=True)]
    name: Annotated[str, NAME]


class Reseat(Entry, frozen=True, tag="seats"):
    """It orders fields and lists, and no rule reads it. Players without a number sit last."""

    title = say("Seating order")
    aside = True

    seats: Annotated[Figures, PerPlayer(say("seat"), 1, limits.CAST)]

    @property
    def order(self) -> tuple[PlayerId, ...]:
        return tuple(player for player, _ in sorted(self.seats, key=lambda seat: seat[1]))

    def describe(self) -> Phrase:
        return say("Seating order: {who}", who=everyone(self.order))


class Note(Entry, frozen=True, tag="note"):
    """For the dealer's log. It changes nothing."""

    title = say("Note")
    sentence = say("Note: {text}")
    aside = True

    text: Annotated[str, Text(say("note"), required=True)]


class Announcement(Entry, frozen=True, tag="announcement"):
    """The dealer's own words, for the stage and the phones."""

    title = say("Line for the room")
    sentence = say("To the room: {text}")
    aside = True

    text: Annotated[str, Text(say("line"), required=True)]


class PrivateLine(Entry, frozen=True, tag="private_line"):
    """The dealer's own words, for some players alone."""

    title = say("Private line")
    aside = True

    players: Annotated[tuple[PlayerId, ...], Players(say("to"))]
    text: Annotated[str, Text(say("line"), required=True)]

    def secret(self) -> Phrase:
        return say("To {who} alone: {text}", who=everyone(self.players), text=self.text)


#: The entries that change nothing, and that no recap holds.
DealersWords = Note | Announcement | PrivateLine


class Terms(Entry, frozen=True, tag="terms"):
    """The rules of the show itself. They hold from this entry on."""

    title = say("Terms of the show")
    aside = True

    first_episode: Annotated[int, Number(say("first episode"), 1, 10_000)] = 1
    loser_garnets: Annotated[
        Literal["bank", "winner"], Choice(say("a death-match loser's garnets"), _HEIRS)
    ] = "bank"
    garnet_value: Annotated[int, Number(say("prize for each garnet"), 0, 10**12)] = 1_000_000
    prize_unit: Annotated[str, Text(say("currency of the prize"), length=12)] = "₩"
    black_garnets: Annotated[bool, Flag(say("black garnets are awarded"))] = True


class ChooseCandidate(Entry, frozen=True, tag="candidate"):
    title = say("Candidate chosen")
    sentence = say("{who} is chosen as candidate")
    decisive = True

    player: Player


class GiveToken(Entry, frozen=True, tag="spare_token"):
    title = say("Spare token")
    sentence = say("The spare token goes to {who}")

    player: Annotated[PlayerId | None, OnePlayer(say("player"), blank=say("nobody"))]


class PickOpponent(Entry, frozen=True, tag="opponent"):
    title = say("Opponent picked")
    sentence = say("{who} is picked for the death match")
    decisive = True

    player: Player


class BlackMission(Entry, frozen=True, tag="black_mission"):
    title = say("Black Mission")
    sentence = say("{who} passes the Black Mission, and names {replacement}")
    empty_sentence = say("{who} fails the Black Mission")
    decisive = True

    player: Player
    #: None if it was failed.
    replacement: Annotated[
        PlayerId | None, OnePlayer(say("replacement"), blank=say("nobody: it was failed"))
    ] = None


class DeathMatch(Entry, frozen=True, tag="death_match"):
    title = say("Death match")
    decisive = True

    winner: Winner
    game: GameName = ""

    def describe(self) -> Phrase:
        return noted(say("{who} wins the death match", who=Who(self.winner)), self.game)


class CloseEpisode(Entry, frozen=True, tag="close"):
    title = say("End of the episode")
    sentence = say("Episode closed, eliminating {out}")
    empty_sentence = say("Episode closed")
    decisive = True

    #: Those eliminated at the close, besides the loser of a death match.
    out: Annotated[tuple[PlayerId, ...], Players(say("eliminated"))] = ()


class StartFinal(Entry, frozen=True, tag="final"):
    title = say("The final begins")
    decisive = True


class FinalGame(Entry, frozen=True, tag="final_game"):
    title = say("Game of the final")
    decisive = True

    winner: Winner
    game: GameName = ""

    def describe(self) -> Phrase:
        return noted(say("{who} wins a game of the final", who=Who(self.winner)), self.game)


class EndDuel(Entry, frozen=True, tag="duel_over"):
    """Ends a duel that was played on its own. Nobody is eliminated."""

    title = say("Duel ended")
    sentence = say("{winner} wins the duel")
    empty_sentence = title
    decisive = True

    winner: Annotated[PlayerId | None, OnePlayer(say("winner"), blank=say("nobody"))]


#: What names the winner of each kind of duel.
VERDICT_ENTRIES: dict[Role, type[DeathMatch | FinalGame | EndDuel]] = {
    "death_match": DeathMatch,
    "final": FinalGame,
    "alone": EndDuel,
}

ENTRIES = kinds_in(__name__, Entry)
