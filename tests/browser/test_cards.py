from itertools import combinations, pairwise

from hearts.engine.cards import DECK


def with_cards(page, body, argument=None):
    """Runs `body` in the page, with the deck's module as `cards`."""
    script = f"""async (argument) => {{
      const root = document.querySelector('link[href$="/css/cards.css"]').href;
      const cards = await import(new URL("../js/lib/cards.js", root));
      {body}
    }}"""
    return page.evaluate(script, argument)


def test_the_deck_in_a_page(visit):
    page = visit("/learn", language="es")

    held = [suits for count in range(1, 5) for suits in combinations("CDHS", count)]
    hands = [[rank + suit for rank in "A2T9" for suit in suits] for suits in held]
    in_order = with_cards(page, "return argument.map(cards.sortHand)", hands)
    for suits, hand in zip(held, in_order, strict=True):
        order = [card[1] for card in hand[::4]]
        assert sorted(order) == list(suits)
        assert hand == [rank + suit for suit in order for rank in "29TA"]
        clashes = sum((one in "DH") == (other in "DH") for one, other in pairwise(order))
        assert clashes == ("".join(suits) in ("CS", "DH"))

    names = with_cards(page, "return argument.map(cards.cardName)", list(DECK))
    assert len(set(names)) == 52
    assert {"dama de picas", "10 de corazones", "as de tréboles"} <= set(names)

    colours = """localStorage.setItem("hearts.1.fourColour", argument);
      cards.applyDeckSetting();
      const faces = cards.SUITS.map((suit) => cards.cardFace(`7${suit}`));
      document.body.append(...faces);
      return faces.map((face) => getComputedStyle(face).color);"""
    assert [len(set(with_cards(page, colours, four))) for four in (False, True)] == [2, 4]

    # The sprite is another file, so it draws nothing unless the content policy lets it in.
    page.wait_for_function("() => document.querySelector('.card use').getBBox().height > 300")
