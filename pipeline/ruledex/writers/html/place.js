// The reader's place. The address holds the search, the filters and the rule; each entry of the
// history also holds what was at the top of the screen, so that Back and a reload return there.

const SETTLING = 150; // milliseconds without a scroll or a key
const MARGIN = 16; // pixels
const TEXT_AHEAD = 12_000; // characters: more than a screen holds
const LINE = 200; // characters: the room that the shortest block takes
const blocks = all("main > section > :is(.heading, .intro), main .entry");
// What the address names, and what is shown only for its sake.
let current = null;
let visitors = [];
let settling;
// Where the reader was before searching, until they move among the results.
let beforeSearch = null;

const controlsHeight = () =>
  getComputedStyle(controls).position === "sticky" ? controls.offsetHeight : 0;
const topOfText = () => Math.max(0, controls.getBoundingClientRect().bottom);

// The boxes that are shown, from the first that reaches the screen. They stand one under another.
function fromHere(boxes) {
  const [shown, top] = [boxes.filter((box) => !box.hidden), topOfText()];
  let [low, high] = [0, shown.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (shown[middle].getBoundingClientRect().bottom > top) high = middle;
    else low = middle + 1;
  }
  return shown.slice(low);
}

// The blocks of the screen, and the next ones. Only the first section is measured, since
// measuring makes the browser lay out what it had put off.
function blocksFromHere() {
  const found = [];
  let length = 0;
  for (const [rank, section] of fromHere(sections.map(({ element }) => element)).entries()) {
    const boxes = all(
      ":scope > :is(.heading, .intro, dl.run), :scope > .run:not([hidden]) .group",
      section,
    );
    for (const box of rank ? boxes.filter(({ hidden }) => !hidden) : fromHere(boxes)) {
      const inside = box.matches(".group, .run") ? all(".entry:not([hidden])", box) : [box];
      const isAhead = (block) => block.getBoundingClientRect().bottom > topOfText();
      const ahead = found.length ? inside : inside.filter(isAhead);
      found.push(...ahead);
      for (const block of ahead) length += Math.max(block.textContent.length, LINE);
      if (length >= TEXT_AHEAD) return found;
    }
  }
  return found;
}

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > topOfText() && top < innerHeight;
}

// A block, and how far below the controls it starts. The rule last led to counts first.
function currentPlace() {
  const block = current?.matches(".entry") && isOnScreen(current) ? current : blocksFromHere()[0];
  if (!block || (!scrollY && !query.narrowed)) return { top: 0 };
  return { block: blocks.indexOf(block), offset: block.getBoundingClientRect().top - topOfText() };
}

function returnTo({ block, offset, top }) {
  if (!blocks[block]) return scrollTo(0, top ?? 0);
  settleOn(() => scrollBy(0, blocks[block].getBoundingClientRect().top - topOfText() - offset));
}

// In a book, rules are laid out only as they near the screen, which moves those that follow.
let lastMove;
function settleOn(move, frames = 3) {
  cancelAnimationFrame(lastMove);
  move();
  if (frames) lastMove = requestAnimationFrame(() => settleOn(move, frames - 1));
}

// A rule that the filters hide is shown while the address names it. It is never printed.
function visit(target) {
  for (const element of visitors) element.hidden = !element.classList.toggle("visitor", false);
  current?.classList.remove("current");
  current = target;
  const isEmpty =
    target?.matches("section") && (target.hidden || !target.querySelector(".entry:not([hidden])"));
  const wanted = isEmpty ? [target, ...all(".intro, .entry", target)] : [target];
  // What a hidden section or group holds was left as it was, and must not show with the visitor.
  for (const frame of [...framesOf(target)].filter(({ hidden }) => hidden)) {
    for (const inside of all(".intro, .run, .group, .entry", frame)) inside.hidden = true;
  }
  visitors = [...new Set(wanted.flatMap((element) => [...framesOf(element)]))].filter(
    (e) => e.hidden,
  );
  for (const element of visitors) element.hidden = !element.classList.toggle("visitor", true);
  target?.classList.add("current");
}

function arriveAt(target) {
  visit(target);
  if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
  // A row leaves room for its table's header. `scroll-padding` would make typing scroll the page.
  const room = target.matches("tr") ? 3 * MARGIN : MARGIN;
  // A rule whose name is its section's heading is shown from that heading.
  const isNamedAbove = target.querySelector(":scope > .title")?.offsetParent === null;
  const start = (isNamedAbove && target.closest("section").querySelector(".said-again")) || target;
  settleOn(() => scrollBy(0, start.getBoundingClientRect().top - controlsHeight() - room));
  target.focus({ preventScroll: true });
}

// The controls that are not as the page sets them: `?q=feu&kind=sorts&sorts.niveau=3`.
function controlsAsQuery() {
  const parameters = new URLSearchParams();
  for (const control of controls.elements) {
    if (!control.name || control.closest("[hidden]")) continue;
    const isBox = ["checkbox", "radio"].includes(control.type);
    const isSet = isBox ? control.checked !== control.defaultChecked : control.value;
    if (!isSet || (control.type === "radio" && !control.checked)) continue;
    parameters.set(
      control.name,
      control.type === "checkbox" ? Number(control.checked) : wordsOf(control),
    );
  }
  return parameters.size ? `?${parameters}` : "";
}

// A choice goes by its words, which outlive a new edition of the page.
const wordsOf = (control) => control.selectedOptions?.[0].text ?? control.value;

function setControls(text) {
  const parameters = new URLSearchParams(text);
  for (const control of controls.elements) {
    const wanted = parameters.get(control.name);
    if (control.type === "checkbox")
      control.checked = wanted === null ? control.defaultChecked : wanted === "1";
    else if (control.type === "radio") control.checked = control.defaultChecked;
    else if (control.options)
      control.value = [...control.options].find((o) => o.text === wanted)?.value ?? "";
    else if (control.name) control.value = wanted ?? "";
  }
  const kind = all("[name=kind]", controls).find((radio) => radio.value === parameters.get("kind"));
  if (kind) kind.checked = true;
}

function record(hash = location.hash, isNewEntry = false) {
  const state = { controls: controlsAsQuery(), place: isNewEntry ? null : currentPlace() };
  const page = location.href.split(/[?#]/)[0];
  // Some phones open a file under an address whose query cannot change; Safari limits the pace.
  for (const address of [page + state.controls + hash, hash || "#"]) {
    try {
      return history[isNewEntry ? "pushState" : "replaceState"](state, "", address);
    } catch {}
  }
}

function goTo(target) {
  const hash = `#${encodeURI(target.id).replaceAll("#", "%23")}`;
  record();
  arriveAt(target);
  record(hash, hash !== location.hash);
  beforeSearch = null;
  showAround();
}

function showControls() {
  visit(null);
  applyQuery();
  dealCards();
}

function followAddress() {
  setControls(history.state?.controls ?? location.search);
  showControls();
  const target = targetOf(location);
  if (target && !history.state?.place) arriveAt(target);
  else {
    visit(target);
    returnTo(history.state?.place ?? {});
  }
  showAround();
}

// The controls have changed. Narrowing shows the first results; showing all keeps the place.
function followControls() {
  const [wasNarrowed, hasMoved] = [
    query.narrowed,
    !beforeSearch || scrollY > beforeSearch.left + MARGIN,
  ];
  const place = hasMoved ? currentPlace() : beforeSearch.place;
  const target = current;
  showControls();
  cancelAnimationFrame(lastMove);
  if (query.narrowed) {
    scrollTo(0, Math.min(scrollY, document.querySelector(".masthead").offsetHeight));
    beforeSearch = { place, left: scrollY };
  } else {
    visit(target);
    if (wasNarrowed) returnTo(place);
    beforeSearch = null;
  }
  record(query.narrowed ? "" : location.hash);
  showAround();
}

function clearControls(keepWords) {
  const typed = search.value;
  setControls("");
  if (keepWords) search.value = typed;
  followControls();
}

history.scrollRestoration = "manual";
addEventListener("popstate", followAddress);
addEventListener("pagehide", () => record());
addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = setTimeout(() => {
    record();
    showAround();
  }, SETTLING);
});
for (const gesture of ["wheel", "touchmove"]) {
  addEventListener(gesture, () => cancelAnimationFrame(lastMove), { passive: true });
}
