"""Remakes the pictures in the docs from invented games: `make screenshots`."""

import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, Page

from engine.audience.cues import Cues
from engine.games.contest.rounds import Settle
from engine.games.miner.match import MinerMatch
from engine.games.other.asking import AnswerPlayer, AskQuestion
from engine.games.other.entries import StartOther
from engine.log.session import Session

from . import invent
from .driving import PHONE, ROOT, TV, Dealer, Server, chromium, open_page

_NAMES = ["Mina", "Theo", "지훈", "Priya", "Oscar", "서연", "Lena", "Kofi", "Ravi"]
_FOLDER = ROOT / "docs" / "images"


def _shoot(page: Page, name: str, once: str) -> None:
    page.locator(once).first.wait_for(state="attached")
    page.wait_for_timeout(1500)  # For animations to end.
    page.screenshot(path=_FOLDER / f"{name}.png")


def _after(game: str, settlements: int) -> Session:
    session, lot = invent.seated(_NAMES, garnets=3), Random(7)
    session.record(invent.start(session.show, game, lot))
    while sum(isinstance(line.entry, Settle) for line in session.applied) < settlements:
        session.record(invent.next_entry(session.show, lot))
    return session


def _open(server: Server, dealer: Dealer, session: Session) -> None:
    server.put_live(session)
    dealer.page.goto(f"{server.url}/?session={session.info.id}")
    dealer.panel.wait_for()


def _miner_game(browser: Browser, server: Server, dealer: Dealer) -> None:
    _open(server, dealer, _after("miner", 4))
    match = server.live().show.contest
    assert isinstance(match, MinerMatch)
    phone = open_page(browser, server.phone_url(match.bidders[0]), PHONE)
    phone.locator("input").fill("12")
    phone.keyboard.press("Enter")
    _shoot(phone, "phone", ".stored")

    dealer.keys(*"ggsnbxsgndbsxg", "i", "4", "Enter", *"17", "Enter", "9", "Enter", "Escape")
    _shoot(dealer.page, "desk", "#chart .scatter")
    dealer.keys("u")
    _shoot(dealer.page, "rulings", ".drawer")
    dealer.keys("Escape", "i", "6", "Enter", "8", "Enter", "t", "Enter", *"oooo")
    _shoot(open_page(browser, f"{server.url}/stage", TV), "stage", ".turned")


def _getting_ready(browser: Browser, server: Server, dealer: Dealer) -> None:
    page = dealer.page
    page.get_by_role("button", name="New show").click()
    page.get_by_label("Title").fill("An invented show")
    page.locator("textarea").fill("\n".join([*_NAMES[:-2], "Kofi: 4", "Ravi (guest)"]))
    _shoot(page, "cast", "#seated")
    dealer.tap("Seat the players")
    _shoot(page, "set-up", ".panel")
    dealer.keys("/", "Space", "Space")
    _shoot(open_page(browser, f"{server.url}/stage", TV), "briefing", ".scene")
    dealer.keys("Escape")


def _after_a_match(browser: Browser, server: Server, dealer: Dealer) -> None:
    _open(server, dealer, session := _after("miner", 9))
    with server.store() as store:
        store.cue(session.info.id, Cues(ending="winner"))
    _shoot(open_page(browser, f"{server.url}/stage", TV), "winner", ".scene")
    dealer.page.reload()
    dealer.panel.wait_for()
    dealer.keys("l")
    _shoot(dealer.page, "awards", "#chart .scatter")
    dealer.keys("h")
    dealer.page.keyboard.type("bid Lena round 3")
    dealer.keys("Enter")
    dealer.tap("Change", within=dealer.drawer.locator(".item").first)
    dealer.keys("2", "Enter")
    _shoot(dealer.page, "correction", ".effects")


def _duel(browser: Browser, server: Server, dealer: Dealer) -> None:
    session, lot = _after("miner", 9), Random(7)
    while session.show.duel_role is None:
        session.record(invent.next_entry(session.show, lot))
    _open(server, dealer, session)
    dealer.button("Draw by lot").wait_for()
    dealer.keys("3", "Enter", *"47", "Enter", *"33", "Enter", *"01", "Enter", "8")
    _shoot(dealer.page, "duel-desk", "#chart .scatter")
    dealer.keys("5", "Enter")
    _shoot(open_page(browser, f"{server.url}/stage", TV), "duel-stage", ".judged")


def _own_game(server: Server, dealer: Dealer) -> None:
    session = invent.seated(_NAMES, garnets=3)
    players = session.show.active
    session.record(StartOther("The Traitor", players))
    session.record(AskQuestion("Who is the traitor?", "player", players=players))
    for player in players[1], players[6]:
        session.record(AnswerPlayer(player, players[4]), by=player)
    _open(server, dealer, session)
    dealer.page.locator(".answerers").wait_for()
    dealer.keys(*"525")
    _shoot(dealer.page, "question", ".answerers")
    dealer.keys(*"3551", "t", "c", "i", "3", "Enter", "2", "Enter", "Escape", "x", "e", "l", "a")
    dealer.keys("3", "Enter", "2", "Enter", "Enter", "1")
    _shoot(dealer.page, "prizes", "#chart .scatter")
    dealer.keys("Escape", "Escape")


def _game_file(server: Server, dealer: Dealer) -> None:
    _open(server, dealer, _after("fruit-stand", 1))
    dealer.page.locator(".grid").wait_for()
    dealer.keys(*"n3425143")
    _shoot(dealer.page, "table", "#chart .scatter")


def _zombies(browser: Browser, server: Server, dealer: Dealer) -> None:
    _open(server, dealer, session := _after("zombie-game", 0))
    dealer.page.locator(".grid").wait_for()
    phones = [open_page(browser, server.phone_url(it), PHONE) for it in session.show.active[:4]]
    phones[-1].locator("#standing").wait_for()
    dealer.keys(".", "j")
    _shoot(open_page(browser, f"{server.url}/stage", TV), "joining", ".joined")
    dealer.keys("Escape", "Enter", "n", "=", "5")
    _shoot(dealer.page, "handover", ".cover")
    dealer.keys("Escape", "Escape", *"12a34a58a27a16a49a", "3", "6")
    _shoot(dealer.page, "meetings", ".lately .timer")


def _practice(server: Server, dealer: Dealer) -> None:
    page = dealer.page
    page.goto(f"{server.url}/games?forecast=miner&players=7&compare=b&b.team_award=round")
    _shoot(page, "forecast", ".js-plotly-plot")
    page.goto(f"{server.url}/games")
    page.get_by_role("button", name="Write a new game").click()
    _shoot(page, "editor", "[data-testid=stDataFrame]")
    page.goto(server.url)
    page.locator(".brand").click()
    page.locator(".offer", has_text="Rehearse").click()
    page.locator(".monitor").wait_for()
    dealer.keys(*"][[[[")
    _shoot(page, "rehearsal", ".monitor")
    page.locator("#end-rehearsal").click()
    page.locator("#to-the-desk").click()
    page.locator(".offer").first.wait_for()


def _stage_chart(browser: Browser, server: Server, dealer: Dealer) -> None:
    dealer.page.goto(f"{server.url}/?session=sample-season")
    dealer.panel.wait_for()
    with server.store() as store:
        store.go_live("sample-season")
    dealer.keys("v", "7")
    _shoot(open_page(browser, f"{server.url}/stage", TV), "stage-chart", ".scene")


def _not_saved(server: Server, dealer: Dealer) -> None:
    _open(server, dealer, _after("miner", 2))
    dealer.page.locator("#chart .scatter").first.wait_for(state="attached")
    server.kill()
    dealer.type("gs")
    _shoot(dealer.page, "not-saved", "text=not saved")


def main() -> None:
    _FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        server = Server(Path(scratch, "data"), lan=True).start()
        try:
            dealer = Dealer(open_page(browser, server.dealer_url()))
            _getting_ready(browser, server, dealer)
            _miner_game(browser, server, dealer)

            _open(server, dealer, _after("kjg", 6))
            dealer.page.locator(".answerers").wait_for()
            dealer.keys(*"ckkkk305")
            dealer.page.reload()
            _shoot(dealer.page, "kjg", "#chart .scatter")

            _duel(browser, server, dealer)
            _own_game(server, dealer)
            _game_file(server, dealer)
            _zombies(browser, server, dealer)
            _practice(server, dealer)
            _after_a_match(browser, server, dealer)
            dealer.page.set_viewport_size({"width": 1366, "height": 1090})
            dealer.page.goto(f"{server.url}/season?id=sample-season")
            _shoot(dealer.page, "overview", ".scatter")
            dealer.page.locator(".wide").evaluate("chart => chart.scrollIntoView()")
            _shoot(dealer.page, "season-charts", ".web")
            dealer.page.set_viewport_size({"width": 1366, "height": 768})
            dealer.page.goto(f"{server.url}/review")
            _shoot(dealer.page, "library", ".listing .tag")
            dealer.page.goto(f"{server.url}/review?id=sample-season&view=replay&episode=2&part=2")
            _shoot(dealer.page, "replay", "iframe")
            dealer.page.goto(f"{server.url}/review?id=sample-season&view=export")
            _shoot(dealer.page, "export", ".download")
            _stage_chart(browser, server, dealer)
            _not_saved(server, dealer)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
