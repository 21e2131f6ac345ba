"""Who wins a match, who is at risk, and the prizes."""

from ...base.words import PlayerId, Who, say
from ..contest.protocol import Contest, Outcome
from ..contest.ranking import excluding, flat, one_tier
from ..contest.steps import Payment
from .formulas import Formula, Place
from .running import Run, affordable
from .script import Ending
from .table import GARNETS
from .work import spend


def decided(ending: Ending, match: Contest, run: Run) -> tuple[Outcome, list[Payment]]:
    """`match` is finished, and `run` has its table. May raise a Failure."""
    spend(ending.cost)
    outcome, rows = Outcome.by_rank(match), run.rows

    def those(formula: Formula, among: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
        holds = formula.down(Place(run.cells, among), among)
        if formula.kind in ("player", "players"):
            named = {
                it for own in holds.values() for it in (own if isinstance(own, tuple) else [own])
            }
            return tuple(player for player in among if Who(player) in named)
        return tuple(player for player in among if holds[player])

    winners, candidates = flat(outcome.winners), flat(outcome.candidates)
    if ending.candidates:
        at_stake = tuple(player for player in rows if player not in match.guests)
        candidates = those(ending.candidates, at_stake) if at_stake[1:] else ()
        winners = flat(excluding(match.ranking(), candidates)[:1]) or rows
    run = run.with_cells(("is_candidate",), {player: player in candidates for player in rows})
    if ending.winners:
        winners = those(ending.winners, rows)
    if ending.winners and not ending.candidates:
        candidates = flat(excluding(match.ranking(), {*winners, *match.guests})[-1:])
        run = run.with_cells(("is_candidate",), {player: player in candidates for player in rows})
    run = run.with_cells(("is_winner",), {player: player in winners for player in rows})
    prizes = {}
    if ending.prize:
        due = ending.prize.down(Place(run.cells, rows), rows)
        prizes = affordable(ending.prize, due, run.cells[GARNETS])
    payments = [Payment(p, it, say("Prize") if it > 0 else say("Fine")) for p, it in prizes.items()]
    return Outcome(one_tier(winners), one_tier(candidates)), payments
