/** What is wrong with an ordinary page as it is laid out now. */
(width) => {
  const faults = [];
  const pageWidth = document.documentElement.scrollWidth;
  if (pageWidth > width) faults.push(`the page is ${pageWidth} px wide`);

  const isShown = (element) =>
    element.checkVisibility() && !element.closest(".visually-hidden, .skip-link, svg, select");
  const isBlock = (element) => getComputedStyle(element).display !== "inline";
  const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || !isShown(text.parentElement)) continue;
    const boxes = [];
    for (let outer = text.parentElement; outer; outer = outer.parentElement)
      if (isBlock(outer) && outer.offsetWidth) boxes.push(outer.getBoundingClientRect());
    for (const word of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width);
      if (pieces.some((piece) => piece.top > pieces[0].bottom - piece.height / 2))
        faults.push(`"${word[0]}" is broken`);
      else if (pieces.some((piece) => boxes.some((box) => sticksOut(piece, box))))
        faults.push(`"${word[0]}" does not fit its box`);
    }
  }
  for (const control of document.querySelectorAll("input, select, button, .button, .card, img")) {
    if (
      control.checkVisibility() &&
      sticksOut(control.getBoundingClientRect(), { left: 0, right: width })
    )
      faults.push(`${control.outerHTML.slice(0, 60)} is off the screen`);
  }
  return [...new Set(faults)];
};
