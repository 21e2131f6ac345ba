import os
import pickle
import time

import psutil
import pytest

from engine.base.words import Refusal
from engine.files.exports import export
from pages.worker import jobs
from pages.worker.client import Abandoned, _Worker, work
from pages.worker.task import send
from tests.table import sample


def patiently(done):
    pass


def process_id(task):
    return os.getpid()


def for_ever(task, *arguments, **options):
    task.done = 0.5
    time.sleep(600)


def dying(task):
    os._exit(1)


def chatting(task, number):
    print("This must not reach the pipe.")
    return 1 / number


def test_a_job_reads_the_store_in_another_process(store):
    session = sample("episode-5")
    stored = store.import_session(session).info.id
    sheet = work(store, patiently, jobs.exported, stored, ".csv", "en")
    assert sheet == export(session, ".csv").data
    assert work(store, patiently, process_id) != os.getpid()


def test_refusals_and_faults_come_back_as_they_were_raised(store):
    worker = work(store, patiently, process_id)
    with pytest.raises(Refusal, match="no session with the id “gone”"):
        work(store, patiently, jobs.exported, "gone", ".csv", "en")
    with pytest.raises(ZeroDivisionError):
        work(store, patiently, chatting, 0)
    assert work(store, patiently, process_id) == worker


def test_work_that_nobody_waits_for_is_ended(store):
    def until_half(done):
        if done == 0.5:
            raise Abandoned

    worker = work(store, patiently, process_id)
    with pytest.raises(Abandoned):
        work(store, until_half, for_ever)
    assert not psutil.pid_exists(worker)
    assert work(store, patiently, chatting, 4) == 0.25


def test_a_worker_that_dies_is_named_and_replaced(store):
    with pytest.raises(Refusal, match="stopped unexpectedly"):
        work(store, patiently, dying)
    assert work(store, patiently, chatting, 2) == 0.5


def test_a_search_out_of_time_says_how_far_it_looked(store, monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS_TO_SEARCH", 1e-9)
    found, stopped = jobs.find_changes(jobs.Task(store), "sample-episode-5", 0)
    assert (found, stopped) == ([], (1, 0, 54))


def test_a_busy_worker_ends_when_its_server_has_gone(store):
    worker = _Worker()
    with worker.process as process:
        send((store.db.folder, pickle.dumps((for_ever, (), {}))), process.stdin)
    assert process.returncode == 0
