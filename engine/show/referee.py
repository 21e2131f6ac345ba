"""The one way that a show changes: an entry is checked against it, then applied."""

from functools import lru_cache

from msgspec.structs import replace

from ..base.entry import Entry
from ..base.fields import OnePlayer, PerPlayer, Players, Teams, filled
from ..base.words import PlayerId, Who, refuse, say
from ..games.contest.entries import Play, Start
from ..games.contest.ranking import flat, require_no_guest
from ..games.contest.steps import Payment
from . import cast, contests, entries, mission, purses, rulings
from .duel import Final
from .rulings import Ruling
from .state import Show


def apply(show: Show, entry: Entry) -> Show:
    """The show after this entry. Raises a Refusal if it does not fit."""
    for player, may_be_out in _named_in(entry):
        cast.require_member(show, player, may_be_out)
    if (ledger := show.ledger.for_next_entry()) is not show.ledger:
        show = replace(show, ledger=ledger)
    if isinstance(entry, Play):
        return contests.play(show, entry)
    after = _rule(show, entry) if isinstance(entry, Ruling) else _proceed(show, entry)
    if after.ledger.secrets and after.champion:  # The prize is always the true one.
        after = replace(after, ledger=after.ledger.disclosing(after.champion))
    return contests.follow_purses(contests.drop_unpaired_duel(after))


def complete(show: Show, entry: Entry) -> Entry:
    """A new entry with what the desk left open filled in."""
    return show.require_contest().complete(entry) if isinstance(entry, Play) else entry


def changes_nothing(show: Show, entry: Entry) -> bool:
    """Whether a new entry is not worth storing. A note or a count is, whatever it finds."""
    if isinstance(entry, entries.DealersWords | entries.Count | purses.CountPurses):
        return False
    return apply(show, complete(show, entry)) == replace(show, ledger=show.ledger.for_next_entry())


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
        elif isinstance(field, PerPlayer):
            named += ((player, False) for player, _ in value)
        elif isinstance(field, Players | Teams):
            named += ((p, False) for p in (flat(value) if isinstance(field, Teams) else value))
    return tuple(named)


def _proceed(show: Show, entry: Entry) -> Show:
    match entry:
        case entries.Terms():
            return _with_terms(show, entry)
        case entries.Join():
            return cast.join(show, entry)
        case entries.Rename(player, name):
            return cast.rename(show, player, name)
        case entries.Reseat():
            return cast.reseat(show, entry)
        case entries.PrivateLine(()):
            raise refuse("Tap the players whom it is for.")
        case entries.Note() | entries.Announcement() | entries.PrivateLine():
            return show
        case entries.Gift():
            return _give(show, entry)
        case entries.Count(player, found, currency):
            return purses.count(show, ((player, found),), currency)
        case purses.CountPurses(figures, currency):
            return purses.count(show, figures, currency)
        case purses.Prizes():
            return purses.award(show, entry)
        case purses.Exchange(rate):
            return purses.exchange(show, rate)
        case purses.RevealGifts():
            return purses.reveal_gifts(show)
        case Start():
            return contests.start(show, entry)
        case entries.ChooseCandidate(player):
            return replace(show, episode=show.require_episode().choose_candidate(player))
        case entries.GiveToken(taker):
            return replace(show, episode=show.require_episode().give_token(taker))
        case entries.PickOpponent(player):
            return replace(show, episode=show.require_episode().pick_opponent(player))
        case entries.BlackMission():
            return mission.attempt(show, entry)
        case entries.DeathMatch(winner, game):
            return contests.end_death_match(show, winner, game)
        case entries.CloseEpisode(out):
            show.require_episode().require_finished()
            for player in out:
                show = cast.eliminate(show, player, say("Eliminated"))
            return _closed(show)
        case entries.StartFinal():
            contests.require_no_duel(show)
            show.require_between_episodes()
            if len(pair := show.contenders) != 2:
                raise refuse("The final is for the last 2, not {count}.", count=len(pair))
            return replace(cast.remove_guests(show, show.active), final=Final(pair))
        case entries.FinalGame(winner, game):
            return contests.end_final_game(show, winner, game)
        case entries.EndDuel(victor):
            return contests.end_lone_duel(show, victor)
    raise refuse("That entry cannot stand here: {entry}.", entry=entry.title)


def _rule(show: Show, ruling: Ruling) -> Show:
    why = say("Ruling: {reason}", reason=ruling.reason)
    match ruling:
        case rulings.RuleGarnets(player, garnets, black):
            if not garnets and not black:
                raise refuse("Enter an amount to pay, or with a minus sign to charge.")
            ledger = show.ledger.with_bank(player, garnets, "garnet", why)
            return replace(show, ledger=ledger.with_bank(player, black, "black", why))
        case purses.RulePurses(changes, currency):
            return purses.pay(show, [Payment(*change, why) for change in changes], currency)
        case rulings.Arrive():
            return contests.admit(show, ruling)
        case rulings.RuleScore(player, points):
            return contests.advance(show, show.require_contest().adjust(player, points))
        case rulings.RuleToken(player, holds):
            episode = show.require_episode()
            tokens = episode.tokens | {player} if holds else episode.tokens - {player}
            return replace(show, episode=replace(episode, tokens=tokens))
        case rulings.RuleResult():
            return contests.overrule(show, ruling)
        case rulings.RuleDuel(candidate, opponent):
            show.require_episode().require_finished()
            if candidate == opponent:
                raise refuse("A death match takes two different players.")
            require_no_guest((candidate, opponent), show.guests)
            named = show.require_episode().naming(candidate)
            return replace(show, episode=replace(named, opponent=opponent, spare_token=False))
        case rulings.EndMatch():
            return contests.advance(show, show.require_contest().finish())
        case rulings.CallOff():
            return _closed(replace(show, episode=replace(show.require_episode(), called_off=True)))
        case rulings.Withdraw(player):
            return contests.withdraw(show, player, why)
        case rulings.Reinstate():
            return cast.reinstate(show, ruling)
    raise refuse("That entry cannot stand here: {entry}.", entry=ruling.title)


def _with_terms(show: Show, terms: entries.Terms) -> Show:
    if show.episodes and terms.first_episode != show.terms.first_episode:
        raise refuse("Episodes have been played. To renumber them, correct the first entry.")
    if show.exchanged and terms.predates(3):  # In those formats the box had no effect here.
        terms = replace(terms, black_garnets=False)
    return replace(show, terms=terms, exchanged=show.exchanged and not terms.black_garnets)


def _give(show: Show, gift: entries.Gift) -> Show:
    if gift.giver == gift.taker:
        raise refuse("{who} is both giver and taker.", who=Who(gift.giver))
    return replace(show, ledger=show.ledger.book(gift.transfer))


def _closed(show: Show) -> Show:
    show = cast.remove_guests(show, show.require_episode().match.players)
    return replace(show, past=(*show.past, show.require_episode()), episode=None)
