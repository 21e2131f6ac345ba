"""What the show offers next: the contest's entries, the steps after it, or the next start."""

from collections.abc import Iterable, Iterator
from functools import partial

from ..base import limits
from ..base.entry import Entry, player_of, slot_of
from ..base.words import PlayerId, Refusal, Who, refuse
from ..games import games_for
from ..games.contest.entries import Play, Role
from ..games.contest.lineup import Seating
from ..games.contest.offers import Offer, Offers, Pick
from . import entries
from .entries import VERDICT_ENTRIES
from .episode import Episode
from .mission import challengers
from .referee import apply, complete
from .state import Show


def offers(show: Show) -> Offers:
    """Gifts and rulings are not listed: the dealer may make them at any time."""
    found: Iterable[Offer] = _offers(show)
    if show.seats and not (show.duel or (show.contest and show.contest.has_turns)):
        found = sorted(found, key=lambda offer: show.seat(offer.player))
    return Offers(found, partial(complete, show))


def require_offered(show: Show, entry: Entry) -> Offer | None:
    """Refuse a new entry of a contest unless it is on offer, if possible with the rule's reason."""
    if not isinstance(entry, Play):
        return None
    offered = offers(show)
    if offer := offered.covering(entry):
        return offer
    apply(show, complete(show, entry))
    if (nearest := offered.find(*slot_of(entry))) and nearest.otherwise:
        raise Refusal(nearest.otherwise, about=nearest.player)
    turn = show.duel.contest.turn if show.duel else None
    if entry.in_turn and turn and turn != player_of(entry):
        raise refuse("It is {who}'s turn.", who=Who(turn))
    raise refuse("{entry}: that cannot be entered now.", entry=entry.title)


def _offers(show: Show) -> Iterator[Offer]:
    if contest := show.contest:
        yield from contest.offers(show.ledger.held)
    for player in challengers(show):
        named = Pick((None, *show.require_episode().replacements))
        yield Offer(entries.BlackMission(player), {"replacement": named})
    if duel := show.duel:
        kind = VERDICT_ENTRIES[duel.role]
        for winner in (duel.earned,) if duel.earned else duel.contest.players:
            yield Offer(kind(winner), due=bool(duel.earned) or duel.contest.finished)
    elif show.episode:
        yield from _after_the_match(show.episode)
    elif show.in_final:
        yield from (Offer(entries.FinalGame(winner), due=True) for winner in show.active)
    elif len(show.contenders) == 2:
        yield Offer(entries.StartFinal(), due=_is_final_due(show))
    yield from _starts(show)


def seating(show: Show, players: tuple[PlayerId, ...], role: Role, lot: int = 0) -> Seating:
    onlookers = tuple(player for player in show.active if player not in players)
    return Seating(players, role, onlookers=onlookers, lot=lot + len(show.duels))


def _starts(show: Show) -> Iterator[Offer]:
    """A start for each game that could begin now. The set-up may seat other players for it."""
    if show.champion:
        return
    if role := show.duel_role:
        pair = seating(show, show.pair or show.active[:2], role)
        yield from (game.start_offer(pair) for game in games_for(role))
    if not (show.episode or show.duel or show.in_final):
        table = seating(show, show.active[: limits.TABLE], "main")
        due = len(show.contenders) > 1 and not _is_final_due(show)
        fitting = (game for game in games_for("main") if len(table.players) in game.seats)
        yield from (game.start_offer(table, due) for game in fitting)


def _is_final_due(show: Show) -> bool:
    """Two players go to the final, unless the show has only just begun or has a guest."""
    under_way = bool(show.past) or show.terms.first_episode > 1
    return under_way and len(show.active) == len(show.contenders) == 2


def _after_the_match(episode: Episode) -> Iterator[Offer]:
    steps: list[Entry] = []
    match phase := episode.phase:
        case "candidate":
            steps += map(entries.ChooseCandidate, episode.tied)
        case "token":
            steps += map(entries.GiveToken, (*episode.token_takers, None))
        case "opponent":
            steps += map(entries.PickOpponent, episode.opponents)
        case "death_match":
            steps += map(entries.DeathMatch, episode.duellists)
    yield from (Offer(step, due=True) for step in steps)
    if phase != "match":
        yield Offer(entries.CloseEpisode(episode.due_out), due=phase == "close")
