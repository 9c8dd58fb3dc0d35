// Links, the contents, previews and the keyboard.

const outline = byId("outline");
const peek = byId("peek");
const GLUED = /((?:« )?\S{1,24} [:;!?»%]|« \S{1,24}|\d{1,3} \d{3}\b)/;
const contents = all("a", outline).map((link) => ({
  link,
  item: link.closest("summary")?.parentElement ?? link,
  section: targetOf(link),
}));
const ranks = new Map(sections.map(({ element }, rank) => [element, rank]));
const glued = new WeakSet();

function openOutline(open) {
  outline.classList.toggle("open", open);
  byId("contents").setAttribute("aria-expanded", open);
  if (!open) return;
  const link = outline.querySelector("[aria-current]") ?? outline.querySelector("a");
  if (!link?.closest("summary")) link?.closest("details")?.setAttribute("open", "");
  link?.focus();
}

// What follows the reader's place: the contents, the marks on found words, and the line breaks.
function showAround() {
  const ahead = blocksFromHere();
  ahead.forEach(gluePunctuation);
  markPlace(ahead[0]);
  if (!window.Highlight) return;
  const nodes = query.terms.length ? ahead.flatMap((block) => [...textNodes(block)]) : [];
  CSS.highlights.set(
    "found",
    new Highlight(...nodes.flatMap((node) => [...rangesOf(query.terms, node)])),
  );
}

function markPlace(block) {
  for (const { item, section } of contents) setHidden(item, section.hidden);
  const here = ranks.get(block?.closest("section"));
  const shown = contents.filter(({ section }) => !section.hidden);
  const link = (shown.findLast(({ section }) => ranks.get(section) <= here) ?? shown[0])?.link;
  if (link?.hasAttribute("aria-current")) return;
  outline.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
}

// Show the rule or the note that a link names, without leaving the line being read.
function preview(event) {
  const link = event.target.closest?.("main a:not(.to-term, .permalink)");
  const target = link && event.pointerType !== "touch" && targetOf(link);
  peek.hidden = !target || !target.matches("article");
  if (peek.hidden) return;
  peek.replaceChildren(...target.cloneNode(true).children);
  const box = link.getBoundingClientRect();
  const below = box.bottom + peek.offsetHeight + 16 < innerHeight;
  peek.style.top = `${below ? box.bottom + 6 : box.top - peek.offsetHeight - 6}px`;
  peek.style.left = `${Math.max(8, Math.min(box.left, innerWidth - peek.offsetWidth - 24))}px`;
}

// French sets a space before some marks and in thousands, where a line must not break.
// A no-break space would do, but would change the text that people copy.
function gluePunctuation(block) {
  if (glued.has(block)) return;
  glued.add(block);
  for (const node of [...textNodes(block)]) {
    const pieces = node.data.split(GLUED);
    if (pieces.length === 1) continue;
    node.replaceWith(
      ...pieces.map((piece, index) => (index % 2 ? make("span", "glued", piece) : piece)),
    );
  }
}

// The address of a rule, less the search. Without a clipboard it is still in the address bar.
async function copyLink(link) {
  visit(targetOf(link));
  record(link.hash);
  await navigator.clipboard?.writeText(location.href.split(/[?#]/)[0] + link.hash).then(
    () => {
      byId("copied").hidden = false;
      setTimeout(() => (byId("copied").hidden = true), 2000);
    },
    () => {},
  );
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const kind = event.target.closest(".kind-links button")?.value;
  if (link || kind || !outline.contains(event.target)) {
    openOutline(Boolean(event.target.closest("#contents")) && !outline.matches(".open"));
  }
  peek.hidden = true;
  if (kind)
    all("[name=kind]", controls)
      .find((radio) => radio.value === kind)
      .click();
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.matches(".permalink")) copyLink(link);
  else goTo(targetOf(link));
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && isShortcut(event)) {
    event.preventDefault();
    search.focus({ preventScroll: true });
    search.select();
  } else if (event.key === "Escape") {
    event.preventDefault(); // the browser would empty the search box first
    if (outline.matches(".open")) byId("contents").focus({ preventScroll: true });
    else if (peek.hidden && query.narrowed) clearControls(false);
    openOutline(false);
    peek.hidden = true;
  }
});
document.addEventListener("pointerover", preview);
document.addEventListener(
  "focusin",
  (event) => event.target.matches(":focus-visible") && preview(event),
);
controls.addEventListener("change", (event) => {
  const chip = event.target.closest(".kinds label, .filter");
  if (!chip) return;
  const [box, row] = [chip, chip.parentElement].map((element) => element.getBoundingClientRect());
  if (box.left < row.left || box.right > row.right)
    chip.parentElement.scrollLeft += box.left - row.left - 16;
});
controls.addEventListener("input", followControls);
controls.addEventListener("submit", (event) => {
  event.preventDefault();
  const match = bestMatch();
  if (match) goTo(match);
});
byId("show-all").addEventListener("click", () => clearControls(false));
byId("elsewhere").lastElementChild.addEventListener("click", () => clearControls(true));
byId("missing").lastElementChild.addEventListener("click", () => {
  for (const box of all(".filter.active .missing input")) box.checked = true;
  followControls();
});
byId("print").addEventListener("click", () => print());
addEventListener("beforeprint", () =>
  blocks.filter((block) => !block.hidden).forEach(gluePunctuation),
);
addEventListener("scroll", () => (peek.hidden = true));
// A custom property would do, but changing one restyles every element of a book.
new ResizeObserver(() => {
  const height = `${controlsHeight()}px`;
  for (const head of all(".scroller thead")) head.style.top = height;
}).observe(controls);

const tables = new ResizeObserver((changes) => {
  const scrollers = changes.map(({ target }) => target.closest(".scroller"));
  const fit = scrollers.map((box) => box.firstElementChild.offsetWidth <= box.clientWidth + 1);
  scrollers.forEach((box, index) => box.classList.toggle("fits", fit[index]));
});
for (const element of all(".scroller, .scroller > table")) tables.observe(element);

openOutline(false);
followAddress();
// Firefox restores a form's fields, and Chromium scrolls to the address's rule, after this script.
addEventListener("load", followAddress);
setTimeout(readSections, 0, 20);
