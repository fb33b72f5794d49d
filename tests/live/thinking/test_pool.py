import asyncio
import math
from contextlib import asynccontextmanager

import psutil

from hearts import Game, bots
from hearts.coach.hints import hint, move_of
from hearts.kernel.jit import interpreted
from hearts.live.thinking import pool as pool_module
from hearts.live.thinking import process, worker
from hearts.live.thinking.pool import BotPool
from support.bot_cases import ordinary_decisions
from support.clients import Player, eventually, play
from support.forked import ForkedServer

VIEWS = [Game(seed=seed).next_deal().view(0) for seed in range(8)]


def test_a_first_strong_game_does_not_wait_for_the_compiler_and_a_master_shows_why(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cold"))
    with ForkedServer(tmp_path, compile_at_start=True) as server:
        (compiler,) = eventually(psutil.Process(server.process.pid).children)
        compiler.suspend()
        ana = Player(server.url)
        strong = ana.open(bots=3, level="strong")
        assert ana.state(strong)["preparing"]
        assert not play(strong, ana, until=lambda state: state["trick"] > 2)["preparing"]
        assert ana.state(ana.open(bots=3, level="master"))["preparing"]
        started = psutil.Process(server.process.pid).children()
    assert len(started) == 2
    assert not any(each.is_running() for each in started)
    assert "failed" not in server.output


@asynccontextmanager
async def running_pool(monkeypatch):
    monkeypatch.setattr(pool_module, "_compile_apart", lambda: asyncio.sleep(0))
    pool = BotPool(2)
    try:
        yield pool
    finally:
        await pool.close()


async def until_master_is_back(pool):
    async with asyncio.timeout(120):
        while pool.look_after() or pool.is_short:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


def test_strong_with_a_seed_makes_its_usual_moves_from_the_start(monkeypatch):
    strong = bots.load("strong")

    def by_policy(view):
        with interpreted():
            return move_of(strong, view)

    views = (view for seed in range(20) for _, view in ordinary_decisions(seed))
    view = next(each for each in views if by_policy(each) != move_of(strong, each))

    async def scene():
        async with running_pool(monkeypatch) as pool:
            return await pool.choose("strong", view, "t", 0)

    assert asyncio.run(scene()) == move_of(strong, view)


def test_strong_plays_for_master_after_a_failed_start_or_a_crash_until_it_recovers(
    monkeypatch, caplog
):
    strong, master = bots.load("strong"), bots.load("master", 1)
    view = next(each for each in VIEWS if move_of(strong, each) != move_of(master, each))

    async def scene():
        async with running_pool(monkeypatch) as pool:
            with monkeypatch.context() as fault:
                fault.setattr(process, "RETRY_SECONDS", 0)
                fault.setattr(worker, "warm_up", math.sqrt)  # It fails for want of an argument.
                assert await pool.choose("master", view, "t", 1) == move_of(strong, view)
            assert "`strong` plays for `master`" in caplog.text
            pool.look_after()
            assert pool.is_short
            await until_master_is_back(pool)
            assert "`master` is back" in caplog.text
            assert await pool.choose("master", view, "t", 1) == move_of(master, view)

            (bots_process,) = (c for c in psutil.Process().children() if "-Pc" in c.cmdline())
            bots_process.kill()
            assert await pool.choose("master", view, "t", 1) == move_of(strong, view)
            assert "will be started again" in caplog.text
            await until_master_is_back(pool)
            assert await pool.search("hint", "home", hint, view) == hint(view)

            # With no patience, whoever finds the process busy gets the answer with no search.
            monkeypatch.setitem(pool_module._PATIENCE_SECONDS, "hint", 0)
            hints = await asyncio.gather(
                *(pool.search("hint", "home", hint, view) for _ in range(4))
            )
            assert hints == [hint(view)] * 2 + [hint(view, 0)] * 2

    asyncio.run(scene())


def test_a_game_goes_on_when_the_bots_process_cannot_start(monkeypatch, caplog):
    monkeypatch.setattr(process, "_COMMAND", ("/no/such/python",))

    async def scene():
        async with running_pool(monkeypatch) as pool:
            return [await pool.choose(level, VIEWS[0], "t", 1) for level in ("strong", "master")]

    assert asyncio.run(scene()) == [move_of(bots.load("casual"), VIEWS[0])] * 2
    assert "`casual` moved for it" in caplog.text
