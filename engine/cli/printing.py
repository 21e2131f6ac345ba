"""Tables for a person. Names go in as Text, so that Rich reads no markup in them."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..base.voice import Voice, isolated
from ..base.words import Who, everyone, numeral, signed
from ..games.house_rules import write_rules
from ..log.contest_refs import contest_refs
from ..practice import report
from ..practice.forecast import Forecast
from ..show.result import Result
from ..show.state import Show
from ..store.library import Listing


def print_show(name: str, show: Show, with_balances: bool) -> None:
    voice = Voice(names=show.names)
    for ref in contest_refs(show):
        _print_result(name, ref.result(show), ref.is_duel, voice)
    if with_balances:
        ledger = show.ledger
        marks = dict.fromkeys(show.out, "out") | dict.fromkeys(show.guests, "guest")
        rows = [
            (name, ledger.held(player), ledger.held(player, "black"), marks.get(player, ""))
            for player, name in show.names.items()
        ]
        _print("Closing balances", ["Player", "Garnets", "Black garnets", ""], rows)


def _print_result(name: str, result: Result, is_duel: bool, voice: Voice) -> None:
    contest = result.contest
    state = "finished" if result.finished else f"unfinished, at {voice(contest.progress)}"
    changes = [(voice(step.label), step.changes) for step in contest.steps]
    changes += [("Rulings", contest.ruled)] if contest.ruled else []
    steps = [
        (label, *(signed(change[p]) if p in change else "" for p in contest.players))
        for label, change in changes
    ]
    places, garnets = result.ranks, result.garnets
    totals = [
        (voice(contest.score_name), *(contest.scores[player] for player in contest.players)),
        ("Rank", *(places.get(player, "") for player in contest.players)),
        ("Garnets", *(signed(garnets[player]) for player in contest.players)),
    ]
    headers = ["", *(voice(Who(player)) for player in contest.players)]
    _print(
        f"{name}: {voice(contest.title)}, {state}",
        headers,
        steps,
        totals[:1] if is_duel else totals if contest.shows_scores else totals[1:],
    )
    if result.overruled:
        print("The dealer ruled this result.")
    if is_duel:
        print(f"Winner: {voice(everyone(result.winners))}\n")
        return
    print(f"Winners: {voice(everyone(result.winners))}")
    print(f"Candidates: {voice(everyone(result.candidates))}\n")


def print_listings(listings: Sequence[Listing]) -> None:
    voice = Voice()
    rows = [
        (info.id, info.day, info.title, len(it.cast), voice(it.game_names), voice(it.state))
        for info, it in listings
    ]
    _print(f"Sessions: {len(rows)}", ["Id", "Date", "Title", "Players", "Games", "Result"], rows)


def print_forecast(forecast: Forecast) -> None:
    voice, trial = Voice(), forecast.trial
    print(f"{voice(trial.game.name)}, for {trial.players} players")
    if rules := write_rules(trial.opening().rules):
        print(*rules)
    if forecast.played:
        for label, figure in report.figures(forecast).items():
            print(f"  {voice(label):<33}{voice(figure)}")
        print(voice(report.RANGES))
    print(f"The stand-ins are {trial.style}.", *map(voice, report.habits(trial)))
    for number, _, (_, sheet, _) in forecast.faults:
        if sheet:
            header, *rows = sheet.table
            last = [row for row in rows if row[0] == rows[-1][0]]
            _print(f"Match {number}, as it ended. --json has it whole.", [*map(str, header)], last)


def _print(title: str, headers: Sequence[str], *sections: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.HORIZONTALS)
    for at, header in enumerate(headers):
        table.add_column(Text(isolated(header)), justify="right" if at else "left", overflow="fold")
    for rows in sections:
        for row in rows:
            table.add_row(*(Text(isolated(numeral(cell))) for cell in row))
        table.add_section()
    print(title)
    Console(width=None if sys.stdout.isatty() else 1000).print(table)
