"""Writes the sample sessions: `python -m tools.samples`."""

from itertools import cycle
from random import Random

from msgspec.structs import replace

from engine.base.voice import Voice
from engine.files.reading import read_path
from engine.files.session_file import write_session
from engine.games.miner.entries import Stop
from engine.log.session import Session, SessionInfo
from engine.show import entries
from engine.store.samples import ABOUT, FOLDER

from . import invent

_DATE = "2026-12-01T12:00:00+00:00"


def episode_5() -> Session:
    session = Session(SessionInfo.new("Episode 5"))
    session.record(entries.Terms(first_episode=5))
    garnets, black = (6, 4, 5, 7, 3, 3, 5, 5, 5), (0, 0, 0, 0, 1, 1, 1, 0, 0)
    for opening in zip("ABCDEFGHI", garnets, black, strict=True):
        session.record(entries.Join("", *opening))
    for record in read_path(FOLDER / "miner-episode-5.csv").session.records:
        if not isinstance(record.entry, entries.Join):
            session.record(record.entry)
    c, d, e, h, i = "p3", "p4", "p5", "p8", "p9"
    for entry in (
        entries.GiveToken(h),
        entries.Gift(e, c, 1),
        entries.Gift(i, d, 5, note="safekeeping"),
        entries.PickOpponent(i),
        entries.DeathMatch(c, "Double-sided Poker"),
        entries.Gift(d, h, 5),
        entries.CloseEpisode(),
    ):
        session.record(entry)
    return session


def season() -> Session:
    names = ["Mina", "Theo", "지훈", "Priya", "Oscar", "서연", "Lena", "Kofi"]
    session, lot = invent.seated(names, garnets=3), Random(15)
    games = cycle(["miner", "other", "kjg"])
    # None is a death match of which only the winner is named.
    duels = cycle(["black-and-white-2", "betting-rps", None, "black-and-white"])
    while len(session.show.active) > 2:
        session.record(invent.start(session.show, next(games), lot))
        while session.show.episode:
            if session.show.duel_role and (duel := next(duels)):
                invent.play_duel(session, duel, lot)
            else:
                session.record(invent.next_entry(session.show, lot))
    session.record(entries.StartFinal())
    for duel in ("black-and-white", "betting-rps", "black-and-white-2"):
        if session.show.in_final:
            invent.play_duel(session, duel, lot)
    return session


def last_dig() -> Session:
    """The second episode's Miner Game, with every bid in and the miners about to STOP."""
    names = ["Mina", "Theo", "지훈", "Priya", "Oscar", "서연", "Lena", "Kofi", "Ravi", "Noor"]
    session, lot = invent.seated(names, garnets=3), Random(23)
    invent.play_episode(session, "miner", lot)
    session.record(invent.start(session.show, "miner", lot))
    while True:
        entry = invent.next_entry(session.show, lot)
        if isinstance(entry, Stop) and len(session.show.require_contest().steps) == 8:
            return session
        session.record(entry)


def write(name: str, session: Session) -> None:
    title, _, note = map(Voice(), ABOUT[name])
    info = SessionInfo(f"sample-{name}", title, _DATE, note, sample=True)
    dated = Session(info, [replace(record, at=_DATE) for record in session.records])
    (FOLDER / f"{name}.json").write_bytes(write_session(dated))


if __name__ == "__main__":
    write("last-dig", last_dig())
    write("episode-5", episode_5())
    write("kjg-four-players", read_path(FOLDER / "kjg-four-players.csv", garnets=5).session)
    duel = "black-and-white-2-episode-1"
    write(duel, read_path(FOLDER / f"{duel}.csv").session)
    write("season", season())
