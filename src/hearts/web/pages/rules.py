"""How to play."""

from fastapi import APIRouter, Request, Response

from hearts.engine.rules import house_rules
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/rules")
async def rules(request: Request) -> Response:
    return render(request, "rules.html", house_rules=house_rules())
