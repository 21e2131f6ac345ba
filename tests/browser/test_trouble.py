import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from engine.games.miner.entries import Bid
from tests.store.harm import middle_page_of, shelved, started, zero_page
from tests.table import kjg, miner, play, sample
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
    expect(dealer.page.locator(".queue")).to_have_text("4: silver · bronze · diamond · Bid: D")
    server.start()
    dealer.saved()
    expect(dealer.page.locator("#haul")).to_have_text("12")
    match = server.live().show.contest
    assert (sum(match.dig.pile), match.bids) == (4, {"D": 7})


def test_waiting_cards_are_listed_without_a_card_or_a_name(server, deal):
    dealer = deal(server, kjg())
    server.kill()
    dealer.page.keyboard.type("ks")
    expect(dealer.page.locator(".queue")).to_have_text("2: •• · ••")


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


def test_taps_outlive_their_tab_and_are_stored_once(server, deal):
    dealer = deal(server, miner())
    context = dealer.page.context
    server.kill()
    dealer.page.keyboard.type("gs")
    expect(dealer.page.locator(".queue")).to_have_text("2: gold · silver")
    dealer.page.close()  # Without asking, as an iPad does.
    server.start()
    (page := context.new_page()).goto(server.url)
    expect(page.locator("#haul")).to_have_text("5")
    Dealer(page).saved()
    assert page.evaluate("Object.keys(localStorage).filter(name => name.includes('unsaved'))") == []
    assert server.live().revision == 12


def test_a_damaged_database_is_rebuilt_at_the_start(server, visit):
    server.put_live(play(miner(), Bid("D", 7)))
    server.kill()
    for part in server.data.glob("desk.sqlite3*"):
        part.write_bytes(b"\x07" * 9000)
    dealer = Dealer(visit(server.start().url))
    expect(dealer.page.locator(".alarm")).to_contain_text("1 show is whole.")
    expect(dealer.page.locator("#folder")).to_contain_text(str(server.data))
    dealer.tap("Carry on")
    expect(dealer.page.locator(".alarm")).to_have_count(0)
    expect(dealer.resume().field("Bid", "D")).to_have_value("7")


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGHUP.")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT"])
def test_a_stop_leaves_the_night_in_the_database_and_in_a_backup(server, deal, tmp_path, name):
    deal(server, miner()).keys("g")
    os.kill(server.process.pid, getattr(signal, name))
    server.process.wait()
    for copied in server.data / "desk.sqlite3", max(server.data.glob("backups/*")):
        (elsewhere := tmp_path / copied.stem).mkdir()
        shutil.copy(copied, elsewhere / "desk.sqlite3")
        with started(elsewhere) as store:
            assert store.live().revision == 11
    assert "To stop, press Ctrl+C." in server.printed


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
        expect(dealer.page.locator("#alarm")).to_have_text("Shows recovered")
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
        Dealer(page).tap("Backups", "Back up now")
        expect(page.locator("#backup-trouble")).to_have_count(0)
    finally:
        server.kill()
