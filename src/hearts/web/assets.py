"""Static files, held in memory under a prefix that changes whenever any of them does.

A file's address is that prefix and its path in the package. So a relative import means the same to
a browser, the type checker and Node, and browsers may keep every file for good.
"""

import gzip
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Final

from starlette.requests import Request
from starlette.responses import Response

from hearts.web import folders, house_rules
from hearts.web.i18n import LANGUAGES, browser_messages, lookup

# Not `mimetypes`, which on Windows takes whatever the registry says about .js.
MEDIA_TYPES: Final = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_COMMENT_LINES: Final = re.compile(rb"^[ \t]*(/\*.*?\*/|//[^\n]*)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Asset:
    body: bytes
    media_type: str

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.body, compresslevel=6, mtime=0)

    def response(self, request: Request, cache_control: str, status: int = 200) -> Response:
        headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
        if _accepts_gzip(request) and len(self.zipped) < len(self.body):
            headers["Content-Encoding"] = "gzip"
            return Response(self.zipped, status, headers, self.media_type)
        return Response(self.body, status, headers, self.media_type)


@cache
def assets() -> dict[str, Asset]:
    """Every static file by its path, and each language's messages as `messages/<code>.js`."""
    bodies = {
        path.relative_to(folders.PACKAGE).as_posix(): _without_comments(path)
        for folder in folders.all_named("static")
        for path in folder.rglob("*")
        if path.suffix in MEDIA_TYPES
    }
    bodies |= {path_of(f"messages/{code}.js"): messages_script(code) for code in LANGUAGES}
    return {
        name: Asset(bodies[name], MEDIA_TYPES[PurePosixPath(name).suffix])
        for name in sorted(bodies)
    }


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, asset in assets().items():
        digest.update(f"{name} {len(asset.body)} ".encode() + asset.body)
    return digest.hexdigest()[:10]


def path_of(name: str) -> str:
    """The path of a shared file such as `css/base.css`, or a feature's such as `review/main.js`."""
    feature, _, rest = name.partition("/")
    return (
        f"features/{feature}/static/{rest}" if feature in folders.FEATURES else f"web/static/{name}"
    )


@cache
def static_url(name: str) -> str:
    return f"/static/{version()}/{path_of(name)}"


def messages_script(language: str) -> bytes:
    """All that `js/lib/i18n.js` and `js/lib/words.js` need to speak a language."""
    text = {
        "language": language,
        "messages": browser_messages(language),
        "houseRules": house_rules.for_browser(partial(lookup, language)),
        "presets": house_rules.presets_for_browser(partial(lookup, language)),
    }
    encoded = json.dumps(text, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.heartsText={encoded}".encode()


def _without_comments(file: Path) -> bytes:
    """Leaves out those that begin a line, which hold the scripts' types. Line numbers stay."""
    if file.suffix not in (".css", ".js"):
        return file.read_bytes()
    return _COMMENT_LINES.sub(lambda found: b"\n" * found[0].count(b"\n"), file.read_bytes())


def _accepts_gzip(request: Request) -> bool:
    for part in request.headers.get("accept-encoding", "").lower().replace(" ", "").split(","):
        coding, _, weight = part.partition(";q=")
        if coding == "gzip":
            return not weight or bool(weight.strip("0."))
    return False
