"""axe-core on our own markup."""

from random import Random

from engine.files.exports import export
from engine.games.miner.entries import Bid, Draw, Stop
from engine.log.session import SessionInfo
from engine.show.entries import Join
from engine.show.rulings import RuleGarnets
from engine.store.library import Library
from engine.store.samples import FOLDER
from tests.browser import nights
from tests.browser.looks import axe_findings, is_new, open_afresh
from tests.browser.reviewing import page_findings
from tests.table import cast, decided, kjg, miner, paired, play, sample, small_episode
from tools import invent
from tools.driving import PHONE, TV, Dealer


def test_every_panel_and_drawer(lan, visit):
    dealer = Dealer(page := visit(lan.dealer_url(), plots=False))
    page.locator(".offer").first.wait_for()
    stage = visit(f"{lan.url}/stage", TV)
    findings, seen = axe_findings(page, ".live"), set()
    dealer.keys("Enter")
    findings += axe_findings(page, ".live")
    other = cast()
    other.record(invent.start(other.show, "other", Random(0)))
    digging = play(miner("AB CD"), Bid("C", 1), Bid("D", 2), Draw("gold"), Stop())
    for session, keys in [
        (cast(), ["/", "Space", "Escape", "2", "3"]),
        (small_episode(), ["n", "v", "q"]),
        (digging, ["w", "Enter", "Enter", "f", "1", "2", "Escape", *"juh", "Escape", *",v.", "1"]),
        (kjg(), ["c", "a", "Escape", "b", "1"]),
        (other, ["n", "Escape", "q", "3", "Enter", *"1122", "o", "t", "q", "1", "Enter", "p"]),
        (decided(), ["a", "c", "Escape", ",", "5", "1", "Escape", "1", "1"]),
        (play(miner(), Join("Z", "Z", guest=True)), [",", "7"]),
        (play(paired(), RuleGarnets("C", 0, 3, reason="saved up")), ["b", "Escape", "6"]),
        (paired(), ["3", "Enter", "4", "7", "Enter", "p", "n"]),
        (paired(), ["4", "Enter", "4", "Enter"]),
        (paired(), ["5", "Enter", "s", *"123123123123", "Escape", "a", "q"]),
        (sample("season"), []),
    ]:
        open_afresh(dealer, lan, session)
        findings += axe_findings(page, ".live") + axe_findings(stage, ".live")
        for key in keys:
            dealer.keys(key)
            findings += axe_findings(page, ".live") if is_new(page, seen) else []
    lan.put_live(miner())
    phone = visit(lan.phone_url("D"), PHONE)
    phone.locator("input").wait_for()
    assert sorted({*findings, *axe_findings(phone, ".live")}) == []


def test_every_view_of_the_review(server, visit):
    with server.store() as store:
        store.import_session(sample("season"))
        Library(store).bin(store.import_session(sample("episode-5")).info.id)
    views = [
        "overview&in=1",
        "replay",
        "charts",
        "turns",
        "player",
        "replay&episode=2",
        "what-if&to=2",
        "export",
    ]
    places = [f"id=sample-season&view={view}" for view in views]
    places += [f"id=sample-black-and-white-2-episode-1&view={view}" for view in views[:3]]
    places += [f"shelf={shelf}" for shelf in ("library", "careers", "bin", "import")]
    page, findings = visit(f"{server.url}/season"), []
    for place in places:
        page.goto(f"{server.url}/review?{place}")
        page.locator("[class*=st-key-view-], [class*=st-key-shelf-]").wait_for()
        if place == "shelf=import":
            page.locator("input[type=file]").set_input_files(FOLDER / "miner-episode-5.csv")
            page.get_by_role("button", name="Import anyway").or_(
                page.locator(".figures")
            ).first.wait_for()
        findings += [(place, *found) for found in page_findings(page)]
    assert findings == []


def test_the_pages_to_print_and_to_keep(lan, visit, tmp_path):
    lan.put_live(session := miner())
    here, recap = f"/live/{session.info.id}", tmp_path / "recap.html"
    recap.write_bytes(export(sample("season"), ".html").data)
    findings = []
    for url in (lan.dealer_url(f"{here}/kit"), lan.url, recap.as_uri()):
        page = visit(url)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        findings += [(url, *found) for found in axe_findings(page, "html")]
    assert findings == []


def test_a_phone_in_every_scene(lan, visit):
    phone, findings = visit(f"{lan.url}/phone", PHONE), []
    for name, session, _cues in nights.scenes():
        session.info = SessionInfo.new(session.info.title)
        lan.put_live(session)
        for player in {*session.show.pair, session.show.active[0], session.show.active[-1]}:
            phone.goto(lan.phone_url(player))
            phone.locator(".live h1").first.wait_for()
            findings += [(name, *found) for found in axe_findings(phone, "html")]
    assert findings == []


def test_the_check_sees_faint_text(server, deal):
    page = deal(server, miner()).page
    page.add_style_tag(content=".waiting { color: #555 !important }")
    assert {rule for rule, _ in axe_findings(page, ".live")} == {"color-contrast"}


def test_the_audit_sees_poor_contrast_but_not_the_flash_of_a_tap(server, deal):
    page = deal(server, miner()).page
    button = page.locator("#draw-gold")
    button.evaluate("it => void it.animate([{ opacity: 0.1 }, {}], 1e6)")
    assert axe_findings(page, ".live") == []
    button.evaluate("it => { it.style.opacity = 0.1; }")
    assert {rule for rule, _ in axe_findings(page, ".live")} == {"color-contrast"}
