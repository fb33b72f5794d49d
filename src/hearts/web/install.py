"""What phones need to install the site, and search engines to list it."""

from typing import Final
from xml.sax.saxutils import escape, quoteattr

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from hearts.web.addresses import shared_origin
from hearts.web.assets import assets, path_of, static_url
from hearts.web.base_path import with_base
from hearts.web.context import Services
from hearts.web.i18n import LANGUAGES, language_of, translate
from hearts.web.rendering import render, site_name

router = APIRouter(include_in_schema=False)

FELT: Final = "#0e3b2e"
ICONS: Final = (("icon", 192, "any"), ("icon", 512, "any"), ("full", 512, "maskable"))


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    language = language_of(request)
    description = translate(
        language,
        "Play Hearts free in your browser, against bots or with friends. No sign-up, no ads.",
    )
    content = {
        "id": with_base("/"),
        "name": site_name(request),
        "description": description,
        "lang": language,
        "start_url": with_base("/"),
        "scope": with_base("/"),
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "categories": ["games"],
        "icons": [
            {
                "src": with_base(static_url(f"icons/{name}-{size}.png")),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
    }
    headers = {"Cache-Control": "private, no-cache"}
    return JSONResponse(content, headers=headers, media_type="application/manifest+json")


@router.get("/sw.js")
async def service_worker(request: Request) -> Response:
    """At the root, because a worker controls only what lies beneath its own address."""
    return assets()[path_of("js/site/worker.js")].response(request, "no-cache")


@router.get("/offline")
async def offline(request: Request) -> Response:
    return render(request, "offline.html", notices=())


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return assets()[path_of("icons/icon-192.png")].response(request, "public, max-age=86400")


@router.get("/robots.txt")
async def robots(request: Request, site: Services) -> Response:
    if site.settings.private:
        return PlainTextResponse("User-agent: *\nDisallow: /\n")
    # Tables are not barred here: a crawler has to fetch a page to see its `noindex`.
    rules = f"User-agent: *\nDisallow: {with_base('/api/')}\nDisallow: {with_base('/join')}\n"
    return PlainTextResponse(f"{rules}Sitemap: {shared_origin(request)}/sitemap.xml\n")


@router.get("/sitemap.xml")
async def sitemap(request: Request, site: Services) -> Response:
    paths = [path for feature in site.features.values() for path in feature.sitemap(site.settings)]
    origin = shared_origin(request)
    addresses = [origin + path for path in ("/", "/rules", *paths)]
    return Response(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
        ' xmlns:xhtml="http://www.w3.org/1999/xhtml">\n'
        f"{''.join(map(_entries, addresses))}</urlset>\n",
        media_type="application/xml",
    )


def _entries(address: str) -> str:
    versions = {code: f"{address}?lang={code}" for code in LANGUAGES}
    links = "".join(
        f'<xhtml:link rel="alternate" hreflang="{code}" href={quoteattr(url)}/>'
        for code, url in (versions | {"x-default": address}).items()
    )
    return "".join(f"<url><loc>{escape(url)}</loc>{links}</url>\n" for url in versions.values())
