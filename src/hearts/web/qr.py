"""A link to this site as a QR code."""

import io
from functools import lru_cache
from typing import Final

import segno
from fastapi import Request, Response

from hearts.fair_share import aside
from hearts.table.refusal import Refusal
from hearts.web.addresses import shared_origin

_LONGEST_LINK: Final = 320


async def response(request: Request, path: str) -> Response:
    link = shared_origin(request) + path
    if len(link) > _LONGEST_LINK:
        raise Refusal("bad_request", field="Host")
    headers = {"Cache-Control": "private, max-age=600"}
    return Response(await aside(_drawn, link), headers=headers, media_type="image/svg+xml")


@lru_cache(256)
def _drawn(link: str) -> bytes:
    image = io.BytesIO()
    # Choosing among the masks takes most of the time, and a random id leaves little to choose.
    segno.make_qr(link, mask=2).save(image, kind="svg", omitsize=True, light="white", border=3)
    return image.getvalue()
