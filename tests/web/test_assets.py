import posixpath
import re

import pytest

from hearts.web.assets import MEDIA_TYPES, assets, path_of
from hearts.web.folders import PACKAGE
from support.clients import http_client


@pytest.fixture
def get(server):
    """Fetches a static file from under the prefix that the server's pages use."""
    with http_client(server.url) as http:
        prefix = re.search(r"/static/\w+/", http.get("/").text)[0]
        yield lambda name, prefix=prefix, **headers: http.get(prefix + name, headers=headers)


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        ("js/lib/api.js", "text/javascript"),
        ("css/base.css", "text/css"),
        ("deck.svg", "image/svg+xml"),
        ("review/main.js", "text/javascript"),
    ],
)
def test_text_files_are_compressed_and_kept_for_good(get, name, media_type):
    response = get(path_of(name))
    assert response.content == assets()[path_of(name)].body
    assert response.headers["content-type"].startswith(media_type)
    assert response.headers["content-encoding"] == "gzip"
    assert "immutable" in response.headers["cache-control"]


@pytest.mark.parametrize("accepted", ["identity", "br", "gzip;q=0", "GZIP; q=0.0"])
def test_nothing_is_compressed_for_a_client_that_does_not_want_it(get, accepted):
    assert "content-encoding" not in get("css/base.css", **{"Accept-Encoding": accepted}).headers


def test_another_release_s_address_is_served_but_never_kept(get):
    response = get("css/base.css", prefix="/static/0ld/")
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize("name", ["nothing.js", "css", "%2e%2e/assets.py", "css/base.css%00"])
def test_only_static_files_are_served(get, name):
    assert get(name).status_code == 404


def test_browsers_get_their_own_messages_only(get):
    messages = get("messages/es.js").text
    assert "Nivel de los bots" in messages
    assert "Preguntas frecuentes" not in messages


def test_scripts_and_styles_lose_only_comments_and_keep_their_line_numbers():
    files = [path for end in ("css", "js") for path in PACKAGE.glob(f"**/static/**/*.{end}")]
    left_out = 0
    for file in files:
        served = assets()[file.relative_to(PACKAGE).as_posix()].body.split(b"\n")
        in_a_template = False
        for written, sent in zip(file.read_bytes().split(b"\n"), served, strict=True):
            if sent != written:
                assert written.endswith(sent), file
                assert not in_a_template, file
                left_out += 1
            in_a_template ^= bool(sent.count(b"`") % 2)
    assert left_out > len(files)


def test_every_file_has_a_media_type():
    files = (
        path for path in PACKAGE.glob("**/static/**/*") if path.is_file() and path.name[0] != "."
    )
    assert {path.suffix for path in files} <= set(MEDIA_TYPES)


def test_every_file_that_a_template_or_a_script_names_exists():
    named = {
        path_of(name)
        for path in PACKAGE.rglob("*.html")
        for name in re.findall(r"""static\(['"]([^'"]+)['"]\)""", path.read_text(encoding="utf-8"))
    }
    for script in PACKAGE.rglob("*.js"):
        folder = script.parent.relative_to(PACKAGE).as_posix()
        source = script.read_text(encoding="utf-8")
        for name in re.findall(r'(?:from |import\(|new URL\()"(\.[^"]+)"', source):
            named.add(posixpath.normpath(f"{folder}/{name}"))
    # Only comments name declarations of types.
    assert {name for name in named if not name.endswith(".d.ts")} <= set(assets())
