"""A contest stop by stop, as the host looks back on it, secrets included."""

from collections import defaultdict
from typing import NamedTuple

import pandas as pd

from ..base.entry import Entry
from ..base.voice import Voice
from ..base.words import PlayerId, Value, Who, say
from ..games import accounts_of, game_of
from ..games.contest.steps import Account
from ..log.contest_refs import ContestRef
from ..log.session import Session
from ..log.timeline import Point, asides, timeline, words_before
from ..log.timing import Span, step_spans
from .tables import table

SCORED = say("Scored")


class Stop(NamedTuple):
    point: Point
    #: The round's questions.
    accounts: list[Account]
    #: The gifts, prizes, notes and rulings since the stop before, and after the last.
    meanwhile: list[Entry]
    afterwards: list[Entry]
    span: Span | None


def stops(session: Session, ref: ContestRef) -> list[Stop]:
    """One for each point of the timeline after its start, so that the two are numbered alike."""
    points, entries = timeline(session, ref), ref.applied(session)
    spans = step_spans(session, ref, points)
    listed = asides(entries, points)
    # The start is no stop, so what was said before it goes with whatever comes next.
    listed[1] = [*words_before(session, entries[0]), *listed[1]]
    *meanwhile, afterwards = listed
    asked: defaultdict[int, list[Account]] = defaultdict(list)
    for account in accounts_of(ref.result(session.show).contest, private=True):
        asked[account.round].append(account)
    found = [
        Stop(point, asked.pop(point.step.round, []) if point.step else [], between, [], span)
        for point, between, span in zip(points, meanwhile, spans, strict=True)
    ][1:]
    # What is left was asked in a round that was never scored.
    unscored = [account for own in asked.values() for account in own]
    if unscored and (not found or found[-1].point.step):
        label, show = say("Round {round}", round=unscored[0].round), entries[-1].after
        return [*found, Stop(Point(label, show, ref.result(show)), unscored, afterwards, [], None)]
    if found:
        last = found[-1]
        found[-1] = last._replace(accounts=[*last.accounts, *unscored], afterwards=afterwards)
    return found


def round_table(stop: Stop, voice: Voice) -> pd.DataFrame:
    """Players by rank, against what they said, played and scored, and where that left them."""
    result, step, held = stop.point.result, stop.point.step, stop.point.show.ledger.held
    contest, moves = result.contest, step.moves() if step else []
    players = list(dict.fromkeys((*result.ranks, *(step.changes if step else ()))))
    is_duel = game_of(contest).is_duel

    def words(said: dict[PlayerId, Value]) -> dict[PlayerId, Value]:
        return {p: voice(said.get(p, "")) for p in players if any(it != "" for it in said.values())}

    columns: list[tuple[Value, dict[PlayerId, Value]]] = [
        (say("Rank"), {**result.ranks} if contest.shows_scores or result.finished else {}),
        (say("Player"), {player: Who(player) for player in players}),
        *((account.title, words({**account.answers})) for account in stop.accounts),
        (say("Played"), words({move.player: move.played for move in moves})),
        (SCORED, {**step.changes} if step else {}),
        (contest.score_name, {**result.scores} if contest.shows_scores else {}),
        (say("Garnets"), {} if is_duel else {player: held(player) for player in players}),
    ]
    shown = [(header, cells) for header, cells in columns if cells]
    rows = ([cells.get(player) for _, cells in shown] for player in players)
    return table(voice, [header for header, _ in shown], rows)
