"""The panel for each point of a show, from a match's awards to the champion."""

from msgspec.structs import replace

from engine.base.entry import Entry
from engine.base.words import Phrase, PlayerId, everyone, say
from engine.games import game_of
from engine.games.contest.entries import Role
from engine.show import entries
from engine.show.duel import Final
from engine.show.entries import VERDICT_ENTRIES, CloseEpisode
from engine.show.episode import Episode, Phase
from engine.show.state import Show

from ...games import presenter_of
from ...live.templating import View
from ...widgets.control import Button, Control, partial_entry
from ...widgets.parts import Picker, Settlement
from ..actions.view import NameWinner
from ..context import Desk
from ..drawers.duel_setup import game_buttons
from ..openers import form_opener, opener
from ..state import DuelDrawer, GarnetsDrawer
from .duels import duel_panel, mission_buttons
from .endings import END_THE_NIGHT, EndingControls, GiftReveal, ending_controls, gift_reveal
from .setup import setup_view

_CHOICES: dict[Phase, type[Entry]] = {
    "candidate": entries.ChooseCandidate,
    "token": entries.GiveToken,
    "opponent": entries.PickOpponent,
}


class Naming(View, frozen=True):
    """A duel that is played away from the desk takes two taps: its winner, then Confirm."""

    id: str
    winner: PlayerId | None
    confirm: Control
    #: Only in a death match.
    close_another_way: Control | None


class Pairing(View, frozen=True):
    """The two duellists, and the games that the desk could referee for them."""

    duellists: Picker
    games: list[Button]
    missions: list[Button]


class Closing(View, frozen=True):
    another_way: Control
    #: It is the show's next step, rather than a way round one.
    is_due: bool
    button: Button | None
    reveal: GiftReveal | None


class Aftermath(View, frozen=True):
    """From the awards to the close: one question at a time."""

    episode: Episode
    note: Phrase | None
    answers: Picker | Pairing | None
    settlement: Settlement | None
    next: Closing | Naming
    #: Until the room has seen the whole ending. Meanwhile no answer has a key, since a stray one
    #: would give the ending away.
    ending_controls: EndingControls | None
    prizes: Control = opener(GarnetsDrawer("prizes"), "a")


class FinalPanel(View, frozen=True):
    final: Final
    pairing: Pairing
    naming: Naming


class Champion(View, frozen=True):
    #: None in a rehearsal, which has no review.
    session: str | None
    show: Show
    end_night: Control = END_THE_NIGHT


def panel_view(desk: Desk) -> View:
    show = desk.show
    if show.duel:
        return duel_panel(desk, show.duel)
    if show.contest:
        return presenter_of(game_of(show.contest).screens).panel(desk, show.contest)
    if show.episode:
        return _aftermath(desk, show.episode)
    if show.champion:
        return Champion(None if desk.is_rehearsal else desk.session.info.id, show)
    if show.final and show.in_final:
        pair = show.final.players
        return FinalPanel(show.final, _pairing(desk, pair), _naming(desk, "final", pair))
    return setup_view(desk)


def _aftermath(desk: Desk, episode: Episode) -> Aftermath:
    fighting, held_back = episode.phase == "death_match", ending_controls(desk)
    return Aftermath(
        episode=episode,
        note=_note(episode),
        answers=_answers(desk, episode, held_back is not None),
        settlement=None if fighting or episode.verdicts else desk.settlement(episode.match),
        next=_naming(desk, "death_match", episode.duellists)
        if fighting
        else _closing(desk, held_back is not None),
        ending_controls=held_back,
    )


def _note(episode: Episode) -> Phrase | None:
    if episode.phase == "token" and len(episode.token_takers) == 1:
        return say("If it is given, nobody is left to pick, and the dealer rules on the opponent.")
    if episode.phase == "opponent" and episode.tokens.issuperset(episode.opponents):
        return say("Everybody else holds a token, so the dealer rules.")
    if episode.phase == "close" and episode.due_out:
        return say("Closing it eliminates {who}.", who=everyone(episode.due_out))
    if episode.phase == "close" and (guests := sorted(episode.match.guests - set(episode.out))):
        return say(
            "Guests leave at the close, and their garnets go to the bank: {who}.",
            who=everyone(guests),
        )
    return None


def _answers(desk: Desk, episode: Episode, is_held_back: bool) -> Picker | Pairing | None:
    if episode.phase == "death_match":
        return _pairing(desk, episode.duellists)
    if (kind := _CHOICES.get(episode.phase)) is None:
        return None
    offered = {offer.player: offer.entry for offer in desk.offers.of(kind) if offer.player}
    return desk.picker(offered, lambda who: Control(offered[who]), keyed=not is_held_back)


def _closing(desk: Desk, is_held_back: bool) -> Closing:
    (offer,) = desk.offers.of(CloseEpisode)
    close = offer.entry
    assert isinstance(close, CloseEpisode)
    button = None
    if skip := desk.offers.find(entries.GiveToken, None):
        button = Button(say("Skip the token"), Control(skip.entry, key="n"))
    elif offer.due:
        button = Button(say("Close the episode"), Control(close, key="Enter"))
    elif close.out:
        button = Button(say("Eliminate all candidates"), Control(close, key="x"))
    if button and is_held_back:
        button = replace(button, control=replace(button.control, key=None))
    reveal = gift_reveal(desk) if (offer.due or close.out) and not is_held_back else None
    another_way = form_opener(CloseEpisode, "c", out=close.out)
    return Closing(another_way, offer.due and not is_held_back, button, reveal)


def _pairing(desk: Desk, pair: tuple[PlayerId, ...]) -> Pairing:
    def name(player: PlayerId) -> Control:
        return Control(act=NameWinner(player), pressed=player == desk.panel.winner)

    return Pairing(desk.picker(pair, name), game_buttons(DuelDrawer()), mission_buttons(desk))


def _naming(desk: Desk, role: Role, pair: tuple[PlayerId, ...]) -> Naming:
    winner = desk.panel.winner if desk.panel.winner in pair else None
    confirm = Control(partial_entry(VERDICT_ENTRIES[role], winner=winner or ""))
    another_way = form_opener(CloseEpisode, "c") if role == "death_match" else None
    return Naming(desk.element_id(role), winner, confirm, another_way)
