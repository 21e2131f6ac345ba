"""The one way that a show changes: an entry is checked against it, then applied."""

from functools import lru_cache

from msgspec.structs import replace

from .. import games
from ..entry import Entry
from ..fields import OnePlayer, Players, Teams, filled
from ..games.base import Match, Play, Start, flat, require_apart
from ..words import PlayerId, Who, refuse, say
from . import cast
from .entries import (
    ChooseCandidate,
    CloseEpisode,
    Count,
    DeathMatch,
    FinalGame,
    Gift,
    GiveToken,
    Join,
    PickOpponent,
    Rename,
    StartFinal,
    Terms,
)
from .episode import Episode, duel_between
from .ledger import Transfer
from .rulings import (
    CallOff,
    EndMatch,
    Reinstate,
    RuleDuel,
    RuleGarnets,
    RuleResult,
    RuleScore,
    RuleToken,
    Ruling,
    Withdraw,
)
from .state import WINS_TO_TAKE_THE_FINAL, Final, Show


def apply(show: Show, entry: Entry) -> Show:
    """The show after this entry. Raises a Refusal if it does not fit."""
    for player, may_be_out in _named_in(entry):
        cast.require_member(show, player, may_be_out)
    if show.ledger.moved:
        show = replace(show, ledger=replace(show.ledger, moved=()))
    if isinstance(entry, Play):
        return _with_match(show, _match(show).play(entry, show.ledger.held))
    return _rule(show, entry) if isinstance(entry, Ruling) else _proceed(show, entry)


def complete(show: Show, entry: Entry) -> Entry:
    """A new entry with what the desk left open filled in."""
    if isinstance(entry, Play):
        return _match(show).complete(entry)
    if isinstance(entry, Join) and not entry.player:
        return replace(entry, player=cast.new_player_id(show))
    return entry


@lru_cache(maxsize=4096)
def _named_in(entry: Entry) -> tuple[tuple[PlayerId, bool], ...]:
    """Check an entry's fields, and list its players, each with whether they may be out.

    A season repeats the same few hundred entries, so the answer is kept.
    """
    named: list[tuple[PlayerId, bool]] = []
    for field, value in filled(entry):
        field.check(value)
        if isinstance(field, OnePlayer) and value is not None:
            named.append((value, field.may_be_out))
        elif isinstance(field, Players | Teams):
            named += ((p, False) for p in (flat(value) if isinstance(field, Teams) else value))
    return tuple(named)


def _proceed(show: Show, entry: Entry) -> Show:
    match entry:
        case Terms(first_episode):
            if show.episodes and first_episode != show.terms.first_episode:
                raise refuse(
                    "Episodes have been played. To renumber them, correct the first entry."
                )
            return replace(show, terms=entry)
        case Join():
            return cast.join(show, entry)
        case Rename(player, name):
            return cast.rename(show, player, name)
        case Gift():
            return _give(show, entry)
        case Count(player, found, currency):
            expected = show.ledger.held(player, currency)
            why = say(
                "Count check: expected {expected}, found {found}", expected=expected, found=found
            )
            return replace(
                show, ledger=show.ledger.with_bank(player, found - expected, currency, why)
            )
        case Start():
            _require_between_episodes(show)
            return replace(show, episode=Episode(show.episode_number, games.begin(entry)))
        case ChooseCandidate(player):
            return replace(show, episode=_episode(show).choose_candidate(player))
        case GiveToken(taker):
            return replace(show, episode=_episode(show).give_token(taker))
        case PickOpponent(player):
            return replace(show, episode=_episode(show).pick_opponent(player))
        case DeathMatch(winner, game):
            return _death_match(show, winner, game)
        case CloseEpisode(out):
            _episode(show).require_finished()
            for player in out:
                show = cast.eliminate(show, player, say("Eliminated"))
            return _closed(show)
        case StartFinal():
            _require_between_episodes(show)
            if len(show.active) != 2:
                raise refuse("The final is for the last 2, not {count}.", count=len(show.active))
            return replace(show, final=Final(show.active))
        case FinalGame(winner, game):
            return _final_game(show, winner, game)
    raise refuse("That entry cannot stand here: {entry}.", entry=entry.title)


def _rule(show: Show, ruling: Ruling) -> Show:
    why = say("Ruling: {reason}", reason=ruling.reason)
    match ruling:
        case RuleGarnets(player, garnets, black):
            if not garnets and not black:
                raise refuse("Enter an amount to pay, or with a minus sign to charge.")
            ledger = show.ledger.with_bank(player, garnets, "garnet", why)
            return replace(show, ledger=ledger.with_bank(player, black, "black", why))
        case RuleScore(player, points):
            return _with_match(show, _match(show).adjust(player, points))
        case RuleToken(player, holds):
            tokens = _episode(show).tokens
            return _amending(show, tokens=tokens | {player} if holds else tokens - {player})
        case RuleResult(winners, candidates):
            _episode(show).require_finished()
            require_apart(winners, candidates)
            return _with_result(show, _episode(show).decided(winners, (candidates,)))
        case RuleDuel(candidate, opponent):
            _episode(show).require_finished()
            if candidate == opponent:
                raise refuse("A death match takes two different players.")
            named = _episode(show).naming(candidate)
            return replace(show, episode=replace(named, opponent=opponent, spare_token=False))
        case EndMatch():
            return _with_match(show, _match(show).end_early())
        case CallOff():
            return _closed(show)
        case Withdraw(player):
            left = cast.eliminate(show, player, why)
            if show.episode is None or show.match is None:
                return left
            # Their leaving may have ended a round or the match, with awards to pay.
            played = _episode(left).match
            return _with_match(_amending(left, match=show.match), played)
        case Reinstate(player):
            return cast.reinstate(show, player)
    raise refuse("That entry cannot stand here: {entry}.", entry=ruling.title)


def _episode(show: Show) -> Episode:
    if show.episode is None:
        raise refuse("No episode is open.")
    return show.episode


def _match(show: Show) -> Match:
    if _episode(show).match.finished:
        raise refuse("The match is over.")
    return _episode(show).match


def _amending(show: Show, **changes: object) -> Show:
    return replace(show, episode=replace(_episode(show), **changes))


def _require_between_episodes(show: Show) -> None:
    if show.episode is not None:
        raise refuse("Episode {number} is still open.", number=show.episode.number)
    if show.in_final:
        raise refuse("The final is being played.")


def _with_match(show: Show, match: Match) -> Show:
    """Take over the match's new state, book what it paid, and make the awards if it is over."""
    before, ledger = _episode(show), show.ledger
    for payment in match.payments[len(before.match.payments) :]:
        ledger = ledger.with_bank(payment.player, payment.amount, "garnet", payment.reason)
    episode = replace(before, match=match)
    if match.finished:
        decided = episode.decided(flat(match.winners), match.candidates)
        return _with_result(replace(show, ledger=ledger), decided)
    return replace(show, episode=episode, ledger=ledger)


def _with_result(show: Show, episode: Episode) -> Show:
    """A sole winner gets a black garnet. One who is overruled gives it back."""
    paid, due = episode.black_garnet, episode.winners[0] if episode.spare_token else None
    ledger = show.ledger
    if paid is not None and paid != due and ledger.held(paid, "black"):
        ledger = ledger.with_bank(paid, -1, "black", RuleResult.title)
    if due is not None and due != paid:
        ledger = ledger.with_bank(due, 1, "black", say("Main match won"))
    return replace(show, episode=replace(episode, black_garnet=due), ledger=ledger)


def _give(show: Show, gift: Gift) -> Show:
    if gift.giver == gift.taker:
        raise refuse("{who} is both giver and taker.", who=Who(gift.giver))
    why = say("Gift: {note}", note=gift.note) if gift.note else Gift.title
    transfer = Transfer(gift.giver, gift.taker, gift.amount, gift.currency, why, gift.private)
    return replace(show, ledger=show.ledger.book(transfer))


def _death_match(show: Show, winner: PlayerId, game: str) -> Show:
    episode = _episode(show).fought(winner, game)
    heir = winner if show.terms.loser_garnets == "winner" else None
    loser = episode.duels[-1].loser
    show = cast.eliminate(replace(show, episode=episode), loser, say("Death match lost"), heir)
    return replace(show, ledger=show.ledger.with_bank(winner, 1, "black", say("Death match won")))


def _closed(show: Show) -> Show:
    ledger = replace(show.ledger, unseen={})
    return replace(show, past=(*show.past, _episode(show)), episode=None, ledger=ledger)


def _final_game(show: Show, winner: PlayerId, game: str) -> Show:
    if show.final is None or not show.in_final:
        raise refuse("The final is not being played.")
    duel = duel_between(show.final.players, winner, game)
    final = replace(show.final, games=(*show.final.games, duel))
    show = replace(show, final=final)
    if final.wins(winner) < WINS_TO_TAKE_THE_FINAL:
        return show
    show = cast.eliminate(show, duel.loser, say("Final lost"))
    return replace(show, ledger=replace(show.ledger, unseen={}))
