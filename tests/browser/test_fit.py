"""With thirteen players, no text is cut off or broken in mid-word, and no button is too small."""

from random import Random

import pytest

from engine.base.voice import Voice
from engine.games.betting_rps.entries import StartRps
from engine.games.black_and_white.entries import StartTiles
from engine.games.contest.lineup import suggest_teams
from engine.games.contest.rounds import Settle
from engine.games.kjg.entries import PlayCard, SeatBid, Stake, StartKjg, TakeCentre
from engine.games.kjg.rules import KjgRules
from engine.games.miner.entries import Bid, Draw, StartMiner, Stop
from engine.games.other.entries import Declare, Score, StartOther
from engine.games.other_duel import StartOtherDuel
from engine.log.records import Undo
from engine.show import entries
from engine.show.rulings import RuleGarnets
from tests.browser.looks import (
    THIRTEEN,
    clipped,
    is_new,
    open_afresh,
    resize,
    scripts,
    scrolling,
    small_targets,
)
from tests.table import dig, play
from tools import invent
from tools.driving import PHONE, Dealer

SIZES = [(768, 1024), (1024, 768), (1280, 800), (1366, 768)]
P = [f"p{n}" for n in range(1, 14)]
#: The longest name is the first, so it is put where there is least room.
TEAMS = suggest_teams(P[::-1])


def seated(*more):
    return play(invent.seated(THIRTEEN, garnets=12, title="Thirteen at the Friday table"), *more)


def digging():
    session = seated(StartMiner(TEAMS))
    dig(session, 40, *range(1, 10))
    session.record(entries.Gift("p1", "p2", 3, note="for keeping quiet in round one"))
    return session


def with_phones(session):
    for player in session.show.contest.bidders[:5]:
        session.record(Bid(player, 12), by=player)
    return session


def bid_for(session):
    return play(session, *(Bid(player, 11) for player in session.show.contest.bidders))


def level():
    session = seated(StartMiner(suggest_teams(P)))
    for _ in TEAMS:
        dig(session, 0, *[1] * len(session.show.contest.bidders))
    return session


def clashing(*more, **rules):
    hands = [entry for p in P for entry in (PlayCard(p, "knight"), Stake(p, 3))]
    return seated(StartKjg(tuple(P), KjgRules(**rules)), *more, *hands)


def decided(*more, winners=("p1",), candidates=("p2",)):
    return seated(StartOther("The Quiz of the Year", tuple(P)), Declare(winners, candidates), *more)


def paired(*more):
    saved_up = (RuleGarnets(player, 0, 3, reason="saved up") for player in P[:2])
    steps = *saved_up, entries.GiveToken(None), entries.PickOpponent("p1"), *more
    return decided(*steps, winners=("p3",))


def last_two(*more):
    return decided(entries.CloseEpisode(tuple(P[2:])), *more)


def in_a_second_round(key):
    """Of a game file, with every answer in."""
    session, lot = seated(), Random(1)
    session.record(invent.start(session.show, key, lot))
    while not (match := session.show.contest).steps or match.waiting or not match.is_settling:
        session.record(invent.next_entry(session.show, lot))
    return session


def sights():
    """Each session, with the keys or buttons that lead through its panels and drawers."""
    yield seated(), ["l", "2", "House rules", "3", "Escape", "f", "1", "2", "Escape"]
    yield seated(), ["j", "Escape", "h", "Escape", ",", "4"]
    yield with_phones(digging()), ["m", "v", "3", ".", "1", "Escape", "w", "Escape", "e", "Escape"]
    yield play(with_phones(digging()), Draw("gold"), Draw("bomb"), Undo()), ["q", "p", "u", "4"]
    yield with_phones(digging()), [".ways .plain>>"]
    yield play(bid_for(digging()), Draw("gold"), Stop()), ["Enter", "Escape", "h", "Change"]
    yield digging(), ["h", "Insert before", "Escape", "h", ".item:nth-child(4)>>Void", "Escape"]
    yield level(), []
    few = invent.seated(THIRTEEN[:5], garnets=12)
    play(few, RuleGarnets("p2", 0, 1, reason="saved up"), StartMiner(suggest_teams(P[:5])))
    dig(few, 40, *[1] * len(few.show.contest.bidders))
    yield few, []
    yield seated(StartKjg(tuple(P))), ["m", "l", "p", "e", "Escape", "b", "1"]
    yield seated(StartKjg(tuple(P)), *(SeatBid(p, 2) for p in P)), ["a"]
    yield clashing(TakeCentre("p1", 2), max_stake=20), ["Enter"]
    yield clashing(TakeCentre(None), PlayCard(None, "king")), ["m", "p", "Enter", "Enter"]
    scores = [Score(player, -1000) for player in P]
    yield seated(StartOther("Quiz", tuple(P)), *scores, Settle(), *scores[:3]), ["n"]
    teamed = StartOther("Quiz", tuple(P), teams=TEAMS)
    yield seated(teamed), ["q", "3", "Enter", *"1111111111111", "p", "a", "c", "g"]
    yield seated(teamed), ["q", "Enter", "p", "Escape", ",", "5", "1", "2", "Escape", ",", "7"]
    yield seated(), ["4", "House rules", "9", "Enter", "1", "Enter", "n", "n", "p"]
    for key in "fruit-stand", "garnet-thief", "investment-and-donation":
        yield in_a_second_round(key), ["p", "Enter"]
    yield decided(), ["a", "g", "c"]
    yield decided(winners=tuple(P[:6]), candidates=tuple(P[6:])), ["1", "1", "1", "c"]
    yield decided(), ["u", "5", "Escape", "Escape", "n", "1", "1", "Enter"]
    yield paired(), ["b", "Escape", "6", "Escape", "Escape", "3", "Enter", "p", *"47", "Enter", "n"]
    yield paired(), ["4", "Enter", "p", "4", "Enter", "5", "Enter", "Enter"]
    yield paired(), ["5", "Enter", "s", *"123123123123", "Escape", "a", "w", "d", "o", "p", "Enter"]
    yield paired(StartOtherDuel("p1", "p2", "Poker", "chips", 40, role="death_match")), ["e"]
    yield (
        seated(),
        ["d", "1", "2", "/", "Space", "Space", "Escape", "Escape", "/", "Space"],
    )
    ranked = (Score(player, 3 - at) for at, player in enumerate(P))
    declaring = seated(StartOther("Quiz", tuple(P)), *ranked, Settle())
    yield declaring, ["v", "q", "1", "Escape", "e", "Space", "Space", "l"]
    yield decided(entries.CloseEpisode()), ["n", "3"]
    yield last_two(), ["Enter", "1", "Enter", "1", "Enter", ".brand>>", "n"]


def step(dealer, action, words):
    """A key, or the button at `selector>>words`, with either part left out."""
    page, (within, _, label) = dealer.page, action.rpartition(">>")
    if len(action) == 1 or action in ("Enter", "Escape", "Space"):
        dealer.keys(action)
    elif not label:
        page.locator(within).first.click()
    else:
        scope = page.locator(within).first if within else page
        scope.get_by_text(words(label), exact=True).locator("visible=true").first.click()
    dealer.saved()


@pytest.mark.parametrize(("language", "touch"), [("en", False), ("ko", False), ("en", True)])
def test_nothing_is_cut_off(lan, visit, language, touch):
    page = visit(
        lan.dealer_url(), before=scripts("clipped", "unplotted"), locale=language, has_touch=touch
    )
    dealer, cut, seen, sizes = Dealer(page), {}, set(), [*SIZES]
    for number, (session, actions) in enumerate(sights()):
        open_afresh(dealer, lan, session)
        if number == 2:  # Then locking the phones is the next step.
            visit(lan.phone_url("p1"), PHONE).locator(".handset").wait_for()
            page.reload()
            dealer.panel.wait_for()
        for action in [None, *actions]:
            if action:
                step(dealer, action, Voice(language).text)
            if not is_new(page, seen):
                continue
            sizes.reverse()
            for width, height in sizes:
                resize(page, width, height)
                if found := clipped(page) + small_targets(page, 36):
                    cut[number, action, width] = found[:3]
    assert not cut, "\n".join(map(str, cut.items()))


def test_the_check_sees_a_cut_label_and_a_sliced_line(server, deal):
    dealer = deal(server, play(digging(), Draw("gold")), before=scripts("clipped"))
    dealer.keys("a")
    dealer.page.add_style_tag(
        content=""".odds { height: 6px; min-height: 0 !important; overflow: hidden; }
        .undo span { width: 3em; overflow: hidden; white-space: nowrap; }"""
    )
    assert {found.split(":")[1][:5] for found in clipped(dealer.page)} == {" Next", " Undo"}


def test_with_nine_players_nothing_that_is_tapped_is_under_44_px(server, deal):
    dealer, nine = deal(server, has_touch=True, session=invent.seated(THIRTEEN[-9:])), tuple(P[:9])
    resize(dealer.page, 1024, 768)
    for start, keys in [
        (StartKjg(nine), "c|k|1|a|Escape|b|1|Escape|f|1|2|Escape|Escape|j"),
        (StartMiner(suggest_teams(nine)), "g|w|Escape|e|Escape|v"),
        (StartOther("Quiz", nine), "q|3|Enter"),
        (StartTiles("p1", "p2", role="alone"), "1"),
        (StartRps("p1", "p2", role="alone"), "s"),
    ]:
        open_afresh(dealer, server, play(invent.seated(THIRTEEN[-9:]), start))
        for key in keys.split("|"):
            dealer.keys(key)
            assert small_targets(dealer.page, 44) + scrolling(dealer.page, ".panel") == [], key


def test_a_new_show_fits_a_tablet(server, visit):
    for title in "ABCDE":
        server.put_live(invent.seated(THIRTEEN, title=f"The Friday table {title}"))
    page = visit(server.url, {"width": 1024, "height": 768}, has_touch=True)
    page.get_by_role("button", name="New show").click()
    page.locator(".new-show").wait_for()
    assert scrolling(page, ".home .main") == []
