"""A Miner Game from the first dig to the team awards."""

from collections.abc import Iterator
from functools import cache
from itertools import filterfalse
from typing import Self

from msgspec.structs import replace

from ...base.fields import Number
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, everyone, refuse, say, say_n
from ..contest.boards import Own
from ..contest.entries import Play, misplaced
from ..contest.lineup import joined
from ..contest.offers import Asks, Offer, Purse
from ..contest.protocol import Outcome, Team
from ..contest.questions import Question
from ..contest.ranking import Scores, Tiers, tiers
from ..contest.rounds import SealedRounds
from ..contest.steps import Payment
from .board import MinerBoard, dig_board, settled_board
from .dig import Dig
from .entries import Bid, Counts, DigEntry, DigOn, Draw, Haul, PassBag, PickTeam, StartMiner, Stop
from .rules import NAME, MinerRules
from .settlement import SettledDig, settle

_LOCKED = say("Bids locked at the first draw. Ask the dealer.")
_ANY_BID = Bid("", None)


@cache
def _bids_up_to(highest: int) -> Asks:
    return {"amount": Number(say("bid"), 1, highest, optional=True)}


class MinerMatch(SealedRounds, frozen=True, kw_only=True):
    title: Value = NAME
    rules: MinerRules
    steps: tuple[SettledDig, ...] = ()
    teams: Tiers
    round_number: int = 1
    #: The teams yet to dig this round, each with its place in the offered order.
    to_dig: dict[int, int]
    #: None while several teams are level for the next dig.
    dig: Dig | None = None
    #: Whether an entry has named the dig's team, which until then is only offered.
    chosen: bool = False

    @classmethod
    def begin(cls, start: StartMiner) -> Self:
        players = start.seated
        if len(set(players)) < len(players):
            raise refuse("A player is in two teams.")
        if len(start.teams) < 2:
            raise refuse("The Miner Game needs two teams or more.")
        for number, team in enumerate(start.teams, 1):
            if len(team) < 2:
                raise refuse(
                    "Team {team} needs 2 players or more, and has only {who}.",
                    team=number,
                    who=everyone(team),
                )
        return cls(
            players=players,
            scores=dict.fromkeys(players, 0),
            rules=start.rules,
            teams=start.teams,
            to_dig={team: team for team in range(1, len(start.teams) + 1)},
        )._with_next_dig()

    # Where it stands

    @property
    def round(self) -> int:
        return self.round_number

    @property
    def progress(self) -> Phrase:
        where = say("round {round} of {rounds}", round=self.round, rounds=self.rules.rounds)
        if self.dig is None:
            return where
        return say("{round} · team {team} digs", round=where, team=self.dig.team)

    def members(self, team: int) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.teams[team - 1] if player not in self.withdrawn)

    @property
    def offered(self) -> tuple[int, ...]:
        first = min(self.to_dig.values(), default=None)
        return tuple(team for team, place in self.to_dig.items() if place == first)

    @property
    def bidders(self) -> tuple[PlayerId, ...]:
        return tuple(filterfalse(self.dig.miners.__contains__, self.present)) if self.dig else ()

    @property
    def bids(self) -> Scores:
        return self.said(Bid)

    @property
    def waiting(self) -> Phrase | None:
        if self.dig is None:
            return self._level_teams()
        if bids := super().waiting:
            return bids
        if not self.dig.begun:
            return say("Waiting for the dig.")
        return None if self.dig.ended else say("Waiting for the miners to STOP.")

    @property
    def outcome(self) -> Outcome:
        if not self.finished:
            return super().outcome
        unpaid = tuple(
            say("Team {team}: {who} are level, so nobody is paid.", team=team.number, who=who)
            for team in self.team_standings()
            if not team.paid
            for who in [everyone(team.top)]
        )
        return replace(super().outcome, remarks=unpaid)

    def team_standings(self) -> tuple[Team, ...]:
        return tuple(map(self._standing, self._teams_left()))

    def _standing(self, team: int) -> Team:
        members = self.members(team)
        top = tiers(members, lambda player: -self.scores[player])[0]
        paid = top if len(top) == 1 or self.rules.team_tie == "each" else ()
        return Team(team, members, self._total(team), top, paid)

    def _total(self, team: int) -> int:
        return sum(self.scores[player] for player in self.members(team))

    def preview(self) -> SettledDig:
        bids = self.bids
        return settle(self.round, self._dig(), {player: bids[player] for player in self.bidders})

    # Entries

    def questions(self) -> Iterator[Question]:
        if self.dig:
            lock = _LOCKED if self.dig.begun else None
            yield self.ask(_ANY_BID, self.bidders, _bids_up_to(self.rules.max_bid), lock=lock)

    def actions(self, purse: Purse) -> Iterator[Offer]:
        dig = self.dig
        if dig is None or not dig.begun:
            for team in self.to_dig:
                yield Offer(PickTeam(team), due=dig is None and team in self.offered)
        if dig is not None:
            yield from dig.offers()
            if dig.stopped and not self.shown:
                yield Offer(DigOn())

    def complete(self, entry: Play) -> Play:
        if not isinstance(entry, DigEntry):
            return entry
        dig = self._for_team(entry.team)._dig()
        if isinstance(entry, Draw):
            return replace(entry, team=dig.team, miner=entry.miner or dig.holder)
        if isinstance(entry, PassBag):
            return replace(entry, team=dig.team, miner=entry.miner or dig.next_miner)
        return replace(entry, team=dig.team)

    def confirmation(self, entry: Play) -> Phrase | None:
        if not isinstance(entry, PickTeam) or not self.bids:
            return None
        miners = self.members(entry.team)
        return say(
            "Is team {team} to dig instead? Bids dropped, since they now mine: {dropped}. "
            "Bids kept for the new dig: {kept}.",
            team=entry.team,
            dropped=everyone(p for p in self.bidders if p in self.bids and p in miners),
            kept=everyone(p for p in self.bidders if p in self.bids and p not in miners),
        )

    def take(self, entry: Play, purse: Purse) -> Self:
        match entry:
            case Bid():
                return self._for_team(entry.team)._bid(entry, purse)
            case DigOn() if self.shown:
                raise refuse("A bid has been turned over, so the dig cannot go on.")
            case Draw() | PassBag() | Stop() | DigOn() | Counts() | Haul():
                ready = self._for_team(entry.team)
                return replace(ready, dig=ready._dig().play(entry))
            case PickTeam(team):
                return self._pick(team)
        raise misplaced(entry)

    def settled(self) -> Self:
        return super().settled()._after_dig(self._dig().team)

    def _dig(self) -> Dig:
        if self.dig is None:
            raise Refusal(self._level_teams())
        return self.dig

    def _level_teams(self) -> Phrase:
        return say("Teams {teams} are level: the dealer picks which digs.", teams=self.offered)

    def _for_team(self, team: int | None) -> Self:
        if not self.chosen:
            return self._pick(self._dig().team if team is None else team)
        if team not in (None, self._dig().team):
            raise refuse("That entry is for team {team}, which is not digging.", team=team or 0)
        return self

    def _pick(self, team: int) -> Self:
        if team not in self.to_dig:
            raise refuse(
                "Team {team} has no dig left in round {round}.", team=team, round=self.round
            )
        if self.dig and self.dig.begun:
            raise refuse(
                "Team {team} has begun to dig. Undo its draws first.", team=self._dig().team
            )
        dig = self._fresh_dig(team)
        picked = self
        for miner in self.answers.get(Bid, {}).keys() & dig.miners:
            picked = picked.without_answers(miner)
        return replace(picked, dig=dig, chosen=True)

    def _bid(self, bid: Bid, purse: Purse) -> Self:
        if bid.player in self._dig().miners:
            raise refuse("{who} is mining, and does not bid.", who=Who(bid.player))
        return super().take(bid, purse)

    # From dig to dig

    def _fresh_dig(self, team: int) -> Dig:
        miners = self.members(team)
        return Dig(team, miners, self.rules.bombs_to_bust, holder=miners[0])

    def _with_next_dig(self) -> Self:
        dig = self._fresh_dig(self.offered[0]) if len(self.offered) == 1 else None
        return replace(self, dig=dig, chosen=False, answers={}, shown={})

    def _after_dig(self, team: int) -> Self:
        to_dig = {other: place for other, place in self.to_dig.items() if other != team}
        if to_dig:
            return replace(self, to_dig=to_dig)._with_next_dig()
        if self.round == self.rules.rounds:
            return self.finish()
        paid = self._paying_the_round() if self.rules.team_award == "round" else self
        totals = {team: self._total(team) for team in self._teams_left()}
        return replace(paid, round_number=self.round + 1, to_dig=totals)._with_next_dig()

    def _teams_left(self) -> list[int]:
        return [team for team in range(1, len(self.teams) + 1) if self.members(team)]

    def _paying_the_round(self) -> Self:
        garnets = self.rules.team_garnets
        awards = tuple(
            say_n(
                "Top of team {team}: {n} garnet to {who}.",
                "Top of team {team}: {n} garnets to {who}.",
                garnets,
                team=team.number,
                who=everyone(team.paid),
            )
            if team.paid
            else say("Team {team} is level at the top, so nobody is paid.", team=team.number)
            for team in (self.team_standings() if garnets else ())
        )
        told = replace(self.steps[-1], awards=awards)
        return replace(self, steps=(*self.steps[:-1], told))._paying_teams()

    def _paying_teams(self) -> Self:
        return self.paying(
            *(
                Payment(
                    player, self.rules.team_garnets, say("Top of team {team}", team=team.number)
                )
                for team in self.team_standings()
                for player in team.paid
            )
        )

    def finish(self) -> Self:
        # A match cut short between rounds has already paid for the last one played.
        settled_round = self.steps[-1].round if self.steps else 0
        due = self.rules.team_award == "game" or settled_round == self.round
        paid = self._paying_teams() if due else self
        return replace(super(MinerMatch, paid).finish(), dig=None, to_dig={})

    def admit(self, player: PlayerId, team: int | None) -> Self:
        dig = self.dig
        if dig and dig.begun:
            raise refuse("A dig is under way. A late arrival can join once it is settled.")
        if dig and dig.team == team:
            dig = replace(dig, miners=(*dig.miners, player))
        teams = joined(self.teams, player, team)
        scores = {**self.scores, player: 0}
        return replace(self, players=(*self.players, player), scores=scores, teams=teams, dig=dig)

    def withdraw(self, player: PlayerId) -> Self:
        """Their bid is dropped and their team digs on. A team with nobody left is skipped."""
        left = replace(self.without_answers(player), withdrawn=self.withdrawn | {player})
        if len(left._teams_left()) < 2:
            return left.finish()
        team = next(n for n, members in enumerate(self.teams, 1) if player in members)
        if left.members(team):
            return replace(left, dig=self.dig and self.dig.without(player))
        if self.dig is None or self.dig.team == team:
            return left._after_dig(team)
        return replace(left, to_dig={t: at for t, at in self.to_dig.items() if t != team})

    # Audiences

    def public(self) -> MinerBoard:
        shows_last_step = bool(self.steps) and not (self.dig and self.dig.begun)
        return MinerBoard(
            shows_last_step=shows_last_step,
            current=dig_board(self.dig, next(self.questions()).slips()) if self.dig else None,
            settled=settled_board(self.steps[-1]) if shows_last_step else None,
            awaited=None if self.dig or self.finished else self._level_teams(),
            awards=self.steps[-1].awards if shows_last_step else (),
        )

    def own(self, player: PlayerId) -> Own:
        if self.dig is None:
            return Own(note=say("The dealer is choosing which team digs."))
        if player in self.dig.miners:
            return Own(note=say("Your team digs, so you do not bid."))
        return super().own(player)
