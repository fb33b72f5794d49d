"""A translator adds a language, in a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from hearts.web.folders import PACKAGE
from hearts.web.i18n import read_catalogue

SCRIPT = Path(__file__).parents[2] / "scripts" / "messages.py"
SPEAK = """
from hearts.web.i18n import LANGUAGES, known_language, translate
print(LANGUAGES["pl"], known_language("pl-PL"), translate("pl", "Hearts"), translate("pl", "Rules"))
"""


def test_a_language_needs_only_its_files(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "hearts", ignore=lambda *_: ["__pycache__"])

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, *arguments], env=environment, text=True)

    python(SCRIPT, "pl")
    browser = read_catalogue(package / "web/locale/pl/browser/messages.po")
    assert browser["%(num)s chip"].string == ("", "", "")
    assert list(package.glob("features/*/locale/pl/messages.po"))

    file = package / "web/locale/pl/messages.po"
    text = file.read_text(encoding="utf-8")
    text = text.replace('msgid "Hearts"\nmsgstr ""', 'msgid "Hearts"\nmsgstr "Kierki"')
    file.write_text(text.replace('msgid "Main menu"\nmsgstr ""', ""), encoding="utf-8")
    assert python(SCRIPT, "pl").startswith(str(file))
    assert "Main menu" in read_catalogue(file)
    assert python("-c", SPEAK).split() == ["Polski", "pl", "Kierki", "Rules"]
