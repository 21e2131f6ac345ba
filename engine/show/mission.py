"""The Black Mission, by which a duellist may buy a chance to be replaced."""

from msgspec.structs import replace

from ..base.words import PlayerId, Refusal, Who, everyone, refuse, say
from .entries import BlackMission
from .state import Show

PRICE = 3


def challengers(show: Show) -> tuple[PlayerId, ...]:
    """The duellists who could try the Black Mission now."""
    return tuple(
        player
        for player in (show.pair[::-1] if show.episode else ())
        if show.ledger.held(player, "black") >= PRICE and _objection(show, player) is None
    )


def attempt(show: Show, mission: BlackMission) -> Show:
    episode, player, replacement = show.require_episode(), mission.player, mission.replacement
    episode.require("death_match")
    if objection := _objection(show, player):
        raise objection
    if replacement is not None and replacement not in episode.replacements:
        raise refuse(
            "{who} cannot be the replacement. The choice is among {players}.",
            who=Who(replacement),
            players=everyone(episode.replacements),
        )
    ledger = show.ledger.with_bank(player, -PRICE, "black", say("Black Mission"))
    return replace(show, episode=episode.after_mission(mission), ledger=ledger)


def _objection(show: Show, player: PlayerId) -> Refusal | None:
    episode = show.require_episode()
    if player not in episode.duellists:
        return refuse("This duel is between {players}.", players=everyone(episode.duellists))
    if any(mission.player == player for mission in episode.missions):
        return refuse("{who} has tried the Black Mission in this episode.", who=Who(player))
    if show.duel and show.duel.begun:
        return refuse("The Black Mission comes before the duel's first move.")
    return None
