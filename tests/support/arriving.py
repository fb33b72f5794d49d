"""Checks on a browser page that has gone to a table."""

from playwright.sync_api import expect


def expect_cards(page):
    expect(page.locator("#hand .card")).to_have_count(13)


def table_of(page):
    return page.url.partition("/tables/")[2]


def state_of(page):
    return page.request.get(f"/api/tables/{table_of(page)}").json()


def kept_for(page):
    """What the browser kept of this table's shuffle."""
    return page.evaluate(
        """async (id) => {
          const base = document.querySelector("link[href$='base.css']").href;
          return (await import(new URL("../js/lib/seating.js", base))).keptFor(id);
        }""",
        table_of(page),
    )
