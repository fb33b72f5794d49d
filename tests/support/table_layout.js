// Runs in the table's page or the review's, and lists whatever a designer would object to.
({ mayScroll, zoom }) => {
  const TARGET = { width: 32 / zoom, height: 44 / zoom };
  const SLACK = 1;
  // No layout can keep a longer run of letters on one line. Only a name has one.
  const LONGEST_WORD = 14;

  const faults = [];
  const page = document.documentElement;
  const all = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter((e) =>
      e.checkVisibility({ visibilityProperty: true }),
    );
  const box = (element) => element.getBoundingClientRect();
  const named = (element) =>
    `${element.closest("[id]")?.id} ${element.dataset.card ?? element.getAttribute("class") ?? element.localName}`;
  const between = (inner, outer) =>
    inner.left >= outer.left - SLACK && inner.right <= outer.right + SLACK;
  const within = (inner, outer) =>
    between(inner, outer) && inner.top >= outer.top - SLACK && inner.bottom <= outer.bottom + SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = page;
  const viewport = new DOMRect(0, 0, clientWidth, clientHeight);
  const sheet = all("dialog").at(-1);
  const front = sheet ?? document.querySelector("main");

  function checkScrolling() {
    if (scrollWidth > clientWidth || (!mayScroll && scrollHeight > clientHeight)) {
      faults.push(`the page scrolls: it is ${scrollWidth} by ${scrollHeight}`);
    }
    if (!sheet) return;
    const body = sheet.querySelector(".sheet-body") ?? sheet;
    if (!within(box(sheet), viewport)) faults.push(`${sheet.id} is off the screen`);
    if (body !== sheet && sheet.scrollHeight > sheet.clientHeight + SLACK) {
      faults.push(`${sheet.id} scrolls, title and all`);
    }
    if (body.scrollWidth > body.clientWidth) faults.push(`${sheet.id} scrolls sideways`);
    if (body.clientHeight < Math.min(body.scrollHeight, clientHeight / 3)) {
      faults.push(`${sheet.id} is read through a slit of ${body.clientHeight} px`);
    }
  }

  // Cards may lap over others of their own group, and over nothing else.
  function checkParts() {
    const parts =
      ".status p, .bar-buttons button, .plate, #pass-partner, #pass-slots, #prompt > *, .tools button";
    const groups = [all("#hand .card"), all("#trick .card"), ...all(parts).map((part) => [part])];
    const whole = new DOMRect(0, -scrollY, clientWidth, scrollHeight);
    for (const [index, group] of groups.entries()) {
      for (const element of group) {
        if (!within(box(element), whole)) faults.push(`${named(element)} is off the page`);
        for (const other of groups.slice(index + 1).flat()) {
          if (overlap(box(element), box(other)))
            faults.push(`${named(element)} meets ${named(other)}`);
        }
      }
    }
    for (const part of all(".name, .total > :is(b, small), .taken > *")) {
      if (!within(box(part), box(part.closest(".plate")))) faults.push(`${named(part)} spills out`);
    }
    for (const badge of all(".portrait, .absence")) {
      const others = [...groups.flat(), ...all(".name, .total, .taken > *")];
      for (const other of others.filter((each) => !each.contains(badge))) {
        if (overlap(box(badge), box(other))) faults.push(`${named(badge)} meets ${named(other)}`);
      }
    }
    for (const card of all("#trick .card, #pass-slots > *")) {
      if (box(card).width < TARGET.width) faults.push(`${named(card)} is too small to read`);
    }
  }

  function isForScreenReaders(element) {
    if (element === front) return false;
    const { clipPath, fontSize } = getComputedStyle(element);
    return (
      clipPath === "inset(50%)" || fontSize === "0px" || isForScreenReaders(element.parentNode)
    );
  }

  function checkWords() {
    const walker = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (walker.nextNode()) {
      const text = walker.currentNode;
      const parent = text.parentElement;
      if (!parent.checkVisibility() || isForScreenReaders(parent)) continue;
      // A name that is whole elsewhere may end in an ellipsis, which must then be in sight.
      if (parent.closest("select, svg, .review .who")) continue;
      const { textOverflow, display } = getComputedStyle(parent);
      if (parent.matches("bdi") && textOverflow === "ellipsis" && display !== "inline") {
        if (!between(box(parent), box(parent.closest("p, th, li")))) {
          faults.push(`${named(parent)} sticks out`);
        }
        continue;
      }
      const frame = parent.closest(".plate, .button, button, td, th, li, #prompt, .panel") ?? front;
      for (const { 0: word, index } of text.data.matchAll(/[\p{sc=Latin}\d]+/gu)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const pieces = [...range.getClientRects()].filter(({ width }) => width > 0);
        if (pieces.length > 1 && word.length <= LONGEST_WORD) {
          faults.push(`"${word}" breaks in ${named(parent)}`);
        }
        if (!pieces.every((piece) => between(piece, box(frame)))) {
          faults.push(`"${word}" sticks out of ${named(frame)}`);
        }
      }
    }
  }

  function hasTarget(card) {
    const { left, top } = box(card);
    const hits = (x, y) => document.elementFromPoint(x, y) === card;
    const offsets = [0, 0.5, 1, 2, 4, 6, 9, 12, 16, 24];
    return offsets.some((across) =>
      offsets.some((down) =>
        [0, TARGET.width / 2, TARGET.width - 1].every((x) =>
          [0, TARGET.height - 1].every((y) => hits(left + across + x, top + down + y)),
        ),
      ),
    );
  }

  function takesItsTap(control) {
    const [{ x, y, width, height }] = control.getClientRects();
    return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }

  function checkControls() {
    const scrollers = [page, ...all(".sheet-body, .deals")];
    const scrolled = scrollers.map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
    for (const control of all("a[href], button, input, select, summary", front)) {
      control.scrollIntoView({ block: "center", inline: "nearest" });
      if (control.matches("#hand .card")) {
        if (!hasTarget(control)) faults.push(`${named(control)} is too small to touch`);
      } else if (!takesItsTap(control)) faults.push(`${named(control)} is covered`);
    }
    for (const [index, scroller] of scrollers.entries()) scroller.scrollTo(...scrolled[index]);
  }

  checkScrolling();
  checkParts();
  checkWords();
  checkControls();
  return [...new Set(faults)];
};
