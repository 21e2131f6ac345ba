import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from engine.games.miner.entries import Bid
from engine.store.backups import Backups
from tests.store.harm import middle_page_of, shelved, zero_page
from tests.table import miner, play, sample
from tools.driving import Dealer, Server


def test_taps_made_while_the_server_is_dead_catch_up(server, deal):
    dealer = deal(server, miner())
    dealer.keys("g")
    server.kill()
    dealer.page.keyboard.type("sb")
    # By now Streamlit has opened its own dialog, which must not get in the way.
    dealer.page.locator("[data-testid=stDialog]").wait_for(state="attached")
    dealer.page.locator("#draw-diamond").click()
    dealer.field("Bid", "D").fill("7")
    dealer.page.keyboard.press("Enter")
    expect(dealer.page.locator(".state")).to_contain_text(
        "Not saved: no connection", use_inner_text=True
    )
    expect(dealer.page.locator(".queue")).to_have_text("4: silver · bronze · diamond · Bid D")
    server.start()
    dealer.saved()
    expect(dealer.page.locator("#haul")).to_have_text("12")
    match = server.live().show.contest
    assert (sum(match.dig.pile), match.bids) == (4, {"D": 7})


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
def test_a_bid_is_kept_until_the_disk_takes_it(server, deal):
    dealer = deal(server, miner())
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
    dealer.field("Bid", "D").fill("7")
    dealer.page.keyboard.press("Enter")
    expect(dealer.page.locator(".notices .trouble")).to_contain_text("cannot be written to")
    expect(dealer.page.locator(".state")).to_contain_text("Not saved", use_inner_text=True)
    expect(dealer.field("Bid", "D")).to_have_value("7")
    dealer.page.on("dialog", lambda leaving: leaving.accept())
    dealer.page.reload()
    expect(dealer.page.locator(".notices .trouble")).to_be_visible()
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    expect(dealer.page.locator(".latest")).to_contain_text("Bid by D")
    expect(dealer.page.locator(".notices .trouble")).to_have_count(0)
    assert server.live().show.contest.bids == {"D": 7}


def test_a_locked_store(server, deal):
    dealer = deal(server, miner())
    with closing(sqlite3.connect(server.data / "desk.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        dealer.page.keyboard.type("gs")
        expect(dealer.page.locator(".notices .trouble")).to_contain_text(
            "locked by another program"
        )
    expect(dealer.page.locator("#haul")).to_have_text("5")


def test_two_desks_on_one_store_follow_each_other(server, deal):
    second = Server(server.data).start()
    try:
        one, other = deal(server, miner()), deal(second)
        one.keys("g")
        other.keys("s")
        expect(one.page.locator("#haul")).to_have_text("5")
    finally:
        second.kill()


def test_a_damaged_database_is_restored_from_the_first_screen(server, visit):
    server.put_live(play(miner(), Bid("D", 7)))
    with server.store() as store:
        Backups(store).make()
    server.kill()
    for part in server.data.glob("desk.sqlite3*"):
        part.write_bytes(b"\x07" * 9000)
    dealer = Dealer(visit(server.start().url))
    expect(dealer.page.locator(".alarm")).to_contain_text("set aside as damaged-")
    dealer.page.get_by_role("button", name="Restore the backup of").click()
    expect(dealer.page.locator(".alarm")).to_have_count(0)
    expect(dealer.page.locator(".notices")).to_contain_text("Brought back: “Test”.")
    expect(dealer.resume().field("Bid", "D")).to_have_value("7")


@pytest.mark.skipif(sys.platform == "win32", reason="It keeps open files in place.")
@pytest.mark.parametrize("harm", ["zeroed", "deleted"])
def test_the_night_goes_on_after_damage_and_only_the_dealer_is_told(tmp_path, deal, visit, harm):
    server = Server(tmp_path / "data", lan=True)
    with server.store() as store:
        shelved(store, sample("season").copy(), "Old")
    server.put_live(miner())
    page = middle_page_of(store.db.path, "old")
    server.start()
    try:
        dealer = deal(server)
        phone, stage = visit(server.phone_url("D")), visit(f"{server.url}/stage")
        dealer.keys("g")
        zero_page(store.db.path, page) if harm == "zeroed" else store.db.path.unlink()
        expect(dealer.page.locator("#alarm")).to_have_text("Damage found")
        dealer.keys("s")
        dealer.bid(D=7)
        expect(phone.locator("body")).to_contain_text("7")
        for public in (phone, stage):
            expect(public.locator("body")).not_to_contain_text("database")
        dealer.page.locator("#alarm").click()
        expect(dealer.page.locator("#damage")).to_contain_text("The database")
    finally:
        server.kill()
    assert (server.live().revision, "Traceback" in server.log.read_text()) == (13, False)


def test_a_failed_backup_is_shown_until_one_is_made(tmp_path, deal):
    server = Server(tmp_path / "data")
    server.put_live(miner())
    (in_the_way := server.data / "backups").touch()
    server.start()
    try:
        page = deal(server).page
        page.get_by_role("button", name="Backup trouble").click()
        expect(page.locator("#backup-trouble")).to_contain_text("No backup was made.")
        in_the_way.unlink()
        page.get_by_role("button", name="Back up now").click()
        expect(page.locator("#backup-trouble")).to_have_count(0)
    finally:
        server.kill()
