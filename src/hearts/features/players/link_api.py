"""Logging in by a link: making one for another device, and using one."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StrictBool

from hearts.accounts import login_links, passwords
from hearts.features.players.account_api import enter
from hearts.features.players.guessing import password_attempt
from hearts.features.players.me_api import Guest
from hearts.web import notices
from hearts.web.context import Services, Visitor, WritingCaller, token_of
from hearts.web.models import Body
from hearts.web.qr import SecretLink, secret_link

router = APIRouter(prefix="/api/login-links", tags=["accounts"])


class PastedLink(Body):
    link: str = Field(description="The link, or the part after its `#`")


class LinkLogin(PastedLink):
    password: str = Field("", description="A new one, if the link `needs_password`")
    replace_guest: StrictBool = False


class LinkOwner(BaseModel):
    id: str
    name: str
    username: str | None
    by_operator: bool
    needs_password: bool


@router.post("")
async def make_login_link(request: Request, caller: WritingCaller, site: Services) -> SecretLink:
    """A link that logs one more device in as the caller, within five minutes."""
    made = await site.database.write(login_links.make_own, caller.id, token_of(request))
    return await secret_link(request, *made)


@router.delete("", status_code=204)
async def cancel_login_links(caller: WritingCaller, site: Services) -> None:
    """Cancel the caller's unused links, an operator's too."""
    await site.database.write(login_links.cancel, caller.id)


@router.post("/check")
async def check_login_link(body: PastedLink, site: Services) -> LinkOwner:
    """Whose link this is. It is not used up."""
    offer = await site.database.read(login_links.offer_of, body.link)
    return LinkOwner(
        id=offer.player.id,
        name=offer.player.name,
        username=offer.username,
        by_operator=offer.by_operator,
        needs_password=offer.needs_password,
    )


@router.post("/use")
async def use_login_link(
    body: LinkLogin, request: Request, response: Response, visitor: Visitor, site: Services
) -> Guest:
    """Get a new token. A browser is also given it as a cookie. A refusal leaves the link good."""
    offer = await site.database.read(login_links.offer_of, body.link)
    password_hash = None
    async with password_attempt(request, site, "link", offer.player.id):
        if offer.needs_password:
            password_hash = await passwords.hash_password(body.password, offer.username or "")
        if offer.by_operator:
            await site.database.read(login_links.check_no_hand_in_play, offer.player.id)
    guest = None if body.replace_guest or not visitor else visitor.id
    session = await site.database.write(login_links.use, body.link, password_hash, guest)
    if offer.by_operator:  # This device needs no telling, unlike any other of the player's.
        notices.mark_read(response, login_links.news_id(offer.made_at, is_used=True))
    return await enter(request, response, guest, session)
