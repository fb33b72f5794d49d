"""Making an account, getting into it, and leaving it."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, StrictBool

from hearts.accounts import credentials, moderation, passwords
from hearts.accounts.login import Accounts, Session
from hearts.features.players.deleting import delete_player
from hearts.features.players.guessing import password_attempt
from hearts.features.players.me_api import Guest, change_name, has_given_name
from hearts.web.context import Services, Visitor, WritingCaller, site_of, token_of
from hearts.web.models import Body
from hearts.web.rendering import PLAYER_COOKIE, remember

router = APIRouter(prefix="/api", tags=["accounts"])


class Password(Body):
    password: str


class NewAccount(Password):
    username: str


class Login(NewAccount):
    replace_guest: StrictBool = False


class Recovery(Login):
    recovery_code: str


class NewPassword(Password):
    new_password: str


class Farewell(Body):
    password: str = ""


class RecoveryCode(BaseModel):
    recovery_code: str


class Recovered(Guest, RecoveryCode):
    pass


@router.post("/account")
async def sign_up(
    body: NewAccount, request: Request, caller: WritingCaller, site: Services
) -> RecoveryCode:
    """Give the caller a user name and password. They keep their id, chips and games."""
    async with password_attempt(request, site, "sign-up", body.username):
        code = await Accounts(site.database).sign_up(caller.id, body.username, body.password)
    if has_given_name(caller) and not await site.database.read(moderation.muted_until, caller.id):
        name = passwords.clean_username(body.username)
        await change_name(site, caller, name)
    return RecoveryCode(recovery_code=code)


@router.post("/login")
async def log_in(
    body: Login, request: Request, response: Response, visitor: Visitor, site: Services
) -> Guest:
    """Get a new token for an account. A browser is also given it as a cookie."""
    guest = None if body.replace_guest or not visitor else visitor.id
    async with password_attempt(request, site, "login", body.username):
        session = await Accounts(site.database).log_in(body.username, body.password, guest)
    return await enter(request, response, guest, session)


@router.post("/recover")
async def recover(
    body: Recovery, request: Request, response: Response, visitor: Visitor, site: Services
) -> Recovered:
    """Log in with the recovery code, setting `password` and getting a new code."""
    guest = None if body.replace_guest or not visitor else visitor.id
    async with password_attempt(request, site, "recover", body.username):
        session, code = await Accounts(site.database).recover(
            body.username, body.recovery_code, body.password, guest
        )
    entered = await enter(request, response, guest, session)
    return Recovered(**entered.model_dump(), recovery_code=code)


@router.post("/logout", status_code=204)
async def log_out(
    request: Request, response: Response, caller: WritingCaller, site: Services
) -> None:
    """Revoke the token that this call came with."""
    await Accounts(site.database).log_out(caller.id, token_of(request))
    response.delete_cookie(PLAYER_COOKIE)


@router.post("/logout-others", status_code=204)
async def log_out_others(request: Request, caller: WritingCaller, site: Services) -> None:
    """Revoke every token of the caller's but the one that this call came with."""
    await Accounts(site.database).log_out_others(caller.id, token_of(request))


@router.post("/account/password", status_code=204)
async def change_password(
    body: NewPassword, request: Request, caller: WritingCaller, site: Services
) -> None:
    """Change the password, and revoke the caller's other tokens."""
    async with password_attempt(request, site, "confirm", caller.id):
        await Accounts(site.database).change_password(
            caller.id, token_of(request), body.password, body.new_password
        )


@router.post("/account/recovery-code")
async def renew_recovery_code(
    body: Password, request: Request, caller: WritingCaller, site: Services
) -> RecoveryCode:
    """Replace the recovery code."""
    async with password_attempt(request, site, "confirm", caller.id):
        code = await Accounts(site.database).renew_recovery_code(caller.id, body.password)
    return RecoveryCode(recovery_code=code)


@router.post("/me/delete", status_code=204)
async def delete_me(
    request: Request,
    response: Response,
    caller: WritingCaller,
    site: Services,
    body: Farewell | None = None,
) -> None:
    """Leave every table and delete the caller for good. A guest needs no password."""
    if await site.database.read(credentials.of_player, caller.id):
        async with password_attempt(request, site, "confirm", caller.id):
            await Accounts(site.database).confirm(caller.id, (body or Farewell()).password)
    await delete_player(site, caller.id)
    response.delete_cookie(PLAYER_COOKIE)


async def enter(request: Request, response: Response, guest: str | None, session: Session) -> Guest:
    """Answer any log-in, and let the features hand over what the caller had as a guest."""
    site, is_other = site_of(request), guest != session.player.id
    if guest and is_other and not await site.database.read(credentials.of_player, guest):
        for feature in site.features.values():
            if feature.on_log_in:
                await site.database.write(feature.on_log_in, guest, session.player.id)
    remember(request, response, session.token)
    return Guest(id=session.player.id, name=session.player.name, token=session.token)
