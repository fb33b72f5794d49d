"""Templates to pages, in the reader's language."""

from functools import cache, partial
from typing import Final
from urllib.parse import quote, urlencode

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import Response

from hearts.accounts.players import token_hash
from hearts.web import folders, i18n
from hearts.web.addresses import shared_origin
from hearts.web.assets import Asset, static_url
from hearts.web.base_path import page_with_base

PLAYER_COOKIE: Final = "hearts_token"

_YEAR: Final = 365 * 24 * 3600
_COOKIE_SECONDS: Final = 400 * 24 * 3600  # The longest that browsers keep one.


def render(request: Request, template: str, /, *, status: int = 200, **context: object) -> Response:
    """A page. Templates also get `request`, `language`, `settings`, `site_name` and `static()`."""
    language = i18n.language_of(request)
    origin = shared_origin(request)
    # None unless the route asked who is calling, and a cookie was the only sign.
    cookie_works = getattr(request.state, "cookie_works", None)
    token = request.cookies.get(PLAYER_COOKIE, "")
    shared = {
        "request": request,
        "settings": request.app.state.site.settings,
        "features": request.app.state.site.features,
        "site_name": site_name(request),
        "has_player": PLAYER_COOKIE in request.cookies,
        "logged_out": cookie_works is False,
        "notices": request.app.state.site.notices.unread(request, token_hash(token)),
        "site_origin": origin,
        "address": origin + quote(request.scope["path"]),
        "in_language": partial(_in_language, request),
    }
    page = _environment(language).get_template(template).render(shared | context)
    response = Asset(page_with_base(page).encode(), "text/html; charset=utf-8").response(
        request, "private, no-cache", status
    )
    response.headers["Content-Language"] = language
    response.headers["Vary"] += ", Accept-Language, Cookie"
    if cookie_works:
        remember(request, response, request.cookies[PLAYER_COOKIE])
    if i18n.known_language(request.query_params.get("lang", "")):
        response.set_cookie(i18n.LANGUAGE_COOKIE, language, max_age=_YEAR, samesite="lax")
    return response


def fragment(request: Request, template: str, /, **context: object) -> str:
    """A part of a page, for its script to put in place of an older one."""
    site = request.app.state.site
    shared = {"request": request, "settings": site.settings, "features": site.features}
    found = _environment(i18n.language_of(request)).get_template(template)
    return page_with_base(found.render(shared | context))


def remember(request: Request, response: Response, token: str) -> None:
    response.set_cookie(
        PLAYER_COOKIE,
        token,
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )


def error_page(
    request: Request, status: int, message: str, is_full: bool = False, refusal: str = ""
) -> Response:
    """A page that says what went wrong. `message` is already in the reader's language."""
    return render(
        request,
        "error.html",
        status=status,
        code=status,
        message=message,
        is_full=is_full,
        refusal=refusal,
    )


def site_name(request: Request) -> str:
    chosen: str | None = request.app.state.site.settings.site_name
    return chosen or i18n.translate(i18n.language_of(request), "Hearts")


def _in_language(request: Request, language: str) -> str:
    kept = [item for item in request.query_params.multi_items() if item[0] != "lang"]
    return "?" + urlencode([*kept, ("lang", language)])


@cache
def _environment(language: str) -> Environment:
    own = {name: FileSystemLoader(path / "templates") for name, path in folders.FEATURES.items()}
    environment = Environment(
        loader=ChoiceLoader([FileSystemLoader(folders.SHARED / "templates"), PrefixLoader(own)]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        partial(i18n.lookup, language), partial(i18n.lookup_plural, language), newstyle=True
    )
    environment.globals.update(
        language=language, languages=i18n.LANGUAGES, static=static_url, cached=cache
    )
    return environment
