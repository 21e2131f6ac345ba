"""A contest's course through the show, by its role: its start, its payments and what it decides."""

from msgspec.structs import replace

from .. import games
from ..base.words import Phrase, PlayerId, Refusal, Who, everyone, refuse, say
from ..games.contest.duelling import DuelContest
from ..games.contest.entries import Play, Start
from ..games.contest.protocol import Contest, Outcome
from ..games.contest.ranking import one_tier, require_apart, require_no_guest
from . import cast
from .duel import Duel, Final, Verdict
from .episode import Episode
from .ledger import money
from .rulings import Arrive, RuleResult
from .state import Show


def start(show: Show, entry: Start) -> Show:
    require_no_duel(show)
    if entry.role in ("main", "alone"):
        show.require_between_episodes()
    else:
        pair = _finalists(show).players if entry.role == "final" else _death_match_pair(show)
        if set(entry.seated) != set(pair):
            raise refuse("This duel is between {players}.", players=everyone(pair))
    if entry.role != "main" and len(set(entry.seated)) != 2:
        raise refuse("A duel takes two different players.")
    contest = games.begin(entry)
    if entry.role == "main":
        return replace(show, episode=Episode(show.episode_number, _with_guests(contest, show)))
    assert isinstance(contest, DuelContest)
    return replace(show, duel=Duel(entry.role, contest, len(show.past)))


def play(show: Show, entry: Play) -> Show:
    before = show.require_contest()
    contest = before.play(entry, show.ledger.held)
    if show.episode and not (show.duel or contest.finished) and contest.payments is before.payments:
        # Nearly every entry is such, and has nothing to book.
        return replace(show, episode=replace(show.episode, match=contest))
    if show.duel and (entry.in_turn or contest.steps):
        show = replace(show, duel=replace(show.duel, begun=True))
    return advance(show, contest)


def advance(show: Show, contest: Contest) -> Show:
    """Take over the contest's new state, book what it paid, and make the awards if it is over."""
    ledger = show.ledger
    for payment in contest.payments[len(show.require_contest().payments) :]:
        ledger = ledger.pay(payment)
    if show.duel:
        assert isinstance(contest, DuelContest)
        return replace(show, duel=replace(show.duel, contest=contest), ledger=ledger)
    episode = replace(show.require_episode(), match=contest)
    if contest.finished:
        return _awarded(replace(show, ledger=ledger), episode.decided(contest.outcome))
    return replace(show, episode=episode, ledger=ledger)


def follow_purses(show: Show) -> Show:
    """Tell the contest in play what its players now hold."""
    if (contest := show.contest) is None:
        return show
    told = contest.holding(show.ledger.held)
    return show if told is contest else advance(show, told)


def admit(show: Show, arrival: Arrive) -> Show:
    contest, player = show.require_contest(), arrival.player
    if objection := arrival_objection(contest):
        raise Refusal(objection)
    if player in contest.players:
        raise refuse("{who} has a place in this match already.", who=Who(player))
    teams = tuple(team.number for team in contest.team_standings())
    if teams and arrival.team not in teams:
        raise refuse("Choose one of the teams: {teams}.", teams=teams)
    if arrival.team and not teams:
        raise refuse("This match has no teams.")
    contest = contest.admit(player, arrival.team).adjust(player, arrival.score)
    return advance(show, _with_guests(contest, show))


def arrival_objection(contest: Contest) -> Phrase | None:
    game, count = games.game_of(contest), len(contest.present) + 1
    try:
        contest.admit("", None)
    except Refusal as refusal:
        return refusal.reasons[0]
    return game.wrong_count(count).reasons[0] if count > game.seats[-1] else None


def _with_guests(contest: Contest, show: Show) -> Contest:
    return replace(contest, guests=show.guests.intersection(contest.players))


def overrule(show: Show, ruling: RuleResult) -> Show:
    episode = show.require_episode()
    episode.require_finished()
    require_apart(ruling.winners, ruling.candidates)
    require_no_guest(ruling.candidates, show.guests)
    named: Outcome = replace(
        episode.outcome, winners=one_tier(ruling.winners), candidates=one_tier(ruling.candidates)
    )
    decided = episode.decided(named) if ruling.predates(2) else episode.redecided(named)
    decided = replace(decided, overruled=True)
    if ruling.predates(3):
        return _awarded(show, decided, lenient=True)
    _require_prize_at_hand(show, decided)
    return _awarded(show, decided)


def _require_prize_at_hand(show: Show, episode: Episode) -> None:
    holder, (amount, currency) = episode.black_garnet, episode.winners_prize
    if holder is None or holder == episode.sole_winner or holder in show.out:
        return
    if show.ledger.held(holder, currency) < amount:
        raise refuse(
            "{who} must hand back the winner's {prize}, and holds {held}. First record its return "
            "as a gift, or pay it by a ruling.",
            who=Who(holder),
            prize=money(amount, currency),
            held=show.ledger.held(holder, currency),
        )


def _awarded(show: Show, episode: Episode, lenient: bool = False) -> Show:
    """A sole winner gets a black garnet, or what that has been turned into.

    A winner who is overruled gives it back. `lenient` is the rule of formats 1 and 2, which took
    back only a black garnet that was still held.
    """
    paid, due, ledger = episode.black_garnet, episode.sole_winner, show.ledger
    if due == paid:
        return replace(show, episode=episode)
    if lenient:
        episode = replace(episode, black_garnet_rate=None)
    if not show.awards_black_garnets and episode.black_garnet_rate is None:
        due = None
    amount, currency = episode.winners_prize
    if paid is not None and ledger.held(paid, currency) >= amount:
        ledger = ledger.award(paid, -amount, currency, RuleResult.title)
    if due is not None:
        ledger = ledger.award(due, amount, currency, say("Main match won"))
    return replace(show, episode=replace(episode, black_garnet=due), ledger=ledger)


def withdraw(show: Show, player: PlayerId, why: Phrase) -> Show:
    """A main match goes on without them. A duel at the desk is lost."""
    heir = None
    if (duel := show.duel) and player in duel.contest.players:
        verdict = duel.verdict_for(duel.contest.rival(player))
        verdict = replace(verdict, forfeit=verdict.winner != duel.earned)
        heir = _heir(show, verdict) if duel.role == "death_match" else None
        show = _close_duel(_recorded(show, verdict) if duel.role != "alone" else show, verdict)
    left, contest_in_play = cast.eliminate(show, player, why, heir, "withdrew"), show.contest
    if contest_in_play is None or player not in contest_in_play.present:
        return left
    # Their leaving may end a round or the match, with awards to pay.
    return advance(left, contest_in_play.withdraw(player))


# The end of a duel


def end_death_match(show: Show, winner: PlayerId, game: str) -> Show:
    verdict = _verdict(show, _death_match_pair(show), winner, game)
    show = _close_duel(_recorded(show, verdict), verdict)
    why = say("Death match lost by {who}", who=Who(verdict.loser))
    return cast.eliminate(show, verdict.loser, why, _heir(show, verdict))


def end_final_game(show: Show, winner: PlayerId, game: str) -> Show:
    verdict = _verdict(show, _finalists(show).players, winner, game)
    show = _close_duel(_recorded(show, verdict), verdict)
    if not _finalists(show).decided:
        return show
    return cast.eliminate(show, verdict.loser, say("Final lost"))


def end_lone_duel(show: Show, winner: PlayerId | None) -> Show:
    if show.duel is None or show.duel.role != "alone":
        raise refuse("No duel is being played on its own.")
    pair = show.duel.contest.players
    return _close_duel(show, _verdict(show, pair, winner, "") if winner else None)


def drop_unpaired_duel(show: Show) -> Show:
    """Break a death match off if a ruling or the close has changed who is in it.

    A death match with no move yet is dropped from the show.
    """
    if show.duel is None or show.duel.role != "death_match":
        return show
    pair = show.episode.duellists if show.episode else ()
    if set(pair) == set(show.duel.contest.players):
        return show
    return _close_duel(show, None) if show.duel.begun else replace(show, duel=None)


def require_no_duel(show: Show) -> None:
    if show.duel:
        raise refuse("{game} is still being played.", game=show.duel.contest.title)


def _verdict(show: Show, pair: tuple[PlayerId, ...], winner: PlayerId, game: str) -> Verdict:
    """Naming a winner confirms a decided duel, and ends any other as a forfeit."""
    if show.duel is None:
        return Verdict.between(pair, winner, game)
    verdict, earned = show.duel.verdict_for(winner), show.duel.earned
    if earned is not None and earned != winner:
        raise refuse(
            "{who} has won this duel. If that is wrong, correct its moves in History.",
            who=Who(earned),
        )
    return verdict


def _heir(show: Show, verdict: Verdict) -> PlayerId | None:
    return verdict.winner if show.terms.loser_garnets == "winner" else None


def _recorded(show: Show, verdict: Verdict) -> Show:
    """Count a verdict for the open episode, or else for the final."""
    if show.episode is None:
        final = _finalists(show)
        return replace(show, final=replace(final, verdicts=(*final.verdicts, verdict)))
    award = 1 if show.awards_black_garnets else 0
    ledger = show.ledger.award(verdict.winner, award, "black", say("Death match won"))
    return replace(show, episode=show.episode.fought(verdict), ledger=ledger)


def _close_duel(show: Show, verdict: Verdict | None) -> Show:
    if show.duel is None:
        return show
    over = replace(show.duel, verdict=verdict)
    return replace(show, past_duels=(*show.past_duels, over), duel=None)


def _death_match_pair(show: Show) -> tuple[PlayerId, ...]:
    episode = show.require_episode()
    episode.require("death_match")
    return episode.duellists


def _finalists(show: Show) -> Final:
    if show.final is None or not show.in_final:
        raise refuse("The final is not being played.")
    return show.final
