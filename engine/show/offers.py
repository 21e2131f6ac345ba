"""What the show offers next: the contest's entries, or the steps between contests."""

from collections.abc import Iterable, Iterator
from functools import partial

from ..base.entry import Entry, player_of
from ..base.words import Who, refuse
from ..games.contest.entries import Play
from ..games.contest.offers import Offer, Offers, Pick
from .entries import (
    VERDICT_ENTRIES,
    BlackMission,
    ChooseCandidate,
    CloseEpisode,
    DeathMatch,
    FinalGame,
    GiveToken,
    PickOpponent,
    StartFinal,
)
from .episode import Episode
from .mission import challengers
from .referee import apply, complete
from .state import Show


def offers(show: Show) -> Offers:
    """Starts, gifts and rulings are not listed: they wait for the dealer, not the show for them."""
    found: Iterable[Offer] = _offers(show)
    if show.seats and not show.duel:
        found = sorted(found, key=lambda offer: show.seat(offer.player))
    return Offers(found, partial(complete, show))


def require_offered(show: Show, entry: Entry) -> None:
    """Refuse a new entry of a contest unless it is on offer, if possible with the rule's reason."""
    if isinstance(entry, Play) and not offers(show).covering(entry):
        apply(show, complete(show, entry))
        turn = show.duel.contest.turn if show.duel else None
        if entry.in_turn and turn and turn != player_of(entry):
            raise refuse("It is {who}'s turn.", who=Who(turn))
        raise refuse("{entry}: that cannot be entered now.", entry=entry.title)


def _offers(show: Show) -> Iterator[Offer]:
    if contest := show.contest:
        yield from contest.offers(show.ledger.held)
    for player in challengers(show):
        named = Pick((None, *show.require_episode().replacements))
        yield Offer(BlackMission(player), {"replacement": named})
    if duel := show.duel:
        kind = VERDICT_ENTRIES[duel.role]
        for winner in (duel.earned,) if duel.earned else duel.contest.players:
            yield Offer(kind(winner), due=bool(duel.earned) or duel.contest.finished)
    elif show.episode:
        yield from _after_the_match(show.episode)
    elif show.in_final:
        yield from (Offer(FinalGame(winner), due=True) for winner in show.active)
    elif len(show.contenders) == 2:
        # Two who have only just sat down, or who have a guest, have come to play a match.
        under_way = bool(show.past) or show.terms.first_episode > 1
        yield Offer(StartFinal(), due=under_way and len(show.active) == 2)


def _after_the_match(episode: Episode) -> Iterator[Offer]:
    steps: list[Entry] = []
    match phase := episode.phase:
        case "candidate":
            steps += map(ChooseCandidate, episode.tied)
        case "token":
            steps += map(GiveToken, (*episode.token_takers, None))
        case "opponent":
            steps += map(PickOpponent, episode.opponents)
        case "death_match":
            steps += map(DeathMatch, episode.duellists)
    yield from (Offer(step, due=True) for step in steps)
    if phase != "match":
        yield Offer(CloseEpisode(episode.due_out), due=phase == "close")
