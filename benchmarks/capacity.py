"""Asks one server for ever more busy tables, and times the games that were there first."""

import argparse
import asyncio
import gc
import time

import uvloop
from rig.processes import cpu_seconds, hearts_server
from rig.tables import HeartsTable, on_schedule, open_tables, percentiles
from rig.wire import Http, Refused

FIRST_TABLES = 200
NEW_TABLES_A_SECOND = 15
THEIR_MOVES_A_SECOND = 8


async def measure(process, port, seconds):
    first = await open_tables(HeartsTable, port, FIRST_TABLES)
    admitted, refusals, tokens = [], [], []
    ends = time.perf_counter() + seconds

    async def arrive():
        async with Http(port) as http:
            # Those who were turned away are the next to ask.
            party = tokens.pop() if tokens else None
            try:
                party = party or await HeartsTable.guests(http)
                table = await HeartsTable().open(http, party)
            except Refused as refusal:
                refusals.append(str(refusal))
                tokens.append(party)
                return
        admitted.append(table)
        left = ends - time.perf_counter()
        await on_schedule(THEIR_MOVES_A_SECOND, left, lambda _, when: table.schedule(when))

    def move(number, when):
        first[number % len(first)].schedule(when)

    cpu = cpu_seconds(process)
    async with asyncio.TaskGroup() as run:
        run.create_task(on_schedule(len(first), seconds, move))
        await on_schedule(NEW_TABLES_A_SECOND, seconds, lambda *_: run.create_task(arrive()))
    await asyncio.sleep(0.5)
    rate = len(first) + THEIR_MOVES_A_SECOND * len(admitted)
    print(f"new tables: {len(admitted)} admitted, {len(refusals)} refused with {set(refusals)}")
    print(f"{rate:,} moves a second at the end; {(cpu_seconds(process) - cpu) / seconds:.0%} CPU")
    print(
        "the first tables: p50 {:.1f} ms, p99 {:.1f} ms, worst {:.0f} ms".format(
            *percentiles(first)
        )
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=50)
    seconds = parser.parse_args().seconds
    gc.disable()  # A pause here would be counted against the server.
    with hearts_server(rate_limits=True, guest_rate="100000/hour", address_share=0) as (
        process,
        port,
    ):
        uvloop.run(asyncio.wait_for(measure(process, port, seconds), seconds + 300))


if __name__ == "__main__":
    main()
