"""Puts the web application together."""

import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import version

from fastapi import FastAPI

from hearts.accounts.players import Players
from hearts.hall.hall import Hall
from hearts.hall.limits import Limits
from hearts.hall.peers import Peers
from hearts.hall.usher import Usher
from hearts.store.database import Database
from hearts.web import api, pages
from hearts.web.api.models import Error
from hearts.web.context import Site
from hearts.web.guards import Guards
from hearts.web.refusals import EXPECTED, refuse
from hearts.web.settings import Settings
from hearts.web.throttle import Throttle


def create_app(settings: Settings, database: Database) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        peers = Peers(database.site_key)
        if settings.broker:
            await peers.connect(settings.broker)
        limits = Limits(
            tables_per_player=settings.tables_per_player,
            sleep_after=settings.sleep_after,
            max_tables=settings.max_tables,
            max_load=settings.max_load if settings.rate_limits else 0,
        )
        hall = Hall(database, limits, peers)
        app.state.site = Site(
            settings=settings,
            database=database,
            players=Players(database),
            peers=peers,
            hall=hall,
            usher=Usher(hall),
            throttle=Throttle(settings.rate_limits, peers),
        )
        if settings.compile_at_start:
            hall.thinkers.compile()
        yield
        await hall.close()
        await peers.close()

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
    app.add_middleware(Guards, settings=settings)
    for failure in EXPECTED:
        app.add_exception_handler(failure, refuse)
    for package in (api, pages):
        for found in pkgutil.iter_modules(package.__path__):
            module = import_module(f"{package.__name__}.{found.name}")
            if router := getattr(module, "router", None):
                app.include_router(router)
    return app
