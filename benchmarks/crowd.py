"""A crowd of visitors on one server with its default limits, beside another release if given."""

import argparse
import asyncio
import gc
import os
import resource
import tempfile
import time
from pathlib import Path

import uvloop
from rig.site import HERE, Site
from rig.tables import on_schedule
from rig.visitors import Tally, Visitor
from rig.wire import Refused

ARRIVALS_A_SECOND = 40
TRYING_AGAIN_SECONDS = (5, 20)
LONGEST_RUN_SECONDS = 900


class Crowd:
    def __init__(self, site, first_release):
        self.site, self.tally = site, Tally()
        self.visitors, self._tasks = [], []
        self._first_release = first_release

    def visitor(self, **options):
        self.visitors.append(Visitor(self.site.port, self.tally, self._first_release, **options))
        return self.visitors[-1]

    def start(self, work):
        self._tasks.append(asyncio.create_task(self._counting_refusals(work)))
        return self._tasks[-1]

    async def arrive(self, number, seconds, visit):
        """Starts `visit(index)` at even intervals, and gives the tasks."""
        tasks = []
        await on_schedule(
            number / seconds, seconds, lambda n, _: tasks.append(self.start(visit(n)))
        )
        return tasks

    async def play_alone(self, index):
        """Of a hundred, two play `master`, and one plays single deals and reviews each."""
        visitor = self.visitor()
        level = "master" if index % 50 == 7 else "strong" if index % 2 else "casual"
        reviews = index % 100 == 11
        while True:
            began = time.perf_counter()
            try:
                await visitor.open_home_page()
                await visitor.press_play_now(level, **({"rules": {"target": 1}} if reviews else {}))
            except Refused as refusal:
                self.tally.counts[f"refused {refusal.code}"] += 1
                await asyncio.sleep(visitor.random.uniform(*TRYING_AGAIN_SECONDS))
                continue
            self.tally.seconds["seated"].append(time.perf_counter() - began)
            await visitor.page.over.wait()
            visitor.page.close()
            if reviews:
                await visitor.read_review()

    async def warm_up(self):
        """A site that has been up for a while has its bots loaded."""
        visitor = self.visitor()
        await visitor.open_home_page()
        await visitor.press_play_now("master")
        await visitor.page.in_play.wait()
        self.visitors.pop().leave()
        self.tally.clear()

    @property
    def seated(self):
        return [each for each in self.visitors if each.page and each.page.state]

    def longest_offline(self):
        now = time.perf_counter()
        still = [now - since for each in self.seated if (since := each.page.offline_since)]
        return max([*self.tally.seconds["offline"], *still], default=0)

    def bots_late(self):
        stored = self.site.row_times()
        return [
            seen - stored[table, seq] - pause for table, seq, pause, seen in self.tally.bot_moves
        ]

    def close(self):
        for task in self._tasks:
            task.cancel()
        for visitor in self.visitors:
            visitor.leave()

    async def _counting_refusals(self, work):
        try:
            await work
        except Refused as refusal:
            self.tally.counts[f"refused {refusal.code}"] += 1


def spread(seconds):
    if not seconds:
        return "none"
    ordered = sorted(seconds)
    p50, p99, worst = (1000 * ordered[int(q * (len(ordered) - 1))] for q in (0.5, 0.99, 1))
    return f"{len(ordered):,}: p50 {p50:,.0f} ms, p99 {p99:,.0f} ms, worst {worst:,.0f} ms"


async def mix(crowd, options):
    """People alone against three bots, with hints, some `master` tables and some reviews."""
    site, tally, players = crowd.site, crowd.tally, options.players or 1500
    await crowd.arrive(players, players / ARRIVALS_A_SECOND, crowd.play_alone)
    await asyncio.sleep(TRYING_AGAIN_SECONDS[1] if len(crowd.seated) < players - 50 else 5)
    print(f"  seated: {len(crowd.seated):,} of {players:,}; {dict(tally.counts)}")
    tally.clear()
    memory, before, own_before = [], site.cpu_seconds(), time.process_time()
    await on_schedule(1, options.seconds + 1, lambda *_: memory.append(site.megabytes()))
    server, others = (now - then for now, then in zip(site.cpu_seconds(), before, strict=True))
    minutes = len(crowd.seated) * options.seconds / 60
    print(f"  a move every {60 * minutes / tally.counts['moves']:.1f} s")
    print(f"  bots late: {spread(crowd.bots_late())}")
    print(f"  hints: {spread(tally.seconds['hint'])}")
    print(f"  reviews: {spread(tally.seconds['review'])}")
    own = (time.process_time() - own_before) / options.seconds
    print(
        f"  processor time a player-minute: {(server + others) / minutes:.4f} s, "
        f"{server / minutes:.4f} of it in the server's own process "
        f"(the load itself took {own:.0%} of a core)"
    )
    once = site.megabytes("pss")
    print(f"  memory: {max(memory):.0f} MB at most; {once:.0f} with shared pages counted once")
    if searches := site.metric("hearts_search_share_count"):
        share = site.metric("hearts_search_share_sum") / searches
        print(f"  a search was allowed {share:.0%} of its playouts")


async def rush(crowd, options):
    """People on the home page press Play now within two seconds."""
    visitors = [crowd.visitor() for _ in range(options.players or 400)]
    for visitor in visitors:
        await visitor.open_home_page()

    async def press(index):
        began = time.perf_counter()
        await visitors[index].press_play_now()
        assert visitors[index].page.state["hand"]
        crowd.tally.seconds["cards"].append(time.perf_counter() - began)

    await asyncio.wait(await crowd.arrive(len(visitors), 2, press), timeout=60)
    print(f"  saw their cards: {spread(crowd.tally.seconds['cards'])}")


async def seekers(crowd, options):
    """People press Quick match within two seconds, 100 ms from the server."""
    visitors = [crowd.visitor() for _ in range(options.players or 300)]
    for visitor in visitors:
        await visitor.open_home_page()
        visitor.round_trip = 0.1

    async def seek(index):
        began = time.perf_counter()
        await visitors[index].press_quick_match()
        crowd.tally.seconds["seated"].append(time.perf_counter() - began)

    await asyncio.wait(await crowd.arrive(len(visitors), 2, seek), timeout=60)
    print(f"  seated: {spread(crowd.tally.seconds['seated'])}")
    print(f"  tables: {len({each.page.id for each in crowd.seated})}")


async def overload(crowd, options):
    """The server is held to one core, and newcomers triple the crowd that it holds there."""
    cores, playing = sorted(os.sched_getaffinity(0)), options.players or 1000
    for process in crowd.site.processes():
        for thread in process.threads():
            os.sched_setaffinity(thread.id, cores[-1:])
    await crowd.arrive(playing, playing / ARRIVALS_A_SECOND, crowd.play_alone)
    await asyncio.sleep(5)
    first = len(crowd.seated)
    crowd.tally.clear()
    await crowd.arrive(2 * playing, 8, crowd.play_alone)
    await asyncio.sleep(options.seconds)
    print(f"  seated: {first:,} at first, {len(crowd.seated):,} at the end")
    print(f"  longest that a seated player was offline: {crowd.longest_offline():.1f} s")
    print(f"  answers: {spread(crowd.tally.seconds['answer'])}")
    print(f"  bots late: {spread(crowd.bots_late())}")


SCENES = {scene.__name__: scene for scene in (mix, rush, seekers, overload)}


async def run(site, first_release, options):
    crowd = Crowd(site, first_release)
    try:
        async with asyncio.timeout(LONGEST_RUN_SECONDS):
            await crowd.warm_up()
            await SCENES[options.scene](crowd, options)
    finally:
        crowd.close()
    print(f"  longest pause for garbage: {1000 * site.longest_collection():.0f} ms at most")
    print(f"  counts: {dict(crowd.tally.counts)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", choices=SCENES)
    parser.add_argument("--players", type=int)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--beside", type=Path, help="a checkout of the release f71c7e5")
    parser.add_argument("--players-beside", type=int, help="if that release is to have fewer")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # A pause here would be counted against the server.
    for checkout in filter(None, (HERE, options.beside)):
        print("This checkout" if checkout is HERE else "The release")
        with tempfile.TemporaryDirectory() as folder, Site(Path(folder), checkout) as site:
            uvloop.run(run(site, checkout is not HERE, options))
        options.players = options.players_beside or options.players


if __name__ == "__main__":
    main()
