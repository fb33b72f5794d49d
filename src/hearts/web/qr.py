"""A link to this site as a QR code."""

import io
from functools import lru_cache
from typing import Final

import segno
from fastapi import Request, Response
from pydantic import BaseModel, Field

from hearts.fair_share import aside
from hearts.table.messages import millis
from hearts.table.refusal import Refusal
from hearts.web.addresses import shared_origin
from hearts.web.base_path import FullUrl

_LONGEST_LINK: Final = 320


class SecretLink(BaseModel):
    url: FullUrl
    expires: int
    qr: list[str] = Field(description="The link as a QR code: its rows, with 1 for dark")


async def secret_link(request: Request, path: str, expires_at: float) -> SecretLink:
    """The code comes with the link, as an image's address could end up in a log or a cache."""
    link = _link(request, path)
    return SecretLink(url=link, expires=millis(expires_at), qr=await aside(_rows, link))


async def response(request: Request, path: str) -> Response:
    link = _link(request, path)
    headers = {"Cache-Control": "private, max-age=600"}
    return Response(await aside(_drawn, link), headers=headers, media_type="image/svg+xml")


def _link(request: Request, path: str) -> str:
    link = shared_origin(request) + path
    if len(link) > _LONGEST_LINK:
        raise Refusal("bad_request", field="Host")
    return link


def _rows(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link, mask=2).matrix]


@lru_cache(256)
def _drawn(link: str) -> bytes:
    image = io.BytesIO()
    # Choosing among the masks takes most of the time, and a random id leaves little to choose.
    segno.make_qr(link, mask=2).save(image, kind="svg", omitsize=True, light="white", border=3)
    return image.getvalue()
