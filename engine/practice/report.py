"""A forecast in words, and as `forecast --json` prints it."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import asdict

from ..base.voice import Voice
from ..base.words import Phrase, Value, numeral, say, say_n
from ..files.scoresheets import as_csv
from ..games.gamefile.script import joined
from ..log.timing import duration
from .forecast import Chance, Fault, Forecast, Share, Spread
from .trials import Trial

PEOPLE_DIFFER = say(
    "People will play differently: they bargain, lie and give gifts, and stand-ins do not."
)
RANGES = say("“Usually” is 9 matches in 10. A percentage has its 95% range in brackets.")
ROUNDS, PAID = say("Rounds"), say("Garnets paid in all, less costs")
_ENDINGS = {
    "tie_for_first": say("Tie for first"),
    "tie_for_last": say("Tie for last"),
    "no_winner": say("No winner"),
    "no_candidate": say("No candidate"),
}
_OF_A_DUEL = "no_winner"


def habits(trial: Trial) -> list[Phrase]:
    return [*trial.game.styles[trial.style].habits, PEOPLE_DIFFER]


def figures(
    forecast: Forecast, paces: Sequence[float] | None = None, held: int | None = None
) -> dict[Phrase, Value]:
    """By label. `paces` are the seconds that a round has taken this host, one for each match, and
    `held` is what the cast of their show holds."""
    trial, is_duel = forecast.trial, forecast.trial.game.is_duel
    rows: dict[Phrase, Value] = {say("Matches played"): f"{len(forecast.played):,}"}
    rows[ROUNDS] = _spread(forecast.rounds)
    if paces is not None:
        rows[say("Time, at your pace")] = _time(forecast.rounds, paces)
    if not is_duel:
        rows[PAID] = _spread(forecast.garnets)
        rows[say("Garnets to the winner, less costs")] = _spread(forecast.to_winner)
        rows[say("Garnets that the players bring")] = trial.brought
        if held not in (None, trial.brought):
            rows[say("Garnets that your cast holds")] = held or 0
    for name, share in forecast.endings.items():
        if name == _OF_A_DUEL or not is_duel:
            rows[_ENDINGS[name]] = in_per_cent(share) if forecast.played else "–"
    if forecast.played:
        rows[say("Edge of a seat")] = _edges(forecast.seats, _seat)
        if sizes := forecast.team_sizes:
            rows[say("Edge of a team's size")] = _edges(sizes, _team_size)
    return rows


def fault_line(forecast: Forecast, fault: Fault) -> Phrase:
    tried = len(forecast.played) + sum(it.matches for it in forecast.faults)
    return say(
        "{game}, in {count} of {matches} matches: {reason} Match {number} shows it, in round "
        "{round}.",
        game=forecast.trial.game.name,
        count=fault.matches,
        matches=tried,
        reason=fault.flaw.reason,
        number=fault.match,
        round=fault.flaw.round,
    )


def _spread(spread: Spread | None) -> Value:
    if spread is None:
        return "–"
    if spread.low == spread.high:
        return say("always {value}", value=spread.low)
    mean, low, high = numeral(round(spread.mean, 1) or 0), spread.low, spread.high
    if spread[1:3] == spread[3:]:
        return say("{mean} on average, from {low} to {high}", mean=mean, low=low, high=high)
    usual: Value = spread.usual_low
    if spread.usual_high > spread.usual_low:
        usual = say("{low} to {high}", low=spread.usual_low, high=spread.usual_high)
    return say(
        "{mean} on average, from {low} to {high}; usually {usual}",
        mean=mean,
        low=low,
        high=high,
        usual=usual,
    )


def in_per_cent(share: Share) -> Phrase:
    value, low, high = (f"{it:.1%}" for it in share)
    return say("{text} ({note})", text=value, note=say("{low} to {high}", low=low, high=high))


def _time(rounds: Spread | None, paces: Sequence[float]) -> Value:
    if rounds is None or not paces:
        return say("not known until you have dealt it") if rounds else "–"
    return say_n(
        "about {time}, from {low} to {high}, by {n} match that you dealt",
        "about {time}, from {low} to {high}, by {n} matches that you dealt",
        len(paces),
        time=duration(round(rounds.mean * sum(paces) / len(paces))),
        low=duration(round(rounds.usual_low * min(paces))),
        high=duration(round(rounds.usual_high * max(paces))),
    )


def _seat(seat: int) -> Phrase:
    return say("seat {number}", number=seat)


def _team_size(size: int) -> Phrase:
    return say("a player in a team of {size}", size=size)


def _edges(chances: Sequence[Chance], label: Callable[[int], Phrase]) -> Value:
    def told(chance: Chance) -> Phrase:
        who, share = label(chance.of), in_per_cent(chance.wins)
        if chance.edge > 0:
            return say("Better: {who} comes first in {share}.", who=who, share=share)
        return say("Worse: {who} comes first in {share}.", who=who, share=share)

    marked = sorted((it for it in chances if it.edge), key=lambda it: -it.wins.share)
    return joined([*map(told, marked)], " ") or say("none beyond luck")


def as_json(forecast: Forecast) -> dict[str, Any]:
    trial, voice = forecast.trial, Voice()

    def chances(some: Sequence[Chance], name: str) -> list[dict[str, Any]]:
        return [{name: it.of, **it.wins._asdict(), "edge": it.edge} for it in some]

    spreads = {name: getattr(forecast, name) for name in ("rounds", "garnets", "to_winner")}
    lines = [voice(fault_line(forecast, it)) for it in forecast.faults]
    return {
        "game": trial.game.key,
        "players": trial.players,
        "rules": asdict(trial.opening().rules),
        "style": trial.style,
        "habits": list(map(voice, habits(trial))),
        "seed": trial.seed,
        "matches": len(forecast.played),
        "brought": trial.brought,
        **{name: it and it._asdict() for name, it in spreads.items()},
        **{name: it._asdict() for name, it in forecast.endings.items()},
        "seats": chances(forecast.seats, "seat"),
        "team_sizes": chances(forecast.team_sizes, "size"),
        "faults": [
            {
                "reason": voice(it.flaw.reason),
                "matches": it.matches,
                "match": it.match,
                "round": it.flaw.round,
                "sheet": as_csv(it.flaw.sheet.rows if it.flaw.sheet else ()).decode("utf-8-sig"),
            }
            for it in forecast.faults
        ],
        **({"error": "\n".join(lines)} if lines else {}),
    }
