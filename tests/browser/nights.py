"""Shows with a full table and long names, and the cues that put each scene on the stage."""

from random import Random

from msgspec.structs import replace

from engine.audience.briefing import Briefing
from engine.audience.cues import Cues, Notice, Recall, Timer
from engine.games.betting_rps.entries import MarkPublic, StartRps
from engine.games.black_and_white.entries import StartTiles
from engine.games.black_and_white_2 import StartLamps
from engine.games.contest.lineup import suggest_teams
from engine.games.contest.rounds import Settle, TurnOver
from engine.games.kjg.entries import PlayCard, Stake, StartKjg, TakeCentre
from engine.games.miner.entries import Bid, Draw, StartMiner, Stop
from engine.games.miner.rules import MinerRules
from engine.games.other.asking import AskQuestion
from engine.games.other.entries import Declare, Score, StartOther
from engine.show import entries
from engine.show.rulings import RuleGarnets
from tests.table import bouts, dig, play, sample
from tools import invent

NAMES = [
    *("Kim Kyung-hoon", "Jang Dong-hyuk", "Choi Yeon-seung", "Hong Jin-young", "Lee Sang-wook"),
    *("남궁민수", "Oh Hyun-seok", "Yoo Jung-hwan", "Lim Yoon-seon", "Shin Ah-reum", "Kwon Ju-ri"),
    *("Mina", "<b>Bo</b>", "Nam Hwi-chan", "Park Eun-bi", "Kang Yong-jae", "Cha Min-woo"),
    *("Seo Ji-hye", "Moon Tae-yang", "Bae Soo-jin"),
]
P = tuple(f"p{n}" for n in range(1, 14))
LIVE = Cues()


def seated(*more, count=13):
    session = invent.seated(NAMES[:count], garnets=12, title="The Friday table, invented")
    return play(session, *(RuleGarnets(p, 0, 2, reason="saved up") for p in P[:3]), *more)


def dug(digs, count=13, **rules):
    session = seated(StartMiner(suggest_teams(P), MinerRules(**rules)), count=count)
    for at in range(digs):
        match = session.show.contest
        bids = range(3 + at, 3 + at + len(P) - len(match.members(match.offered[0])))
        dig(session, 80 - 20 * at, *bids, team=match.offered[0])
    return session


def finished(count=13):
    return dug(len(suggest_teams(P)), count, rounds=1)


def paired(*more):
    start, result = StartOther("Quiz", P), Declare(("p3",), ("p1",))
    return seated(start, result, entries.GiveToken(None), entries.PickOpponent("p2"), *more)


def season(count, episodes):
    session = invent.seated(NAMES[:count], garnets=3, title="The Friday table, invented")
    for at in range(episodes):
        table = session.show.active[-13:]
        play(session, StartOther("Quiz", table), Declare(table[at % 3 + 2 :][:1], table[:1]))
        play(session, entries.GiveToken(None), entries.PickOpponent(table[1]))
        play(session, entries.DeathMatch(table[at % 2]), entries.CloseEpisode())
    return session


def slides(name, session):
    count = len(Briefing.of(session.show).slides)
    return name, session, [Cues("rules", slide=at) for at in range(count)]


def scenes():
    """Each is a name, a session and the cues to see it under."""
    # Paused, so that the digits do not depend on how quick the machine is.
    timers = [Cues("timer", timer=Timer(paused_at=left)) for left in (599, 600, 6000)]
    yield "cast", seated(count=20), [LIVE, Cues(timer=Timer(paused_at=6000)), *timers]
    yield slides("miner", dug(0))
    yield slides("kjg", seated(StartKjg(P)))
    rules = "\n".join(f"Rule {n}: find the <b>mole</b>, and tell nobody else." for n in range(8))
    yield slides("own", seated(StartOther("Quiz", P, text=rules)))
    for start in (StartTiles, StartLamps):
        duel = paired(start("p2", "p1", role="death_match"))
        yield slides(start.__name__, duel)
        back = Cues("step", recall=Recall(0, True, 0))
        yield "bouts", bouts(duel.copy(), (3, 4), (5, 2)), [LIVE, back]
    rps = paired(StartRps("p2", "p1", onlookers=P[2:], role="death_match"))
    yield slides("rps", rps)
    yield "signs", play(rps.copy(), MarkPublic(3)), [LIVE]

    session = dug(1, count=20)
    play(session, *(Bid(player, 7) for player in session.show.contest.bidders[:2]))
    play(session, entries.Gift("p1", "p2", 3, note="for keeping quiet"))
    yield "dug", session, [Cues(notice=Notice(session.records[-1].id)), Cues("scores")]
    session = seated(StartMiner((P[:2], P[2:7], P[7:])))
    dig(session, 30, *range(20, 31))
    yield "overbid", session, [LIVE]
    session = dug(1)
    play(session, *(Bid(player, 11) for player in session.show.contest.bidders))
    play(session, *map(Draw, ["gold", "bomb", "silver", "diamond"]), Stop(), TurnOver())
    yield "digging", session, [Cues(odds=True), Cues("step"), Cues("title", "Ten minutes' talk")]
    hands = [entry for p in P for entry in (PlayCard(p, "knight"), Stake(p, 3))]
    session = seated(StartKjg(P), TakeCentre("p1"), *hands)
    yield "clashing", session, [LIVE]
    yield "clashed", play(session.copy(), Settle()), [LIVE, Cues(standings=False)]
    session = seated(StartOther("Quiz", P), *(Score(p, 10) for p in P), Settle())
    yield "scored", session, [LIVE]
    yield (
        "asked",
        play(session.copy(), AskQuestion("Who is the mole?", "player", players=P)),
        [LIVE],
    )

    beats = [replace(LIVE, ending=beat) for beat in ("reveal", "places", "prizes", "winner")]
    yield "ending", finished(), [*beats, LIVE, Cues("scores")]
    tie = seated(StartOther("Quiz", P), Declare(P[:6], P[6:]))
    yield "tie", tie, [beats[0], beats[3], LIVE]
    yield "out", paired(entries.DeathMatch("p2", "Indian Poker")), [LIVE]
    charts = [Cues("garnets"), Cues("progress"), Cues("flow"), Cues("ties"), Cues("night")]
    yield "first-night", season(20, 1), charts
    yield "season", season(13, 9), charts
    yield "timed", sample("season"), [Cues("time"), LIVE]
    session = invent.seated(NAMES[:4], garnets=3)
    invent.play_season(session, ("other",), Random(1))
    yield "champion", session, [LIVE, Cues("progress")]
