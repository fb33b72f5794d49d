"""Who may open the operators' pages and call their routes."""

from typing import Annotated

from fastapi import Depends, Request

from hearts.accounts import operators
from hearts.accounts.operators import Operator
from hearts.table.refusal import Refusal
from hearts.web.context import Services, Visitor
from hearts.web.guards import is_foreign


async def _operator(request: Request, visitor: Visitor, site: Services) -> Operator:
    """Read afresh for each request, so that losing the role takes effect on every node at once."""
    headers = request.headers
    follows_a_link = headers.get("sec-fetch-dest") == "document" and "origin" not in headers
    if is_foreign(request, site.settings) and not follows_a_link:
        raise Refusal("bad_origin")
    if visitor is None and request.scope["path"].startswith("/api/"):
        raise Refusal("unauthorized")
    operator = await site.database.read(operators.acting, visitor.id) if visitor else None
    if not operator:
        raise Refusal("not_operator")
    request.state.operator = operator
    return operator


OPERATORS_ONLY = [Depends(_operator)]
"""For a whole router, so that no route of it can forget to ask."""

Acting = Annotated[Operator, Depends(_operator)]
