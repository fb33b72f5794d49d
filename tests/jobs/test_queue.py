"""The queue, on each real database, with a small real process in the worker's place."""

import asyncio
import sys
from contextlib import closing

import pytest

from hearts.jobs import parts, queue
from hearts.jobs.process import WorkerFailed, WorkerProcess
from hearts.jobs.queue import JobFailed, JobQueue, QueueFull
from hearts.store.database import Database

# Notes each task that it begins. "crash" ends it, and "wait" waits, while the folder has no "go".
WORKER = """
import pathlib, sys, time
folder = pathlib.Path(sys.argv[1])
for line in sys.stdin:
    with (folder / "begun").open("a") as begun:
        begun.write(line)
    while not (folder / "go").exists() and line.strip() in ("crash", "wait"):
        if line.strip() == "crash":
            sys.exit(1)
        time.sleep(0.01)
    print(line.strip().upper(), flush=True)
"""


class Site:
    def __init__(self, folder, databases):
        self._folder = folder
        self.databases = databases
        (folder / "begun").touch()

    def node(self, number=0, **options):
        worker = WorkerProcess((sys.executable, "-Sc", WORKER, str(self._folder)))
        return JobQueue(self.databases[number], worker, **options)

    def begun(self):
        return (self._folder / "begun").read_text().split()

    def go(self):
        (self._folder / "go").touch()

    async def until_leased(self, to):
        def latest(db):
            return db.exec_driver_sql("SELECT max(free_at) FROM analyses").scalar()

        async with asyncio.timeout(30):
            while await self.databases[0].read(latest) != to:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def until_begun(self, task):
        async with asyncio.timeout(30):
            while task not in self.begun():  # noqa: ASYNC110
                await asyncio.sleep(0.01)


@pytest.fixture
def site(tmp_path, database_url, monkeypatch):
    monkeypatch.setattr(queue, "RECHECK_SECONDS", 0.02)
    with closing(Database(database_url)) as one, closing(Database(database_url)) as other:
        yield Site(tmp_path, [one, other])


def given(tasks):
    return lambda: asyncio.sleep(0, tasks)


async def finished(jobs, subject, tasks):
    async with asyncio.timeout(30):
        while len(results := await jobs.results(subject, given(tasks))) < len(tasks):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return results


def test_every_first_part_comes_before_any_second_and_results_are_kept(site):
    async def story():
        jobs = site.node()
        assert await jobs.results("a", given(["a1", "a2"])) == []
        await jobs.results("b", given(["b1", "b2"]))
        async with jobs.working():
            assert await finished(jobs, "b", ["b1", "b2"]) == ["B1", "B2"]
        assert await site.node(1).results("a", pytest.fail) == ["A1", "A2"]

    asyncio.run(story())
    assert site.begun() == ["a1", "b1", "a2", "b2"]


def test_a_full_queue_refuses_new_subjects_only(site):
    async def story():
        jobs = site.node(most=1)
        await jobs.results("a", given(["a1", "a2"]))
        with pytest.raises(QueueFull):
            await site.node(1, most=1).results("b", given(["b1"]))
        assert await jobs.results("a", pytest.fail) == []
        await jobs.results("par", given(["par"]), unlimited=True)
        async with jobs.working():
            await finished(jobs, "a", ["a1", "a2"])
            assert await finished(jobs, "b", ["b1"]) == ["B1"]

    asyncio.run(story())


def test_two_nodes_share_the_work_and_keep_a_slow_part_leased(site, monkeypatch, time_machine):
    monkeypatch.setattr(queue, "LEASE_SECONDS", 0.25)
    time_machine.move_to(0, tick=False)  # So that no lease lapses because the machine is busy.
    tasks = ["wait", *(f"t{number}" for number in range(8))]

    async def story():
        one, other = site.node(0), site.node(1)
        async with one.working(), other.working():
            await asyncio.gather(one.results("a", given(tasks)), other.results("a", given(tasks)))
            await site.until_begun("t7")
            for now in (0.125, 0.25, 0.375):
                time_machine.move_to(now)
                await site.until_leased(to=now + queue.LEASE_SECONDS)
            assert await other.results("a", pytest.fail) == []
            site.go()
            assert await finished(other, "a", tasks) == [task.upper() for task in tasks]

    asyncio.run(story())
    assert sorted(site.begun()) == sorted(tasks)


def test_a_restart_takes_up_the_part_that_was_cut_short_unasked(site, monkeypatch):
    monkeypatch.setattr(queue, "LEASE_SECONDS", 0.2)

    async def story():
        async with (jobs := site.node()).working():
            await jobs.results("a", given(["a1", "wait", "a3"]))
            await site.until_begun("wait")
        site.go()
        async with (jobs := site.node(1)).working():
            await site.until_begun("a3")
            assert await finished(jobs, "a", range(3)) == ["A1", "WAIT", "A3"]

    asyncio.run(story())
    assert sorted(site.begun()) == ["a1", "a3", "wait", "wait"]


def test_a_part_that_kills_the_worker_is_given_up_and_tried_again_later(site, monkeypatch):
    async def story():
        async with (jobs := site.node()).working():
            with pytest.raises(JobFailed):
                await finished(jobs, "a", ["crash"])
            assert site.begun() == ["crash"] * parts.MOST_FAILURES
            assert await finished(jobs, "b", ["b1"]) == ["B1"]
            site.go()
            monkeypatch.setattr(queue, "GIVEN_UP_SECONDS", 0)
            assert await finished(jobs, "a", ["crash"]) == ["CRASH"]

    asyncio.run(story())


def test_askers_take_turns_and_none_fills_the_queue(site):
    async def story():
        jobs = site.node(most=12)
        for name in "ab":
            await jobs.results(name, given([f"{name}1", f"{name}2"]), asker="a crowd")
        with pytest.raises(QueueFull):
            await site.node(1, most=12).results("c", given(["c1"]), asker="a crowd")
        await jobs.results("z", given(["z1", "z2"]), asker="one more")
        async with jobs.working():
            await finished(jobs, "b", ["b1", "b2"])

    asyncio.run(story())
    assert [task for task in site.begun() if task[0] != "z"] == ["a1", "b1", "a2", "b2"]
    assert [task for task in site.begun() if task[0] == "z"] == ["z1", "z2"]
    assert site.begun().index("z2") - site.begun().index("z1") == 2


def test_a_task_that_nobody_waits_for_goes_behind_the_whole_queue(site):
    async def story():
        jobs = site.node()
        last = asyncio.create_task(jobs.run_last("last"))
        await jobs.results("a", given(["a1", "a2"]))
        async with jobs.working():
            assert await last == "LAST"
            with pytest.raises(WorkerFailed):
                await jobs.run_last("crash")
            unwanted = asyncio.create_task(jobs.run_last("wait"))
            await site.until_begun("wait")
            unwanted.cancel()
            site.go()
            assert await jobs.run_last("next") == "NEXT"

    asyncio.run(story())
    assert site.begun() == ["a1", "a2", "last", "crash", "wait", "next"]


def test_results_that_nobody_asked_for_are_kept_for_a_while_and_replace_none(site):
    async def story():
        jobs = site.node()
        async with jobs.working():
            await finished(jobs, "asked", ["a1"])
        await jobs.keep("asked", ["other"], seconds=-1)
        await jobs.keep("old", ["O1"], seconds=-1)
        await jobs.keep("new", ["N1", "N2"], seconds=60)
        assert await jobs.results("new", pytest.fail) == ["N1", "N2"]
        assert [await jobs.ready(subject) for subject in ("asked", "old")] == [["A1"], []]

    asyncio.run(story())
