"""Short ways to set up a table. Each player's id is their name."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from plotly.offline import get_plotlyjs

from engine.analysis.results import results
from engine.analysis.story import season_text
from engine.audience.cues import Cues
from engine.audience.disclosure import disclosed
from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.files.exports import export
from engine.files.reading import read_bytes
from engine.games import game_of
from engine.games.contest.rounds import Settle
from engine.games.kjg.entries import PlayCard, Stake, StartKjg, TakeCentre
from engine.games.kjg.rules import KjgRules
from engine.games.miner.entries import Bid, Haul, StartMiner
from engine.games.miner.rules import MinerRules
from engine.games.other.entries import Declare, StartOther
from engine.log.contest_refs import ContestRef
from engine.log.corrections import DRAFT, adding, preview
from engine.log.records import Void
from engine.log.session import Session, SessionInfo
from engine.log.timeline import timeline
from engine.show.entries import (
    CloseEpisode,
    DeathMatch,
    FinalGame,
    Gift,
    GiveToken,
    Join,
    PickOpponent,
    StartFinal,
    Terms,
)
from engine.store.samples import FOLDER, bundled
from tools import invent

DATA = Path(__file__).parent / "data"
MINER_CSV = (FOLDER / "miner-episode-5.csv").read_text()
KJG_CSV = (FOLDER / "kjg-four-players.csv").read_text()
MINER_RESULT = json.loads((DATA / "miner-episode-5.expected.json").read_text())
KJG_RESULT = json.loads((DATA / "kjg-four-players.expected.json").read_text())
AWKWARD_NAMES = ["=1+1", "@home", "<b>Bo</b>", "**Z**", "007", "Kim, J.", "Gold", "금", "'=x"]


def play(session, *entries):
    for entry in entries:
        session.record(entry)
    return session


def cast(names="ABCD", garnets=1):
    return play(Session(SessionInfo.new("Test")), *(Join(name, name, garnets) for name in names))


def miner(teams="ABC DEF GHI", garnets=1, **rules):
    session = cast(teams.replace(" ", ""), garnets)
    return play(session, StartMiner(tuple(map(tuple, teams.split())), MinerRules(**rules)))


def dig(session, haul, *bids, team=None):
    """Settle a dig, with the bids in seat order."""
    session.record(Haul(bust=True, team=team) if haul == "bust" else Haul(haul, team=team))
    bidders = session.show.contest.bidders
    play(session, *(Bid(*slip) for slip in zip(bidders, bids, strict=True)), Settle())
    return session.show.episodes[-1].match.steps[-1]


def kjg(names="ABCD", garnets=5, **rules):
    return play(cast(names, garnets), StartKjg(tuple(names), KjgRules(**rules)))


def kjg_round(session, centre, dealer=None, **hands):
    """Settle a round: `A="king 5"`."""
    session.record(TakeCentre(centre))
    if dealer:
        session.record(PlayCard(None, dealer))
    for player, hand in hands.items():
        card, stake = hand.split()
        play(session, PlayCard(player, card), Stake(player, int(stake)))
    session.record(Settle())
    return session.show.episodes[-1].match.steps[-1]


def decided(winners="A", candidates="D", names="ABCD", garnets=3):
    start, result = StartOther("Quiz", tuple(names)), Declare(tuple(winners), tuple(candidates))
    return play(cast(names, garnets), start, result)


def paired(**terms):
    """A has won, and the candidate D has picked C."""
    return play(decided(), Terms(**terms), GiveToken(None), PickOpponent("C"))


def bouts(session, *rounds):
    """Rounds of either Black and White game. Each is two numbers, the first leader's first."""
    for numbers in rounds:
        duel = session.show.contest
        move, laid = game_of(duel).plays[0], dict(zip(duel.players, numbers, strict=True))
        play(session, *(move(player, laid[player]) for player in duel.order), Settle())
    return session


def to_the_death_match():
    """B wins a Miner Game, and C is last, one behind D. Then A beats C."""
    session = miner("AB CD", rounds=1)
    dig(session, "bust", 1, 2)
    dig(session, "bust", 8, 9)
    return play(session, GiveToken(None), PickOpponent("A"), DeathMatch("A"))


def small_game():
    """A and B mine 4 each while C loses 9 to D; then all is covered: A 10, B 14, C −7, D 11."""
    session = miner("AB CD", rounds=1)
    dig(session, 8, 9, 2)
    dig(session, 20, 6, 10)
    return session


def small_episode():
    session = play(small_game(), GiveToken(None), Gift("D", "A", 2), PickOpponent("A"))
    return play(session, DeathMatch("C"), CloseEpisode())


def small_season():
    """Then D wins a quiz, B puts C out, and D takes the final with 2 garnets."""
    session = play(small_episode(), StartOther("Quiz", tuple("BCD")), Declare(("D",), ("C",)))
    play(session, GiveToken(None), PickOpponent("B"), DeathMatch("B"), CloseEpisode())
    return play(session, StartFinal(), FinalGame("D"), FinalGame("D"))


def voice(session):
    return Voice(names=session.show.names)


def invented(seed, games=("miner", "kjg", "other"), names="ABCDE"):
    session = invent.seated(list(names), garnets=3)
    invent.play_season(session, games, Random(seed))
    return session


def sample(name, until=lambda show: False):
    """A sample as a host's own session, up to the first state that meets `until`."""
    session = Session(SessionInfo.new(name))
    for record in bundled(f"sample-{name}").records:
        if until(session.show):
            break
        session.add(record)
    return session


def refusal(session, entry):
    """Why an entry is refused. The session must be as it was."""
    before = session.show, session.revision
    with pytest.raises(Refusal) as caught:
        session.record(entry)
    assert (session.show, session.revision) == before
    return " ".join(Voice().refusal(caught.value))


def spoken(session, phrases):
    return " ".join(map(Voice(names=session.show.names), phrases))


def chat(session, cues=Cues()):  # noqa: B008
    return season_text(disclosed(session, cues), voice(session))


def recap(session, cues=Cues()):  # noqa: B008
    """Without the chart library, and the ids that it draws by lot."""
    page = export(session, ".html", cues=cues).data.decode()
    return re.sub(r"[0-9a-f]{8}-[0-9a-f-]{27}", "", page.replace(get_plotlyjs(), ""))


def voiding(session, *edits):
    """The edits, and the voiding of each entry that then needs a decision."""
    edits = list(edits)
    while (conflict := preview(session, edits).conflict) and not conflict.id.startswith(DRAFT):
        edits = adding(edits, [Void(conflict.id)])
    return edits


def read(content, **options):
    return read_bytes(content.encode() if isinstance(content, str) else content, "x", **options)


def settled(content, **options):
    return results(read(content, **options).session.show)["matches"][0]


def problems(content, **options):
    with pytest.raises(Refusal) as caught:
        read(content, **options)
    return Voice().refusal(caught.value)


def match_timeline(session, index=0):
    return timeline(session, ContestRef(index))


def lines(chart):
    return {player: chart.line(player) for player in chart.players}


def bars(session, chart):
    """Each row's figures by its label, and under None the headers."""
    speak = voice(session)
    rows = {speak(row.label): list(row.values) for row in chart.rows}
    return {None: [speak(column.header) for column in chart.columns], **rows}
