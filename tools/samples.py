"""Writes the sample sessions: `python -m tools.samples`."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import cycle, starmap
from random import Random

from msgspec.structs import replace

from engine.base.voice import Voice
from engine.files.reading import read_path
from engine.files.session_file import write_session
from engine.games.contest.rounds import Settle
from engine.games.kjg.entries import StartKjg
from engine.games.kjg.rules import KjgRules
from engine.games.miner.entries import Stop
from engine.games.other.asking import AnswerNumber, AnswerPlayer, AskQuestion, CloseQuestion
from engine.games.other.entries import Finish, Score, StartOther
from engine.log.records import sender_of
from engine.log.session import Session, SessionInfo
from engine.show import entries
from engine.show.purses import Prizes, RevealGifts
from engine.show.rulings import RuleScore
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
    """The winner of a death match takes the loser's garnets, as in the first two seasons."""
    names = ["Mina", "Theo", "지훈", "Priya", "Oscar", "서연", "Lena", "Kofi"]
    session, lot = invent.seated(names, garnets=3), Random(206)
    session.record(entries.Terms(loser_garnets="winner"))
    games = cycle(["miner", "other", "kjg"])
    # None is a death match of which only the winner is named.
    duels = cycle(["black-and-white-2", "betting-rps", None, "black-and-white"])
    while len(session.show.active) > 2:
        _main_match(session, next(games), lot)
        while session.show.episode:
            if session.show.duel_role and (duel := next(duels)):
                invent.play_duel(session, duel, lot)
            else:
                session.record(invent.next_entry(session.show, lot))
    session.record(entries.StartFinal())
    for duel in ("black-and-white", "betting-rps", "black-and-white-2"):
        if session.show.in_final:
            invent.play_duel(session, duel, lot)
    session.record(RevealGifts())
    return session


def _main_match(session: Session, game: str, lot: Random) -> None:
    players = session.show.active
    if game == "other":
        _lowest_unique_bid(session, lot)
        return
    start = invent.start(session.show, game, lot)
    session.record(StartKjg(players, KjgRules(conversion_cap=8)) if game == "kjg" else start)
    while match := session.show.contest:
        session.record(entry := invent.next_entry(session.show, lot))
        if isinstance(entry, Settle) and len(match.steps) == 3 and not session.show.past:
            session.record(RuleScore(lot.choice(players), -5, reason="looked into the bag"))


def _lowest_unique_bid(session: Session, lot: Random) -> None:
    """A game of the host's own: the lowest bid that nobody else made scores, as does a guess."""
    players = session.show.active
    session.record(StartOther("Lowest Unique Bid", players))
    for _ in range(3):
        guesses = {player: lot.choice(players) for player in players}
        bids = {player: lot.randint(1, 6) for player in players}
        session.record(AskQuestion("Who will bid lowest?", "player", players=players))
        for entry in (*starmap(AnswerPlayer, guesses.items()), CloseQuestion("tally")):
            session.record(entry)
        session.record(AskQuestion("Your bid", high=6, players=players))
        for entry in (*starmap(AnswerNumber, bids.items()), CloseQuestion("all")):
            session.record(entry)
        unique = [bid for bid, count in Counter(bids.values()).items() if count == 1]
        for player, bid in bids.items():
            guessed = 3 * (bids[guesses[player]] == min(bids.values()))
            session.record(Score(player, guessed + (4 + bid) * (bid == min(unique, default=0))))
        session.record(Settle())
    session.record(Finish())
    ranks = session.show.require_episode().result.ranks
    session.record(Prizes(tuple((p, 6 - 2 * rank) for p, rank in ranks.items() if rank < 3)))


def as_if_dealt(session: Session, lot: Random) -> Session:
    """With invented times: two episodes a night, a week apart, and one break for supper."""
    records, time = [], datetime.fromisoformat(_DATE)
    for record, applied in zip(session.records, session.applied, strict=True):
        number = len(applied.before.past)
        if applied.after.episode and not applied.before.episode:
            night = datetime.fromisoformat(_DATE) + timedelta(weeks=number // 2)
            time = max(night, time + timedelta(minutes=45 if number == 1 else 6))
        pause = lot.randint(20, 110) if applied.entry.decisive else lot.randint(3, 16)
        time += timedelta(seconds=pause)
        records.append(replace(record, id=f"sample.{record.id}", at=time.isoformat()))
    return Session(session.info, records)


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
    dated = Session(info, [r if sender_of(r.id) else replace(r, at=_DATE) for r in session.records])
    (FOLDER / f"{name}.json").write_bytes(write_session(dated))


if __name__ == "__main__":
    write("last-dig", last_dig())
    write("episode-5", episode_5())
    write("kjg-four-players", read_path(FOLDER / "kjg-four-players.csv", garnets=5).session)
    duel = "black-and-white-2-episode-1"
    write(duel, read_path(FOLDER / f"{duel}.csv").session)
    write("season", as_if_dealt(season(), Random(0)))
