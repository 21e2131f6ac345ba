"""Where a player stands, what has just happened to them, and what comes next."""

from collections.abc import Iterator
from itertools import groupby, islice

from ..base.words import Phrase, PlayerId, Value, Who, say, signed
from ..games.contest.boards import Own
from ..log.session import Session
from ..show.ledger import CURRENCIES, Currency, Ledger, Transfer, money
from ..show.state import Show
from .views import PublicView, PurseGap, Situation

#: A neighbour can read the news. The purse's own note, which is folded away, has the rest.
_IN_PRIVATE = say("Your purse has changed in private.")


def situation(session: Session, public: PublicView, player: PlayerId, own: Own) -> Situation:
    """Once any ending has been given out. Of the others, it tells only what the room knows."""
    show = session.show.as_seen
    if player in show.out:
        left = say("You are out of the show. Thank you for playing.")
        return Situation(say("Thank you for being our guest.") if player in show.guests else left)
    if player == show.champion:
        return Situation(say("You are the champion."))
    news = [*_last_step(show, player), *own.news, *_last_payment(session, player)]
    standing = _fate(show, player) or _place(session.show, public, player)
    return Situation(standing, news, own.coming or _coming(show, public))


def _fate(show: Show, player: PlayerId) -> Phrase | None:
    if (episode := show.episode) is None:
        return say("You are in the final.") if show.in_final else None
    if player in (*episode.result.winners, *(verdict.winner for verdict in episode.verdicts)):
        return say("You have won.")
    if not episode.match.finished:
        return None if player in episode.match.present else say("You are sitting this match out.")
    if episode.opponent and player in episode.duellists:
        return say("You are in the death match.")
    if player in episode.nominated and not episode.opponent:
        return say("You are a candidate for the death match.")
    if player in episode.tokens:
        return say("You hold a token of life, and are safe.")
    if episode.is_pairing and player not in show.guests:
        return say("You have no token, and may be picked for the death match.")
    return say("You are safe in this episode.")


def _place(show: Show, public: PublicView, player: PlayerId) -> Phrase:
    table, contest = public.standings, show.contest
    if contest is None or player not in contest.present:
        return say("You hold {amount}.", amount=money(show.ledger.held(player)))
    ranks = [row.rank for row in table.rows if row.rank] if table else []
    row = table.of(player) if table else None
    if not (row and row.rank and row.score is not None and len(set(ranks)) > 1):
        return say("You are playing: {game}", game=contest.title)
    if row.score != contest.scores[player]:  # Garnets are the score, and some moved in private.
        return say(
            "The room has you in place {rank} of {count}. Your true score is {score}.",
            rank=row.rank,
            count=len(ranks),
            score=contest.scores[player],
        )
    score = say("{key}: {reason}", key=contest.score_name, reason=row.score)
    place: dict[str, Value] = {"rank": row.rank, "count": len(ranks), "score": score}
    if ranks.count(row.rank) > 1:
        return say("You share place {rank} of {count}. {score}.", **place)
    return say("You are in place {rank} of {count}. {score}.", **place)


def _last_step(show: Show, player: PlayerId) -> Iterator[Phrase]:
    match = None if show.duel else show.on_the_table
    for step in match.steps[-1:] if match else ():
        if player in step.changes:
            change = signed(step.changes[player])
            yield say("{step}: {change} for you.", step=step.label, change=change)


def _last_payment(session: Session, player: PlayerId) -> Iterator[Phrase]:
    """In this round or the last. A note or a ruling's reason is the dealer's to announce."""
    moments = groupby(reversed(session.applied), lambda it: it.after.moment)
    for it in (it for _, entries in islice(moments, 2) for it in entries):
        own = [moved for moved in it.after.ledger.moved if player in (moved.source, moved.target)]
        if own and player in it.before.names:
            for moved in own:
                why = moved.reason if moved.by_rule else it.entry.title
                yield _IN_PRIVATE if moved.private else _told(moved, player, why)
            return


def _told(moved: Transfer, player: PlayerId, why: Value) -> Phrase:
    amount = money(moved.amount, moved.currency)
    if moved.target == player and moved.source:
        return say("You got {amount} from {who}.", amount=amount, who=Who(moved.source))
    if moved.target == player:
        return say("You got {amount} ({reason}).", amount=amount, reason=why)
    if moved.target:
        return say("You gave {amount} to {who}.", amount=amount, who=Who(moved.target))
    return say("You paid {amount} ({reason}).", amount=amount, reason=why)


def _coming(show: Show, public: PublicView) -> Phrase | None:
    if show.duel or show.champion:
        return None
    if show.contest:
        return say("Next: the result, on the stage.")
    if episode := show.episode:
        if episode.phase == "death_match":
            return say("Next: the death match.")
        return public.awaited or say("Next: the end of the episode.")
    if show.in_final or (show.past and len(show.contenders) == 2):
        return say("Next: a game of the final.")
    return say("Next: episode {number}.", number=show.episode_number)


def purse_gap(ledger: Ledger, player: PlayerId) -> PurseGap | None:
    def gap(currency: Currency) -> int:
        return ledger.held(player, currency) - ledger.seen(player, currency)

    def explained(currency: Currency) -> int:
        moved = (it for it in own if it.currency == currency)
        return sum(it.amount if it.target == player else -it.amount for it in moved)

    own = [it for it in ledger.secrets if player in (it.source, it.target)]
    if not (differing := list(filter(gap, CURRENCIES))):
        return None
    causes = [_told(it, player, it.reason) for it in own]
    if any(gap(it) != explained(it) for it in differing):
        causes.append(
            say("The rest comes of a count check, or of garnets that moved in private before.")
        )
    seen = (money(ledger.seen(player, it), it) for it in differing)
    return PurseGap(
        [say("The room thinks that you hold {amount}.", amount=it) for it in seen], causes
    )
