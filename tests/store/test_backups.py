import shutil
from pathlib import Path

import pytest

from engine.cues import Cues
from engine.show.entries import Gift
from engine.store import backups, disk
from engine.store.backups import Backups, restore_notice
from engine.store.caretaker import Caretaker
from engine.store.library import Library
from engine.voice import Voice
from engine.words import Refusal
from pages.controls.errands import BackUp, DismissDamage
from tests.screens import desk, phone, stage
from tests.store.harm import enter, middle_page_of, shelved, started, tamper, told, zero_page
from tests.table import cast, miner, sample


def restored(store, backup):
    return Voice()(restore_notice(Backups(store).restore(backup)))


@pytest.fixture
def three_kept(store, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 3)
    shelved(store, cast(), "Tonight")


def test_an_empty_store_has_no_backup(store):
    assert Backups(store).make() is None


def test_backups_rotate_but_not_one_that_the_host_has_named(store, three_kept):
    made = [Backups(store).make()]
    own = shutil.copy(made[0], made[0].with_name("desk-keep.sqlite3"))
    made += [Backups(store).make() for _ in range(4)]
    assert Backups(store).all() == [*made[:1:-1], own]


def test_with_the_clock_set_back_the_newest_are_kept(store, three_kept, monkeypatch):
    made = [Backups(store).make() for _ in range(3)]
    monkeypatch.setattr("engine.store.copies.stamp", lambda: "20010101-000000-000000")
    made += [Backups(store).make() for _ in range(2)]
    assert Backups(store).all() == made[:1:-1]


def test_an_old_backup_that_will_not_go_stops_nothing_and_is_told(store, three_kept, monkeypatch):
    stuck, unlink = Backups(store).make(), Path.unlink

    def unlinked(path, **options):
        if path == stuck:
            raise PermissionError(13, "Permission denied")
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", unlinked)
    made = [Backups(store).make() for _ in range(5)]
    assert Backups(store).all() == [*made[:1:-1], stuck]
    assert f"cannot be deleted: {stuck} (Permission denied)" in desk(store, at_desk=False).text


@pytest.mark.parametrize("error", [OSError(5, "Input/output error"), RuntimeError()])
def test_a_failed_backup_is_shown_and_the_next_is_tried(store, monkeypatch, error):
    def fail(*_):
        raise error

    shelved(store, miner(), "Tonight")
    store.go_live("tonight")
    caretaker = Caretaker(store)
    with monkeypatch.context() as patch:
        patch.setattr(disk, "copy_database", fail)
        caretaker.make_a_round(now=0)
    tab = desk(store)
    assert ("Backup trouble" in tab.text, tab.reply.notices[0][:19]) == (
        True,
        "No backup was made.",
    )
    assert (tab.send(), tab.reply.notices) == ([], [])
    assert "No backup was made." in desk(store, at_desk=False).text
    caretaker.make_a_round(now=30)
    tab.send()
    assert (len(Backups(store).all()), "Backup trouble" in tab.text) == (1, False)


def test_a_backup_is_made_every_five_minutes_if_entries_were_made(store):
    shelved(store, cast(), "Tonight")
    caretaker, counts = Caretaker(store), []
    for now, entries in [(0, 0), (300, 0), (302, 1), (600, 0)]:
        enter(store, "tonight", entries)
        caretaker.make_a_round(now)
        counts.append(len(Backups(store).all()))
    assert counts == [1, 1, 1, 2]


def test_only_the_dealer_hears_of_damage(store):
    shelved(store, sample("season").copy(), "Old")
    shelved(store, miner(), "Tonight")
    store.go_live("tonight")
    store.db.close()
    page, caretaker = middle_page_of(store.db.path, "old"), Caretaker(store)
    dealer, room = desk(store), [stage(store), phone(store, "D")]
    before = [tab.html for tab in room]
    zero_page(store.db.path, page)
    caretaker.make_a_round(now=0)
    for tab in (dealer, *room):
        tab.send()
    assert ("set aside" in dealer.reply.notices[0], "Damage found" in dealer.text) == (True, True)
    assert [(tab.html, tab.reply.notices) for tab in room] == [(html, []) for html in before]
    dealer.do(act=DismissDamage())
    assert "Damage found" not in dealer.text


def test_the_room_is_not_told_why_the_store_fails(store):
    shelved(store, miner(), "Tonight")
    store.go_live("tonight")
    room = stage(store), phone(store, "D")
    tamper(store.db.path, "DELETE FROM records WHERE position = 3")
    store._open.clear()
    for tab in room:
        assert (
            tab.reconnect().trouble == "The desk is not ready just now. This screen keeps trying."
        )


def test_a_restore_never_overwrites(store):
    shelved(store, cast("AB"), "Kept")
    shelved(store, miner(), "Lost")
    backup = Backups(store).make()
    store.record("kept", Gift("A", "B", 1))
    Library(store).bin("lost")
    Library(store).empty_bin()
    assert restored(store, backup) == "Brought back: “Lost”."
    assert ("lost" in store, store.load("kept").show.ledger.held("B")) == (True, 2)
    assert restored(store, backup) == "The desk already has everything that is in this backup."


def test_a_show_that_comes_back_from_the_bin_or_into_it_is_named(store):
    library = Library(store)
    for title in ("Binned since", "Binned then"):
        shelved(store, cast(), title)
    library.bin("binned then")
    backup = Backups(store).make()
    library.empty_bin()
    library.bin("binned since")
    notice = "Brought back: “Binned since”. Brought back into the bin: “Binned then”."
    assert (restored(store, backup), library.count(), library.count(True)) == (notice, 1, 1)


@pytest.mark.parametrize(("went_on", "sessions"), [(False, 1), (True, 2)])
def test_a_shorter_show_is_made_up_and_a_different_one_is_kept(store, tmp_path, went_on, sessions):
    shelved(store, cast("AB"), "Tonight")
    early = Backups(store).make()
    enter(store, "tonight", 3)
    store.cue("tonight", Cues(standings=False))
    late = Backups(store).make()
    with started(tmp_path / "other") as other:
        Backups(other).restore(early)
        enter(other, "tonight", went_on, first=9)
        assert [len(Backups(other).restore(late)) for _ in range(2)] == [1, 0]
        *_, last = shows = list(Library(other).sessions([]))
        assert (len(shows), last.records) == (sessions, store.load("tonight").records)
        assert other.cues(last.cover.id) == Cues(standings=False)


def test_a_bad_record_in_a_backup_costs_only_the_rest_of_its_show(store, tmp_path):
    for title in ("Good", "Half", "Gone"):
        shelved(store, miner(), title)
    backup = Backups(store).make()
    where = "(session, position) IN (VALUES ('half', 6), ('gone', 1))"
    tamper(backup, f"UPDATE records SET body = x'00' WHERE {where}")
    assert Backups(store).restore(backup) == []
    with started(tmp_path / "other") as other:
        losses = (
            "“Half”: only the first 5 of 10 entries could be recovered. "
            "Could not be recovered: “Gone”."
        )
        assert (restored(other, backup), told(other)) == (f"Brought back: “Good”. {losses}", losses)
        assert [session.revision for session in Library(other).sessions([])] == [10, 5]


def test_a_backup_with_a_bad_page_gives_what_it_has(store, tmp_path):
    shelved(store, sample("season").copy(), "Old")
    shelved(store, miner(), "Tonight")
    zero_page(backup := Backups(store).make(), middle_page_of(backup, "old"))
    with started(tmp_path / "other") as other:
        assert restored(other, backup).startswith("Brought back: “Tonight”. “Old”: only the first")


def test_a_newer_backup_and_rubbish_are_refused(store):
    shelved(store, cast(), "Tonight")
    newer, rubbish = Backups(store).make(), Backups(store).make()
    tamper(newer, "PRAGMA user_version = 99")
    rubbish.write_bytes(b"rubbish")
    for path in (newer, rubbish, rubbish.with_name("none")):
        with pytest.raises(Refusal, match="is damaged, or from a newer version"):
            Backups(store).restore(path)


@pytest.mark.parametrize(
    ("start", "junk"), [(0, 20_000), (4096, 20_000), (8192, 0), (1, 0), (0, 0)]
)
def test_a_damaged_database_is_set_aside_and_the_latest_good_backup_offered(store, start, junk):
    episode = shelved(store, sample("episode-5").copy(), "Friday")
    good, bad = Backups(store).make(), Backups(store).make()
    bad.write_bytes(b"rubbish")
    store.db.close()
    damaged = store.db.path.read_bytes()[:start] + b"\x07" * junk
    store.db.path.write_bytes(damaged)

    with started() as fresh:
        shelved(fresh, cast(), "Since")
        desk(fresh, at_desk=False).do(act=BackUp())
        damage = fresh.db.damage()
        assert (fresh.db.folder / damage.aside).read_bytes() == damaged
        assert Backups(fresh).latest_good(damage) == good
        Backups(fresh).restore(good)
        assert (fresh.load("friday").show, told(fresh)) == (episode.show, "")
