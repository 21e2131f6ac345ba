"""A game of KJG from the first round until the table is empty."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import filterfalse
from typing import Self

from msgspec.structs import replace

from ...base import limits
from ...base.fields import Number
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, everyone, refuse, say
from ..contest.boards import Own
from ..contest.entries import Answer, Play, misplaced
from ..contest.offers import Asks, Offer, Pick, Purse
from ..contest.protocol import Outcome
from ..contest.questions import Question, Seat, seat_name
from ..contest.ranking import Scores, Tiers, excluding, flat, tiers
from ..contest.rounds import SealedRounds
from ..contest.steps import Payment
from .board import KjgBoard, places
from .cards import CARDS, Card, Hand, without
from .entries import Buy, CloseAuction, CloseCards, PlayCard, SeatBid, Stake, StartKjg, TakeCentre
from .rules import NAME, KjgRules, read_hand
from .settlement import SettledRound, settle
from .table import Table

_AUCTION_BID = say("auction bid")
_TO_VOLUNTEER = say("To volunteer for the centre, bid 0 or more garnets")
_ANY_PLAYED, _ANY_STAKE, _ANY_BID = PlayCard(None, "king"), Stake("", None), SeatBid("", None)
_CARDS_LOCKED = say("The cards are locked. Ask the dealer.")


class KjgMatch(SealedRounds, frozen=True, kw_only=True):
    title: Value = NAME
    score_name: Phrase = say("Reserve")
    low_wins: bool = True
    rules: KjgRules
    steps: tuple[SettledRound, ...] = ()
    hands: dict[PlayerId, Hand]
    turns_left: Scores
    won: Tiers = ()
    #: The round's table, without the answers.
    layout: Table

    @classmethod
    def begin(cls, start: StartKjg) -> Self:
        players, rules = start.players, start.rules
        return cls(
            players=players,
            rules=rules,
            scores=dict.fromkeys(players, rules.reserve),
            hands=dict.fromkeys(players, read_hand(rules.hand)),
            turns_left=dict.fromkeys(players, rules.centre_turns),
            layout=Table(),
        )

    # Where it stands

    @property
    def table(self) -> Table:
        said = self.said
        return replace(
            self.layout, seat_bids=said(SeatBid), cards=said(PlayCard), stakes=said(Stake)
        )

    @property
    def playing(self) -> tuple[PlayerId, ...]:
        """Those still at the table."""
        if not self.won:
            return self.present
        return tuple(filterfalse(flat(self.won).__contains__, self.present))

    @property
    def rounds(self) -> int:
        return self.rules.rounds_per_player * len(self.players)

    @property
    def progress(self) -> Phrase:
        return say("round {round} of {rounds}", round=self.round, rounds=self.rounds)

    @property
    def next_in_turn(self) -> PlayerId | None:
        """The next player round the table from the last centre who has a centre turn left."""
        last = next((s.table.centre for s in reversed(self.steps) if s.table.centre), None)
        at = self.players.index(last) + 1 if last else 0
        queue = self.players[at:] + self.players[:at]
        return next((p for p in queue if p in self.playing and self.turns_left[p]), None)

    @property
    def waiting(self) -> Phrase | None:
        return super().waiting if self.layout.seated else say("Waiting for a centre.")

    @property
    def outcome(self) -> Outcome:
        losers = excluding(self._still_playing(), self.guests)[::-1] if self.finished else ()
        return Outcome(winners=self.won, candidates=losers, knockout=True)

    def ranking(self) -> Tiers:
        return (*self.won, *self._still_playing())

    def _still_playing(self) -> Tiers:
        return tiers(self.playing, lambda player: (self.scores[player], len(self.hands[player])))

    def preview(self) -> SettledRound:
        reserves = {player: self.scores[player] for player in self.playing}
        return settle(self.round, self.table, reserves, self.hands, self.rules)

    def confirmation(self, entry: Play) -> Phrase | None:
        if not isinstance(entry, Buy | TakeCentre):
            return None
        table = self.table
        if isinstance(entry, Buy) and (table.cards or table.stakes):
            return say("Cards are being played already. Does {who} buy one?", who=Who(entry.player))
        if not isinstance(entry, TakeCentre) or entry.price:
            return None
        if table.price:
            return say(
                "{old} has the centre, for {price}. Seat {new} instead, and pay that back?",
                old=seat_name(table.centre),
                price=table.price,
                new=seat_name(entry.player),
            )
        if not table.seated and set(table.seat_bids) - {entry.player}:
            return say(
                "Auction bids are in from {who}. Seat {new} without the auction?",
                who=everyone(table.seat_bids),
                new=seat_name(entry.player),
            )
        return None

    # Offers

    def questions(self) -> Iterator[Question]:
        return iter((self._cards(), self._stakes(), self._auction()))

    def _cards(self) -> Question:
        layout = self.layout
        return self.ask(
            _ANY_PLAYED,
            (None, *self.playing) if layout.dealer_plays else self.playing,
            lambda seat, purse: _one_of(self.hands[seat] if seat else tuple(CARDS)),
            turned_first=(layout.centre,),
            lock=_CARDS_LOCKED if layout.cards_closed else None,
            lock_on_changes=_CARDS_LOCKED if Stake in self.answers else None,
            phase="" if layout.seated else "auction",
            refusal=_not_held,
        )

    def _stakes(self) -> Question:
        return self.ask(_ANY_STAKE, self.playing, _stakes_up_to(self.rules.max_stake))

    def _auction(self) -> Question:
        return self.ask(
            _ANY_BID,
            tuple(player for player in self.playing if self.turns_left[player]),
            lambda player, purse: _bids_up_to(purse(player)),
            prompt=_TO_VOLUNTEER,
            required=False,
            is_open=not self.layout.seated,
        )

    def actions(self, purse: Purse) -> Iterator[Offer]:
        yield from self._centre_offers(purse)
        for player in self.playing:
            if purse(player) >= self.rules.card_price and len(self.hands[player]) < limits.HAND:
                yield Offer(
                    Buy(player, "king"), _one_of(tuple(CARDS)), warning=self._after_buying(player)
                )

    def _after_buying(self, player: PlayerId) -> Phrase | None:
        cards, turns = len(self.hands[player]) + 1, self.turns_left[player]
        if cards <= turns:
            return None
        return say(
            "{who} now has more cards ({cards}) than centre turns ({turns}), "
            "and can no longer empty the hand.",
            who=Who(player),
            cards=cards,
            turns=turns,
        )

    def _centre_offers(self, purse: Purse) -> Iterator[Offer]:
        table = self.table
        nobody_asks = not table.seated and not table.seat_bids
        in_turn = self.next_in_turn
        for player in (player for player in self.playing if self.turns_left[player]):
            # Whoever has the seat can only be given it again at another price.
            low, refund = (1, table.price) if player == table.centre else (0, 0)
            price = Number(say("price"), low, min(purse(player) + refund, limits.AMOUNT))
            if price.low <= price.high:
                due = nobody_asks and player == in_turn
                yield Offer(TakeCentre(player), {"price": price}, due=due)
        if not table.dealer_plays:
            yield Offer(TakeCentre(None), due=nobody_asks and in_turn is None)
        top = () if table.seated else table.within(purse).top_bidders
        for winner in top:
            yield Offer(CloseAuction(winner if len(top) > 1 else None), due=True)

    # Entries

    def take(self, entry: Play, purse: Purse) -> Self:
        match entry:
            case PlayCard():
                if entry.player is None and not self.layout.dealer_plays:
                    raise refuse("The dealer plays a card only as the centre.")
                return self.answering(self._cards(), entry, purse)
            case Stake():
                return self.answering(self._stakes(), entry, purse)
            case SeatBid():
                self._require_may_bid(entry, purse)
                return self.answering(self._auction(), entry, purse)
            case TakeCentre(player, price):
                return self._take_centre(player, price)
            case Buy(player, card):
                return self._buy(player, card)
            case CloseAuction():
                return self._within(purse)._close_auction(entry)
            case CloseCards():
                return self._with_layout(cards_closed=True)
        raise misplaced(entry)

    def require_present(self, player: PlayerId) -> None:
        super().require_present(player)
        if self.won and player in flat(self.won):
            raise refuse("{who} has won and left the table.", who=Who(player))

    def _with_layout(self, **changes: object) -> Self:
        return replace(self, layout=replace(self.layout, **changes))

    def _buy(self, player: PlayerId, card: Card) -> Self:
        self.require_present(player)
        hand = (*self.hands[player], card)
        limits.check_limit(say("The number of cards in a hand"), len(hand), limits.HAND)
        bought = self._with_layout(bought=(*self.layout.bought, (player, card)))
        paid = bought.paying(
            Payment(player, -self.rules.card_price, say("Card bought"), is_award=False)
        )
        return replace(paid, hands={**self.hands, player: hand})

    def _require_turn(self, player: PlayerId) -> None:
        self.require_present(player)
        if not self.turns_left[player]:
            raise refuse(
                "{who} has no centre turn left: the limit is {limit}.",
                who=Who(player),
                limit=self.rules.centre_turns,
            )

    def _require_open_seat(self) -> None:
        if self.layout.seated:
            raise refuse(
                "The centre is taken already, by {who}.", who=seat_name(self.layout.centre)
            )

    def _require_may_bid(self, bid: SeatBid, purse: Purse) -> None:
        self._require_open_seat()
        self._require_turn(bid.player)
        if bid.amount and bid.amount > purse(bid.player):
            raise refuse(
                "{who} cannot bid {amount}: nobody may pay more than they hold, here {held}.",
                who=Who(bid.player),
                amount=bid.amount,
                held=purse(bid.player),
            )

    def _within(self, purse: Purse) -> Self:
        bids = self.table.within(purse).seat_bids
        counted: dict[Seat, Answer] = {player: SeatBid(player, bid) for player, bid in bids.items()}
        return self.keeping(replace(self._auction(), answers=counted))

    def _close_auction(self, entry: CloseAuction) -> Self:
        self._require_open_seat()
        top, lot = self.table.top_bidders, entry.lot
        if not top and not entry.predates(2):
            raise refuse("Nobody has bid. Type a bid, or seat a player or the dealer.")
        if lot is None and len(top) > 1:
            raise refuse("{who} bid the same: record who won the lot.", who=everyone(top))
        if lot is not None and lot not in top:
            raise refuse("{who} did not bid highest.", who=Who(lot))
        return self._take_centre(lot or next(iter(top), None), self.table.auction_price)

    def _take_centre(self, player: PlayerId | None, price: int) -> Self:
        table, match = self.layout, self
        if player is None and price:
            raise refuse("The dealer pays nothing for the centre.")
        if table.centre == player and not price:
            self._require_open_seat()
        if table.centre is not None:
            match = match.paying(
                Payment(table.centre, table.price, say("Centre seat refunded"), is_award=False)
            )
        if player is not None:
            self._require_turn(player)
            match = match.paying(Payment(player, -price, say("Centre seat"), is_award=False))
        seated = match.keeping(self._cards().cleared(None))._with_layout(
            seated=True, centre=player, price=price
        )
        return replace(seated, shown={}, decision=say("Centre: {who}", who=seat_name(player)))

    def turning(self) -> Self:
        return super().turning()._with_layout(cards_closed=True)

    def settled(self) -> Self:
        match = super().settled()
        step = match.steps[-1]
        match = replace(match.paying(*step.prizes), layout=Table(), decision=None)
        if (centre := step.table.centre) is not None:
            match = replace(
                match,
                hands={**self.hands, centre: without(self.hands[centre], step.table.cards[centre])},
                turns_left={**self.turns_left, centre: self.turns_left[centre] - 1},
            )
        if leaving := tuple(prize.player for prize in step.prizes):
            match = replace(match, won=(*self.won, leaving))
        over = len(match.playing) <= 1 or len(match.steps) == self.rounds
        return match.finish() if over else match

    # Rulings

    def withdraw(self, player: PlayerId) -> Self:
        """They leave as neither winner nor candidate. If they were the centre, the seat reopens."""
        if player in flat(self.won):
            return self
        match = replace(super().withdraw(player), shown={})
        if self.layout.centre == player:
            match = replace(match._with_layout(seated=False, centre=None, price=0), decision=None)
        return match.finish() if len(match.playing) <= 1 else match

    def adjust(self, player: PlayerId, points: int) -> Self:
        match = super().adjust(player, points)
        if match.scores[player] < 1:
            raise refuse("A ruling cannot take a reserve below 1: only a round wins the game.")
        return match

    # Audiences

    def public(self) -> KjgBoard:
        last = self.steps[-1] if self.steps and not self.layout.seated else None
        return KjgBoard(
            shows_last_step=last is not None,
            places=places(self.table, self.playing, self.shown.get(PlayCard, ())),
            centre_chosen=self.layout.seated,
            price=self.layout.price,
            next_in_turn=None if self.finished else self.next_in_turn,
            card_counts={player: len(self.hands[player]) for player in self.playing},
            settled=places(last.table, tuple(last.changes), last.table.cards, last) if last else (),
            verdict=last.without_reserves() if last else (),
            explanation=last.summary() if last else (),
        )

    def own(self, player: PlayerId) -> Own:
        if player not in self.playing:
            return Own()
        holdings: dict[Phrase, Value] = {
            say("Your hand"): tuple(CARDS[card] for card in self.hands[player]),
            say("Centre turns left"): self.turns_left[player],
        }
        return replace(super().own(player), holdings=holdings)


@lru_cache
def _stakes_up_to(highest: int) -> Asks:
    return {"amount": Number(say("stake"), 0, highest, optional=True)}


@lru_cache
def _bids_up_to(held: int) -> Asks:
    return {"amount": Number(_AUCTION_BID, 0, min(held, limits.AMOUNT), optional=True)}


@lru_cache
def _one_of(hand: Hand) -> Asks:
    return {"card": Pick(tuple(card for card in CARDS if card in hand), among=tuple(CARDS))}


def _not_held(played: PlayCard) -> Refusal:
    return refuse("{who} holds no {card}.", who=seat_name(played.player), card=CARDS[played.card])
