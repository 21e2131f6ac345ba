import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from engine import settle
from engine.audience.cues import Cues
from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.files.exports import export
from engine.show.entries import Gift
from engine.store import backup_files, disk
from engine.store.backups import Backups
from engine.store.caretaker import Caretaker
from engine.store.games import SavedGames
from engine.store.library import Library, relabelled
from pages.desk.actions.commands import ChooseSecondFolder, DismissReport
from tests.gamefile.playing import STARTER
from tests.screens import desk, phone, stage
from tests.store.harm import enter, middle_page_of, shelved, spoil, started, tamper, zero_page
from tests.table import cast, miner, sample


def restored(store, backup):
    return Voice()(Backups(store).restore(backup))


def paths(store):
    return [backup.path for backup in Backups(store).all()]


def listed(store):
    tab = desk(store, at_desk=False)
    tab.do(act={"do": "Open", "drawer": {"name": "backups"}})
    return tab


@pytest.fixture
def three_kept(store, monkeypatch):
    monkeypatch.setattr(backup_files, "KEPT", {disk.STAMP: 3})
    shelved(store, cast(), "Tonight")


def test_an_empty_store_has_no_backup(store):
    assert Backups(store).make() is None


def test_backups_rotate_but_not_one_that_the_host_has_named(store, three_kept):
    made = [Backups(store).make()]
    own = shutil.copy(made[0], made[0].with_name("desk-keep.sqlite3"))
    made += [Backups(store).make() for _ in range(4)]
    assert paths(store) == [*made[:1:-1], own]


def test_hourly_daily_and_monthly_backups_are_kept(tmp_path):
    (tmp_path / "backups").mkdir()
    nights = (datetime(2030, 1, 4, 19).astimezone() + timedelta(weeks=week) for week in range(30))
    for night in nights:
        for minutes in range(0, 180, 5):
            name = (night + timedelta(minutes=minutes)).astimezone(UTC).strftime(disk.STAMP)
            (tmp_path / "backups" / f"desk-{name}.sqlite3").touch()
        for old in backup_files.surplus(tmp_path):
            old.unlink()
    times = [
        backup_files.made_at(path).astimezone() for path in backup_files.latest_first(tmp_path)
    ]
    hours, days, months = ({time.timetuple()[:end] for time in times} for end in (4, 3, 2))
    assert (times[0] - times[19], len(months)) == (timedelta(minutes=95), 7)
    assert (len(hours) >= 24, len(days) >= 14, len(times) < 60) == (True, True, True)


def test_they_are_listed_by_when_they_were_made_and_what_they_hold(store, monkeypatch):
    shelved(store, miner(), "Tonight")
    for day in (1, 2):
        monkeypatch.setattr(backup_files, "stamp", lambda: f"2030010{day}-120000-000000")  # noqa: B023
        Backups(store).make()
        enter(store, "tonight", 1, first=day)
    shutil.copy(paths(store)[0], Backups(store).folder / "mine.sqlite3").write_bytes(b"rubbish")
    first, second = (f"{datetime(2030, 1, d, 12, tzinfo=UTC).astimezone():%F %T}" for d in (1, 2))
    assert (
        f"{second} 1 show: “Tonight”, up to entry 11 Restore "
        f"{first} 1 show: “Tonight”, up to entry 10 Restore mine.sqlite3 Damaged."
    ) in listed(store).text


def test_what_a_killed_backup_left_is_cleared_away(store, three_kept):
    Backups(store).folder.mkdir()
    for name in ("copy.partial", "copy.partial-journal", "copy-77-20300131.partial"):
        (Backups(store).folder / name).write_bytes(b"half")
    assert [Backups(store).make()] == list(Backups(store).folder.iterdir())


def test_with_the_clock_set_back_the_newest_are_kept(store, three_kept, monkeypatch):
    made = [Backups(store).make() for _ in range(3)]
    monkeypatch.setattr("engine.store.backup_files.stamp", lambda: "20010101-000000-000000")
    made += [Backups(store).make() for _ in range(2)]
    assert paths(store) == made[:1:-1]


def test_an_old_backup_that_will_not_go_stops_nothing_and_is_told(store, three_kept, monkeypatch):
    stuck, unlink = Backups(store).make(), Path.unlink

    def unlinked(path, **options):
        if path == stuck:
            raise PermissionError(13, "Permission denied")
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", unlinked)
    made = [Backups(store).make() for _ in range(5)]
    assert paths(store) == [*made[:1:-1], stuck]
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
        caretaker.run_due_chores(now=0)
    tab = desk(store)
    (notice,) = tab.reply.notices
    assert ("Backup trouble" in tab.text, "backup" in notice) == (True, True)
    assert (tab.send(), tab.reply.notices) == ([], [])
    assert notice in desk(store, at_desk=False).text
    caretaker.run_due_chores(now=30)
    tab.send()
    assert (len(Backups(store).all()), "Backup trouble" in tab.text) == (1, False)


def test_a_backup_is_made_every_five_minutes_if_entries_were_made(store):
    shelved(store, cast(), "Tonight")
    caretaker, counts = Caretaker(store), []
    for now, entries in [(0, 0), (300, 0), (302, 1), (600, 0)]:
        enter(store, "tonight", entries)
        caretaker.run_due_chores(now)
        counts.append(len(Backups(store).all()))
    assert counts == [1, 1, 1, 2]


def test_a_stop_makes_a_backup_and_a_start_uses_none(store):
    shelved(store, cast(), "Tonight")
    store.go_live("tonight")
    for _ in range(3):
        with started() as again:
            (caretaker := Caretaker(again)).run_due_chores(0)
            again.go_live("tonight")
            enter(again, "tonight", 1)
            caretaker.stop()
    assert [backup.shows[0].entries for backup in Backups(store).all()] == [5, 4]


def test_only_the_dealer_hears_of_damage(store):
    shelved(store, sample("season").copy(), "Old")
    shelved(store, miner(), "Tonight")
    store.go_live("tonight")
    store.db.close()
    page, caretaker = middle_page_of(store.db.path, "old"), Caretaker(store)
    dealer, room = desk(store), [stage(store), phone(store, "D")]
    before = [tab.html for tab in room]
    zero_page(store.db.path, page)
    caretaker.run_due_chores(now=0)
    for tab in (dealer, *room):
        tab.send()
    assert ("set aside" in dealer.reply.notices[0], "Shows recovered" in dealer.text) == (
        True,
        True,
    )
    assert [(tab.html, tab.reply.notices) for tab in room] == [(html, []) for html in before]
    dealer.do(act=DismissReport())
    assert "Shows recovered" not in dealer.text


def test_the_room_is_not_told_why_the_store_fails(store):
    shelved(store, miner(), "Tonight")
    store.go_live("tonight")
    room = stage(store), phone(store, "D")
    spoil(store, "tonight")
    store._open.clear()
    for tab in room:
        assert (
            tab.reconnect().trouble == "The desk is not ready just now. This screen keeps trying."
        )


def test_a_restore_never_overwrites_nor_brings_back_the_deleted_unasked(store):
    shelved(store, cast("AB"), "Kept")
    shelved(store, miner(), "Gone")
    backup = Backups(store).make()
    store.record("kept", Gift("A", "B", 1))
    Library(store).bin("gone")
    Library(store).empty_bin()
    assert restored(store, backup).startswith("Deleted for good, so left out: “Gone”.")
    assert ("gone" in store, store.load("kept").show.ledger.held("B")) == (False, 2)
    tab = listed(store)
    tab.do(**next(it for it in tab.controls() if it["act"].get("only") == "gone"))
    assert (tab.reply.notices, Library(store).count()) == (["Brought back: “Gone”."], 2)
    assert restored(store, backup) == "The desk already has everything that is in this backup."


def test_a_show_that_comes_back_from_the_bin_or_into_it_is_named(store, tmp_path):
    for title in ("Binned since", "Binned then"):
        shelved(store, cast(), title)
    Library(store).bin("binned then")
    backup = Backups(store).make()
    Library(store).bin("binned since")
    assert restored(store, backup) == "Brought back: “Binned since”."
    with started(tmp_path / "other") as other:
        assert restored(other, backup).endswith("Brought back into the bin: “Binned then”.")
        assert [Library(it).count(binned=True) for it in (store, other)] == [1, 1]


@pytest.mark.parametrize(("went_on", "notice"), [(0, "Brought back"), (1, "as a second copy")])
def test_a_shorter_show_is_made_up_and_a_different_one_is_kept(store, tmp_path, went_on, notice):
    shelved(store, cast("AB"), "Tonight")
    early = Backups(store).make()
    enter(store, "tonight", 3)
    store.cue("tonight", Cues(standings=False))
    late = Backups(store).make()
    with started(tmp_path / "other") as other:
        Backups(other).restore(early)
        enter(other, "tonight", went_on, first=9)
        shutil.copytree(late.parent, Backups(other).folder)
        assert listed(other).text.count("Restoring adds what the desk lacks of: “Tonight”") == 1
        assert [notice in restored(other, late) for _ in range(2)] == [True, False]
        *_, last = shows = list(Library(other).sessions([]))
        assert (len(shows), last.records) == (1 + went_on, store.load("tonight").records)
        assert other.cues(last.info.id) == Cues(standings=False)


def test_a_bad_record_in_a_backup_costs_only_the_rest_of_its_show(store, tmp_path):
    for title in ("Good", "Half", "Gone"):
        shelved(store, miner(), title)
    backup = Backups(store).make()
    where = "(session, position) IN (VALUES ('half', 6), ('gone', 1))"
    tamper(backup, f"UPDATE records SET body = x'00' WHERE {where}")
    assert "already has everything" in restored(store, backup)
    with started(tmp_path / "other") as other:
        assert restored(other, backup) == (
            "Brought back: “Good”. “Half”: only the first 5 of 10 entries could be recovered. "
            "Could not be recovered: “Gone”."
        )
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


# The second folder


@pytest.fixture
def stick(store, tmp_path):
    shelved(store, miner(), "Tonight")
    store.go_live("sample-episode-5")
    listed(store).do(act=ChooseSecondFolder(f' "{tmp_path / "stick"}" '))
    return tmp_path / "stick"


def test_the_second_folder_follows_each_show(store, stick):
    caretaker = Caretaker(store)
    caretaker.run_due_chores(0)
    enter(store, "tonight", 2)
    info = relabelled(store.head("tonight").info, "금요일: 1/2?", "2030-01-31")
    Library(store).relabel(info)
    caretaker.run_due_chores(30)
    (file,) = stick.iterdir()
    assert file.name == "2030-01-31 금요일 1 2 [tonight].json"
    assert file.read_bytes() == export(store.load("tonight"), ".json").data
    enter(store, "tonight", 1, first=2)
    caretaker.stop()
    assert "Name 2" in settle(file)["players"]


def test_a_stick_that_is_pulled_is_told_and_filled_again(store, stick):
    (caretaker := Caretaker(store)).run_due_chores(0)
    shutil.rmtree(stick)
    caretaker.run_due_chores(30)
    assert f"The second folder is not there: {stick}" in desk(store, at_desk=False).text
    stick.mkdir()
    caretaker.run_due_chores(60)
    assert (len(list(stick.iterdir())), store.backup_troubles) == (1, [])


def test_the_second_folder_never_loses_a_record(store, stick):
    shorter = store.load("tonight")
    enter(store, "tonight", 2)
    Caretaker(store).run_due_chores(0)
    store.delete("tonight")
    store.add(shorter)
    Caretaker(store).run_due_chores(0)
    assert sorted(file.read_text("utf-8").count('"entry"') for file in stick.iterdir()) == [10, 12]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("stick", "whole path"),
        ("{data}/x", "inside the data"),
        ("{data}-no/x", "cannot be written"),
    ],
)
def test_a_second_folder_that_will_not_do_is_refused(store, typed, cause):
    tab = listed(store)
    assert cause in tab.send(tab.tap(act=ChooseSecondFolder(typed.format(data=store.db.folder))))[0]


def test_saved_games_are_backed_up_and_a_binned_one_stays_binned(store):
    saved = SavedGames(store.db)
    for name in "Odd One Out", "Even One In":
        saved.save(STARTER.replace("Odd One Out", name))
    backup = Backups(store).make()
    saved.bin("even-one-in")
    with store.db.writing() as connection:
        connection.execute("DELETE FROM games WHERE NOT binned")
    assert restored(store, backup) == "Brought back: “Odd One Out”."
    assert (saved.sources(), list(saved.sources(binned=True))) == (
        {"odd-one-out": STARTER},
        ["even-one-in"],
    )
