"""A game of KJG from the first round until the table is empty."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from ...base import limits
from ...base.fields import Number
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, everyone, refuse, say
from ..contest.entries import Play, misplaced
from ..contest.offers import Offer, Pick
from ..contest.protocol import Outcome, Purse
from ..contest.ranking import Scores, Tiers, excluding, flat, tiers
from ..contest.rounds import SealedRounds, noting
from ..contest.steps import Payment
from .board import KjgBoard, OwnHand, in_reveal_order, seats
from .cards import CARDS, Card, Hand, without
from .entries import (
    Buy,
    CloseAuction,
    CloseCards,
    PlayCard,
    SeatBid,
    Stake,
    StartKjg,
    TakeCentre,
    seat_name,
)
from .rules import NAME, KjgRules, read_hand
from .settlement import SettledRound, settle
from .table import Table

_AUCTION_BID = say("auction bid")


class KjgMatch(SealedRounds, frozen=True, kw_only=True):
    rules: KjgRules
    steps: tuple[SettledRound, ...] = ()
    hands: dict[PlayerId, Hand]
    turns_left: Scores
    won: Tiers = ()
    table: Table

    @classmethod
    def begin(cls, start: StartKjg) -> Self:
        players, rules = start.players, start.rules
        return cls(
            players=players,
            rules=rules,
            scores=dict.fromkeys(players, rules.reserve),
            hands=dict.fromkeys(players, read_hand(rules.hand)),
            turns_left=dict.fromkeys(players, rules.centre_turns),
            table=Table(),
        )

    # Where it stands

    @property
    def title(self) -> Value:
        return NAME

    @property
    def score_name(self) -> Phrase:
        return say("Reserve")

    @property
    def low_wins(self) -> bool:
        return True

    @property
    def playing(self) -> tuple[PlayerId, ...]:
        gone = self.withdrawn.union(*self.won)
        return tuple(player for player in self.players if player not in gone)

    @property
    def rounds(self) -> int:
        return self.rules.rounds_per_player * len(self.players)

    @property
    def progress(self) -> Phrase:
        return say("round {round} of {rounds}", round=self.round, rounds=self.rounds)

    @property
    def next_in_turn(self) -> PlayerId | None:
        """Whose seat follows the last centre's, among those who may still take it."""
        last = next((s.table.centre for s in reversed(self.steps) if s.table.centre), None)
        at = self.players.index(last) + 1 if last else 0
        queue = self.players[at:] + self.players[:at]
        return next((p for p in queue if p in self.playing and self.turns_left[p]), None)

    @property
    def seats(self) -> tuple[PlayerId | None, ...]:
        """All who show a card this round. None is the dealer."""
        return (None, *self.playing) if self.table.dealer_plays else self.playing

    @property
    def seat_taken(self) -> Phrase | None:
        """Why nobody can bid for the centre, if that is so."""
        if not self.table.seated:
            return None
        return say("The centre is taken already, by {who}.", who=seat_name(self.table.centre))

    @property
    def sealed(self) -> int:
        return len(self.seats)

    @property
    def face_up(self) -> tuple[PlayerId | None, ...]:
        return in_reveal_order(self.table, self.playing)[: self.turned]

    @property
    def waiting(self) -> Phrase | None:
        if not self.table.seated:
            return say("Waiting for a centre.")
        missing = []
        if cards := [seat for seat in self.seats if seat not in self.table.cards]:
            missing.append(say("a card from {who}", who=tuple(map(seat_name, cards))))
        if stakes := [player for player in self.playing if player not in self.table.stakes]:
            missing.append(say("a stake from {who}", who=everyone(stakes)))
        if len(missing) == 2:
            return say("Waiting for {cards}; and {stakes}.", cards=missing[0], stakes=missing[1])
        return say("Waiting for {what}.", what=missing[0]) if missing else None

    @property
    def outcome(self) -> Outcome:
        losers = excluding(self._still_playing(), self.guests)[::-1] if self.finished else ()
        return Outcome(winners=self.won, candidates=losers, knockout=True)

    def ranking(self) -> Tiers:
        return (*self.won, *self._still_playing())

    def _still_playing(self) -> Tiers:
        return tiers(self.playing, lambda player: (self.scores[player], len(self.hands[player])))

    def can_empty_hand(self, player: PlayerId) -> bool:
        return len(self.hands[player]) <= self.turns_left[player]

    def preview(self) -> SettledRound:
        reserves = {player: self.scores[player] for player in self.playing}
        return settle(self.round, self.table, reserves, self.hands, self.rules)

    def confirmation(self, entry: Play) -> Phrase | None:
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

    @property
    def choice(self) -> Phrase | None:
        return say("Centre: {who}", who=seat_name(self.table.centre)) if self.table.seated else None

    def caution(self, entry: Play) -> Phrase | None:
        if not isinstance(entry, Buy) or self.can_empty_hand(entry.player):
            return None
        return say(
            "{who} now has more cards ({cards}) than centre turns ({turns}), "
            "and can no longer empty the hand.",
            who=Who(entry.player),
            cards=len(self.hands[entry.player]),
            turns=self.turns_left[entry.player],
        )

    # Offers

    def round_offers(self, purse: Purse) -> Iterator[Offer]:
        table = self.table
        yield from self._centre_offers(purse)
        phase = "" if table.seated else "auction"
        for seat in self.seats:
            held = {"card": Pick(tuple(c for c in CARDS if seat is None or c in self.hands[seat]))}
            due = seat not in table.cards
            is_final = table.cards_closed or (table.stakes and not due)
            locked = say("The cards are locked. Ask the dealer.") if is_final else None
            yield Offer(PlayCard(seat, "king"), held, due, locked, phase)
        stake, any_card = {"amount": self._stake_limit()}, {"card": Pick(tuple(CARDS))}
        for player in self.playing:
            yield Offer(Stake(player, None), stake, due=player not in table.stakes)
            if purse(player) >= self.rules.card_price and len(self.hands[player]) < limits.HAND:
                yield Offer(Buy(player, "king"), any_card)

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
            if not table.seated:
                bid = Number(_AUCTION_BID, 0, min(purse(player), limits.AMOUNT), optional=True)
                yield Offer(SeatBid(player, None), {"amount": bid})
        if not table.dealer_plays:
            yield Offer(TakeCentre(None), due=nobody_asks and in_turn is None)
        top = () if table.seated else table.within(purse).top_bidders
        for winner in top:
            yield Offer(CloseAuction(winner if len(top) > 1 else None), due=True)

    def _stake_limit(self) -> Number:
        return Number(say("stake"), 0, self.rules.max_stake, optional=True)

    # Entries

    def take(self, entry: Play, purse: Purse) -> Self:
        match entry:
            case PlayCard(player, card):
                return self._play_card(player, card)
            case Stake(player, amount):
                self.require_present(player)
                entry.check(self._stake_limit())
                return self._laying(stakes=noting(self.table.stakes, player, amount))
            case TakeCentre(player, price):
                return self._take_centre(player, price)
            case Buy(player, card):
                return self._buy(player, card)
            case SeatBid():
                return self._seat_bid(entry, purse)
            case CloseAuction():
                return replace(self, table=self.table.within(purse))._close_auction(entry)
            case CloseCards():
                return self._laying(cards_closed=True)
        raise misplaced(entry)

    def require_present(self, player: PlayerId) -> None:
        super().require_present(player)
        if player in flat(self.won):
            raise refuse("{who} has won and left the table.", who=Who(player))

    def _laying(self, **changes: object) -> Self:
        return replace(self, table=replace(self.table, **changes))

    def _buy(self, player: PlayerId, card: Card) -> Self:
        self.require_present(player)
        hand = (*self.hands[player], card)
        limits.check_limit(say("The number of cards in a hand"), len(hand), limits.HAND)
        bought = self._laying(bought=(*self.table.bought, (player, card)))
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
        if taken := self.seat_taken:
            raise Refusal(taken)

    def _seat_bid(self, bid: SeatBid, purse: Purse) -> Self:
        self._require_open_seat()
        self._require_turn(bid.player)
        bid.check(Number(_AUCTION_BID, optional=True))
        if bid.amount and bid.amount > purse(bid.player):
            raise refuse(
                "{who} cannot bid {amount}: nobody may pay more than they hold, here {held}.",
                who=Who(bid.player),
                amount=bid.amount,
                held=purse(bid.player),
            )
        return self._laying(seat_bids=noting(self.table.seat_bids, bid.player, bid.amount))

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
        table, match = self.table, self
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
        cards = {seat: card for seat, card in table.cards.items() if seat is not None}
        seated = match._laying(seated=True, centre=player, price=price, cards=cards)
        return replace(seated, turned=0)

    def _play_card(self, player: PlayerId | None, card: Card) -> Self:
        if player is None:
            if not self.table.dealer_plays:
                raise refuse("The dealer plays a card only as the centre.")
        else:
            self.require_present(player)
            if card not in self.hands[player]:
                raise refuse("{who} holds no {card}.", who=Who(player), card=CARDS[card])
        return self._laying(cards={**self.table.cards, player: card})

    def turning(self) -> Self:
        return super().turning()._laying(cards_closed=True)

    def settled(self) -> Self:
        step = self.preview()
        match = replace(self.scoring(step).paying(*step.prizes), table=Table())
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
        table = self.table
        match = replace(super().withdraw(player), turned=0)._laying(
            seat_bids=noting(table.seat_bids, player, None),
            stakes=noting(table.stakes, player, None),
            cards={seat: card for seat, card in table.cards.items() if seat != player},
        )
        if table.centre == player:
            return match._laying(seated=False, centre=None, price=0)
        return match

    def adjust(self, player: PlayerId, points: int) -> Self:
        match = super().adjust(player, points)
        if match.scores[player] < 1:
            raise refuse("A ruling cannot take a reserve below 1: only a round wins the game.")
        return match

    # Audiences

    @property
    def lingers(self) -> bool:
        return bool(self.steps) and not self.table.seated

    def public_without_scores(self) -> KjgBoard:
        told = self.steps[-1].without_reserves() if self.lingers else ()
        return replace(self.public(), explanation=tuple(told))

    def public(self) -> KjgBoard:
        last = self.steps[-1] if self.lingers else None
        return KjgBoard(
            seats=seats(self.table, self.playing, self.turned),
            centre_chosen=self.table.seated,
            price=self.table.price,
            next_in_turn=None if self.finished else self.next_in_turn,
            card_counts={player: len(self.hands[player]) for player in self.playing},
            settled=seats(last.table, tuple(last.changes), step=last) if last else (),
            explanation=tuple(last.summary()) if last else (),
        )

    def own(self, player: PlayerId) -> OwnHand | None:
        if player not in self.playing:
            return None
        return OwnHand(
            hand=self.hands[player],
            card=self.table.cards.get(player),
            seat_bid=self.table.seat_bids.get(player),
            turns_left=self.turns_left[player],
        )
