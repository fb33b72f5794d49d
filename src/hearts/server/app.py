"""Puts the site together from the shared routes and the features."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib.metadata import version
from zoneinfo import ZoneInfo

from fastapi import APIRouter, FastAPI

from hearts.jobs.process import WorkerProcess, worker_command
from hearts.jobs.queue import JobQueue
from hearts.live import background
from hearts.live.cluster.peers import Peers
from hearts.live.registry import Registry
from hearts.server.daily_backup import keep_backing_up
from hearts.server.settings import Settings
from hearts.store.database import Database
from hearts.table import formats
from hearts.web import days, health, install, pages, private, proxy_check
from hearts.web.admission import Admission
from hearts.web.base_path import UnderBasePath
from hearts.web.context import Site
from hearts.web.feature import Feature
from hearts.web.guards import Guards
from hearts.web.models import Error
from hearts.web.refusals import EXPECTED, REFUSALS, refuse
from hearts.web.sharing import Sharing
from hearts.web.table import chat, page, polling, routes, socket
from hearts.web.throttle import Throttle


def create_app(settings: Settings, database: Database, features: Mapping[str, Feature]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with _running(settings, database, features) as app.state.site:
            yield

    days.use_zone(ZoneInfo(settings.time_zone))
    refused = {"model": Error, "description": "A refusal"}
    app = FastAPI(
        title="Hearts",
        version=version("hearts-online"),
        lifespan=lifespan,
        # FastAPI's documentation pages load scripts from another host.
        docs_url=None,
        redoc_url=None,
        responses={"4XX": refused, 503: refused},
    )
    app.state.is_stopping = False
    if settings.private:
        ways_in = [path for each in features.values() for path in each.ways_in]
        app.add_middleware(private.PlayersOnly, ways_in=ways_in)
    app.add_middleware(Admission)
    if settings.rate_limits and settings.address_share:
        # Outside any line that all addresses share, so that one of them cannot fill it.
        app.add_middleware(Sharing, part_of_a_core=settings.address_share)
    uploads = {path: most for each in features.values() for path, most in each.uploads.items()}
    app.add_middleware(Guards, settings=settings, uploads=uploads)
    if settings.base_path:
        app.add_middleware(UnderBasePath, base=settings.base_path)
        app.servers = [{"url": settings.base_path}]
    for failure in EXPECTED:
        app.add_exception_handler(failure, refuse)
    for feature in features.values():
        formats.register(*feature.formats)
        REFUSALS.update(feature.refusals)
    for router in routers(features):
        app.include_router(router)
    return app


def routers(features: Mapping[str, Feature]) -> list[APIRouter]:
    modules = (routes, socket, polling, chat, page, pages, private, install, health, proxy_check)
    shared = [each.router for each in modules]
    return shared + [router for feature in features.values() for router in feature.routers]


@asynccontextmanager
async def _running(
    settings: Settings, database: Database, features: Mapping[str, Feature]
) -> AsyncIterator[Site]:
    peers = Peers(database.site_key)
    if settings.broker:
        await peers.connect(settings.broker)
    handlers = {do: handler for each in features.values() for do, handler in each.jobs.items()}
    site = Site(
        settings=settings,
        features=features,
        database=database,
        peers=peers,
        tables=Registry(database, settings.limits(), peers),
        jobs=JobQueue(database, WorkerProcess(worker_command(handlers))),
        throttle=Throttle(settings.rate_limits, peers),
    )
    site.tables.start([make(site) for each in features.values() for make in each.listeners])
    if settings.compile_at_start:
        site.tables.bots.compile()
    async with site.jobs.working():
        running = [
            background.spawn(run(site)) for each in features.values() for run in each.background
        ]
        running.append(background.spawn(keep_backing_up(database)))
        try:
            yield site
        finally:
            await background.stop(*running)
    await site.tables.close()
    await peers.close()
