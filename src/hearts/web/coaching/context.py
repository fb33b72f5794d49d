"""The coach's services, for as long as the server runs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, FastAPI, Request

from hearts.hall.daily import Daily
from hearts.hall.study.process import WorkerProcess
from hearts.hall.study.queue import Study
from hearts.web.context import Services


@asynccontextmanager
async def studying(app: FastAPI) -> AsyncIterator[None]:
    app.state.study = Study(app.state.site.database, WorkerProcess())
    async with app.state.study.working():
        yield


async def _study(request: Request) -> Study:
    study: Study = request.app.state.study
    return study


TheStudy = Annotated[Study, Depends(_study)]


async def _daily(site: Services, study: TheStudy) -> Daily:
    return Daily(site.hall, study)


TheDaily = Annotated[Daily, Depends(_daily)]
