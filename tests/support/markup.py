"""A page as an ElementTree, so that tests can look things up with `find` and `findall`."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

_VOID = {"br", "hr", "img", "input", "link", "meta"}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def parse(html):
    parser = _Parser()
    parser.feed(html)
    return parser.tree.close()


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def links_of(page):
    return [link.get("href") for link in page.iter("a")]
