"""Moves on a fixed schedule over real sockets: latency, CPU and memory, beside boardgame.io."""

import argparse
import asyncio
import gc
import time

import uvloop
from rig.processes import cpu_seconds, hearts_server, megabytes, peer_server
from rig.tables import HeartsTable, PeerTable, on_schedule, open_tables, percentiles

SERVERS = {"hearts": (hearts_server, HeartsTable), "boardgame.io": (peer_server, PeerTable)}
HEARTBEAT_SECONDS = 5
LONGEST_WAIT_SECONDS = 300


async def measure(kind, process, port, options):
    async with asyncio.timeout(LONGEST_WAIT_SECONDS):
        tables = await open_tables(kind, port, options.tables)
    sockets, memory = [socket for table in tables for socket in table.sockets], []

    def move(number, when):
        tables[number % len(tables)].schedule(when)

    def ping(number, _):
        sockets[number % len(sockets)].send(b'{"type":"ping"}')

    async def play(seconds):
        pings = len(sockets) / HEARTBEAT_SECONDS if options.pings and kind is HeartsTable else 0
        await asyncio.gather(
            on_schedule(options.rate, seconds, move),
            on_schedule(pings, seconds, ping),
            on_schedule(1, seconds, lambda *_: memory.append(megabytes(process))),
        )

    await play(options.warm_up)
    for table in tables:
        table.latencies.clear()
    cpu, own_cpu = cpu_seconds(process), time.process_time()
    await play(options.seconds)
    await asyncio.sleep(0.5)
    cpu, own_cpu = cpu_seconds(process) - cpu, time.process_time() - own_cpu
    moves = sum(len(table.latencies) for table in tables)
    assert all(socket.is_open for socket in sockets), "a socket was dropped"
    median, p99, worst = percentiles(tables)
    for table in tables:
        table.close()
    return (
        f"{moves:,} moves; p50 {median:.1f} ms, p99 {p99:.1f} ms, worst {worst:.0f} ms; "
        f"{1000 * cpu / moves:.3f} ms of CPU a move; {max(memory):.0f} MB at most "
        f"(the load itself took {own_cpu / options.seconds:.0%} of a core)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--rate", type=int, default=500, help="moves a second")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--warm-up", type=int, default=10, help="seconds that are not counted")
    parser.add_argument("--pings", action="store_true", help="as browsers do, every 5 s a socket")
    parser.add_argument("--only", choices=SERVERS)
    parser.add_argument("--database", help="an empty database to use instead of a new SQLite file")
    options = parser.parse_args()
    gc.disable()  # A pause here would be counted against the server.
    for name in [options.only] if options.only else SERVERS:
        start, kind = SERVERS[name]
        settings = {"database": options.database} if options.database and name == "hearts" else {}
        with start(**settings) as (process, port):
            print(f"{name}: {uvloop.run(measure(kind, process, port, options))}", flush=True)


if __name__ == "__main__":
    main()
