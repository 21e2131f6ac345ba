"""What a player has been told alone, by the game or by the dealer, and whether they have looked."""

from collections.abc import Sequence
from itertools import takewhile
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from ..base.words import Phrase, PlayerId, Value, say
from ..log.session import Session
from ..show.entries import PrivateLine
from .cues import Cues

#: The key of all that the game in play has told a player. A private line has its entry's id.
OF_THE_GAME = "game"


class Secret(Struct, frozen=True):
    player: PlayerId
    key: str
    #: Whom it is from. Anybody may see this.
    source: Value
    lines: Sequence[Phrase]
    #: Differs when the lines do, so that a changed secret is unread again.
    version: int
    is_read: bool

    @property
    def is_of_the_game(self) -> bool:
        return self.key == OF_THE_GAME


def secrets_of(session: Session, cues: Cues, player: PlayerId) -> list[Secret]:
    """The game's is one secret however much it holds, so that all roles look alike from outside.

    The dealer's lines follow, latest first. One stays until its episode closes; or if it has not
    been read, until the next does.
    """
    show, episode = session.show, len(session.show.past)

    def secret(key: str, source: Value, lines: Sequence[Phrase], at: object) -> Secret:
        version = crc32(repr((at, lines)).encode())
        is_read = cues.looked.get(_mark(player, key)) == version
        return Secret(player, key, source, lines, version, is_read)

    found, contest = [], show.contest
    if contest and player in contest.present and (own := contest.own(player)).secrets:
        found.append(secret(OF_THE_GAME, contest.title, own.secrets, (episode, own.secrets_since)))
    for it in takewhile(lambda it: len(it.before.past) >= episode - 1, reversed(session.applied)):
        if isinstance(line := it.entry, PrivateLine) and player in line.players:
            told = secret(it.id, say("From the dealer"), [say("{line}", line=line.text)], 0)
            if len(it.before.past) == episode or not told.is_read:
                found.append(told)
    return found


def looked_at(session: Session, cues: Cues, player: PlayerId, key: str, version: int) -> Cues:
    """A secret that has changed since its screen was drawn stays unread."""
    if not any((it.key, it.version) == (key, version) for it in secrets_of(session, cues, player)):
        return cues
    return replace(cues, looked={**cues.looked, _mark(player, key): version})


def _mark(player: PlayerId, key: str) -> str:
    return f"{player} {key}"
