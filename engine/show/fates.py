"""What became of each player in each episode, and after the last."""

from typing import Literal

from ..base.words import Phrase, PlayerId, say
from .state import Show

Fate = Literal[
    "playing",
    "called_off",
    "winner",
    "token",
    "exposed",
    "safe",
    "candidate",
    "opponent",
    "spared",
    "survived",
    "back",
    "out",
    "withdrew",
    "guest",
    "finalist",
    "champion",
]

FATES: dict[Fate, Phrase] = {
    "playing": say("Playing"),
    "called_off": say("Called off"),
    "winner": say("Winner"),
    "token": say("Token of life"),
    "exposed": say("Not yet safe"),
    "safe": say("Safe"),
    "candidate": say("Candidate"),
    "opponent": say("Picked as opponent"),
    "spared": say("Black Mission passed"),
    "survived": say("Death match won"),
    "back": say("Brought back"),
    "out": say("Out"),
    "withdrew": say("Withdrew"),
    "guest": say("Guest"),
    "finalist": say("Finalist"),
    "champion": say("Champion"),
}
#: For cells that are too small for a word.
SIGNS: dict[Fate, str] = {
    "playing": "…",
    "called_off": "∅",
    "winner": "♛",
    "token": "♥\ufe0e",
    "exposed": "?",
    "safe": "•",
    "candidate": "▲",
    "opponent": "!",
    "spared": "◆",
    "survived": "✓",
    "back": "↩\ufe0e",
    "out": "✕",
    "withdrew": "→",
    "guest": "◇",
    "finalist": "★",
    "champion": "♛",
}


def fate(show: Show, index: int, player: PlayerId) -> Fate | None:
    """A player's fate in this episode. Leaving between episodes counts towards the next."""
    episode, change = show.episodes[index], _last_change(show, index, player)
    if change in ("out", "withdrew"):
        return change
    if episode.opponent and not episode.called_off and player in episode.duellists:
        return "opponent" if player == episode.opponent else "candidate"
    for verdict in reversed(episode.verdicts):
        if player in (verdict.winner, verdict.loser):
            return "survived" if player == verdict.winner else "back"
    if player in episode.spared:
        return "spared"
    if player in episode.result.winners:
        return "winner"
    if player in episode.match.guests:
        return "guest"
    if episode.called_off and player in episode.match.present:
        return "called_off"
    if player in episode.nominated and not (episode.outcome.knockout and player in episode.tokens):
        return "candidate"
    if player in episode.tokens:
        return "token"
    if player not in episode.match.present:
        return change
    if not episode.match.finished:
        return "playing"
    may_be_picked = episode is show.episode and episode.is_pairing
    return change or ("exposed" if may_be_picked else "safe")


def last_fate(show: Show, player: PlayerId) -> Fate | None:
    """A player's fate in the final, or since the last episode closed."""
    change = _last_change(show, len(show.episodes), player)
    if player == show.champion:
        return "champion"
    if show.final and player in show.final.players and change != "withdrew":
        return "finalist"
    return change


def _last_change(show: Show, index: int, player: PlayerId) -> Fate | None:
    changes = reversed(show.cast_changes)
    return next((c.change for c in changes if (c.player, c.at) == (player, index)), None)
