// Runs in the table page, and lists whatever a designer would object to.
() => {
  const TARGET = { width: 32, height: 44 };
  const SLACK = 1;

  const faults = [];
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const named = (element) =>
    `${element.closest("[id]").id} ${element.dataset.card ?? element.getAttribute("class") ?? ""}`;
  const within = (inner, outer) =>
    inner.left >= outer.left - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.bottom <= outer.bottom + SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
  if (scrollWidth > clientWidth || scrollHeight > clientHeight) {
    faults.push(`the page scrolls: it is ${scrollWidth} by ${scrollHeight}`);
  }

  // Cards may lap over others of their own group, and over nothing else.
  const groups = [
    all("#hand .card"),
    all("#trick .card"),
    ...all(
      ".status p, .bar-buttons button, .plate, #pass-partner, #pass-slots, #prompt > *, .tools button",
    ).map((element) => [element]),
  ];
  const viewport = new DOMRect(0, 0, clientWidth, clientHeight);
  for (const [index, group] of groups.entries()) {
    for (const element of group) {
      if (!within(box(element), viewport)) faults.push(`${named(element)} is off the screen`);
      for (const other of groups.slice(index + 1).flat()) {
        if (overlap(box(element), box(other)))
          faults.push(`${named(element)} meets ${named(other)}`);
      }
    }
  }

  for (const part of all(".portrait, .who > *, .total > :is(b, small), .taken > *")) {
    if (!within(box(part), box(part.closest(".plate")))) faults.push(`${named(part)} spills out`);
  }

  for (const { lastChild: word } of all(".rank, .score-table :is(td, th:first-child)")) {
    const text = new Range();
    text.selectNodeContents(word);
    if (text.getClientRects().length > 1) faults.push(`"${word.textContent}" breaks in two`);
  }

  for (const sheet of all("dialog")) {
    const body = sheet.querySelector(".sheet-body");
    if (!within(box(sheet), viewport)) faults.push(`${sheet.id} is off the screen`);
    if (body.scrollWidth > body.clientWidth) faults.push(`${sheet.id} scrolls sideways`);
  }

  function hasTarget(card) {
    const { left, top } = box(card);
    const hits = (x, y) => document.elementFromPoint(x, y) === card;
    const offsets = [2, 4, 6, 9, 12, 16, 24];
    return offsets.some((across) =>
      offsets.some((down) =>
        [0, TARGET.width / 2, TARGET.width].every((x) =>
          [0, TARGET.height].every((y) => hits(left + across + x, top + down + y)),
        ),
      ),
    );
  }

  if (all("dialog").length === 0) {
    for (const card of all("#hand .card")) {
      if (!hasTarget(card)) faults.push(`${named(card)} is too small to touch`);
    }
  }

  return faults;
};
