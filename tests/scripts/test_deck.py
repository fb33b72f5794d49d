import gzip
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from hearts.engine.cards import DECK

ROOT = Path(__file__).parents[2]
SPRITE = "src/hearts/web/static/deck.svg"
TEXT = (ROOT / SPRITE).read_text()
ELEMENTS = list(ElementTree.fromstring(TEXT).iter())
BY_ID = {element.get("id"): element for element in ELEMENTS if element.get("id")}


def test_the_sprite_is_what_the_script_draws(tmp_path):
    shutil.copytree(ROOT / "scripts/deck", tmp_path / "scripts/deck")
    (tmp_path / SPRITE).parent.mkdir(parents=True)
    subprocess.run([sys.executable, tmp_path / "scripts/deck"], check=True)
    assert (tmp_path / SPRITE).read_text() == TEXT, "run `python scripts/deck`"


def test_it_is_small_and_every_name_means_one_drawing():
    assert len(gzip.compress(TEXT.encode())) < 25_000
    assert len(BY_ID) == TEXT.count(' id="')
    assert {*DECK, "back", *re.findall('href="#(.*?)"', TEXT)} <= set(BY_ID)


def test_it_uses_nothing_that_fails_across_files_or_under_the_content_policy():
    tags = {element.tag.partition("}")[2] for element in ELEMENTS}
    assert tags == {"svg", "defs", "g", "use", "path", "rect", "circle"}
    assert not re.search(r"url\(|style=|class=", TEXT)


def test_a_number_card_has_that_many_pips_of_its_suit():
    for card in DECK:
        if card.rank <= 10:
            assert [part.get("href") for part in BY_ID[card]].count(f"#{card.suit}") == card.rank
