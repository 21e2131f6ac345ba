"""The page to print for a game and a cast. It holds the players' codes, so is the dealer's."""

import json
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import segno
from markupsafe import Markup

from engine.audience.briefing import Briefing
from engine.base.entry import tag_of
from engine.base.fields import worded
from engine.base.words import Phrase, PlayerId, Refusal, Value, quoted, refuse, say
from engine.files.scoresheets import BLANK_ROWS
from engine.games import game_of, games_for
from engine.games.contest.entries import Start
from engine.games.contest.teaching import Cutout, Figure, Kit
from engine.log.session import Session
from engine.log.typed import read_entry
from engine.show.entries import Join
from engine.show.ledger import Currency, money
from engine.show.referee import apply
from engine.show.state import Show
from engine.store.games import SavedGames

from ..games import joined
from ..live.hosting import CHOSEN_HOST, Hosting, is_loopback
from ..live.templating import View

#: House rules can ask for far more than anybody would print.
_MOST_OF_ONE = 120
#: What a large garnet is worth.
_LARGE = 10


class KitPage(View, frozen=True):
    title: str
    briefing: Briefing
    kit: Kit
    #: The game's pieces, and then the show's garnets and tokens.
    cutouts: Sequence[Cutout]
    house_rules: dict[Phrase, Value]
    #: Each player's code as an image, or None without phones.
    cards: dict[PlayerId, str | None]
    #: The address that the codes lead to, and this machine's others, with their adapters.
    host: str | None
    hosts: dict[str, str]
    #: No phone can open the codes.
    is_local: bool
    #: The page's own query, without the host.
    address: str
    shapes: Markup
    #: The key of the game, if the import reads its scoresheet.
    importable: str | None
    most: int = _MOST_OF_ONE
    most_rows: int = BLANK_ROWS


class NoKit(View, frozen=True):
    reasons: Sequence[Phrase]


def kit_page(session: Session, show: Show, hosting: Hosting, query: Mapping[str, str]) -> KitPage:
    """For the contest on the table of `show`."""
    contest, briefing = show.on_the_table, Briefing.of(show)
    if contest is None or briefing is None:
        raise refuse("Choose a game in the set-up, and open its briefing there.")
    game = game_of(contest)
    kit = game.teaching.kit(contest)
    hosts = hosting.hosts() if hosting.locked else {}
    if query.get("host") in hosts:
        hosting.store.db.set(CHOSEN_HOST, query["host"])
    host = hosting.host() if hosts else None

    def code(player: PlayerId) -> str | None:
        if host is None:
            return None
        address = hosting.phone_url(host, session.info.id, player)
        return str(segno.make(address, micro=False).svg_data_uri(light="#fff", omitsize=True))

    return KitPage(
        title=session.info.title,
        briefing=briefing,
        kit=kit,
        cutouts=[it for it in (*kit.cutouts, *_of_the_show(show, kit.garnets)) if it.count],
        house_rules=worded(contest.rules),
        cards={} if show.duel else {player: code(player) for player in show.active},
        host=host,
        hosts={other: adapter for other, adapter in hosts.items() if other != host},
        is_local=is_loopback(host),
        address="?" + urlencode({key: query[key] for key in query if key != "host"}),
        shapes=Markup(joined("shapes.svg")),
        importable=game.key if game.sheet else None,
    )


def planned(session: Session, start: str | None, duel: str | None, games: SavedGames) -> Show:
    """The show with the contest on the table that an address names.

    The page may be reloaded after its match has begun, or is over. It is then made for the latest
    point at which that match could have started.
    """
    if duel:
        return _any_pair(duel)
    starts = [it for it in reversed(session.applied) if isinstance(it.entry, Start)]
    if not start:
        return session.show if session.show.on_the_table or not starts else starts[0].after
    try:
        typed = dict(json.loads(start))
    except (ValueError, TypeError, RecursionError):
        raise refuse("This address is damaged. Open the kit from the desk again.") from None
    if (key := typed.get("source")) is not None:
        typed["source"] = games.source(str(key))
    refusals = []
    for show in (session.show, *(it.before for it in starts)):
        try:
            return apply(show, read_entry(typed, show))
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _any_pair(key: str) -> Show:
    """A duel's kit is printed before anybody knows who will play."""
    game = next((game for game in games_for("alone") if game.key == key), None)
    if game is None:
        raise refuse("There is no duel called {name}.", name=quoted(key))
    show = apply(apply(Show(), Join("A", "A")), Join("B", "B"))
    start = {"type": tag_of(game.start), "leader": "A", "follower": "B", "role": "alone"}
    return apply(show, read_entry(start, show))


def _of_the_show(show: Show, in_the_bank: int) -> list[Cutout]:
    if show.duel:
        return []

    def held(currency: Currency) -> int:
        return sum(show.ledger.held(player, currency) for player in show.active)

    # A main match and a death match each award one.
    black = held("black") + 2 * show.awards_black_garnets
    garnets = held("garnet") + in_the_bank
    large = max(0, -((_MOST_OF_ONE - garnets) // _LARGE))
    return [
        Cutout(Figure("garnet", say("Garnet")), garnets - large * _LARGE),
        Cutout(Figure("garnet", money(_LARGE), mark=_LARGE), large),
        Cutout(Figure("black", say("Black garnet")), black),
        Cutout(Figure("token", say("Token of life")), len(show.active) - 1),
    ]
