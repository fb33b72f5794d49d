"""Whether the server is up."""

from fastapi import APIRouter

router = APIRouter(tags=["hosting"])


@router.get("/healthz")
async def health() -> dict[str, str]:
    """200 once the server can serve games."""
    return {"status": "ok"}
