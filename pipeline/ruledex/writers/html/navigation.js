// Links, the contents, previews and the keyboard.

const outline = byId("outline");
const peek = byId("peek");
const GLUED = /((?:« )?\S{1,24} [:;!?»%]|« \S{1,24}|\d{1,3} \d{3}\b)/;

// A link leads to its rule even when the filters hide it, and leaves the filters as they are.
function arriveAt(target) {
  reveal(target);
  if (target.matches("section:not(:has(.entry:not([hidden])))")) {
    for (const element of all(".intro, .entry", target)) reveal(element);
  }
  if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
  target.scrollIntoView();
  target.focus({ preventScroll: true });
}

function goTo(target) {
  location.hash = encodeURI(target.id);
  arriveAt(target);
}

function followAddress() {
  const target = targetOf(location);
  if (target) arriveAt(target);
}

function openOutline(open) {
  outline.classList.toggle("open", open);
  byId("contents").setAttribute("aria-expanded", open);
  if (open) outline.querySelector("[aria-current], a")?.focus();
}

function markPlace() {
  const top = controls.getBoundingClientRect().bottom + 40;
  const links = all("a:not([hidden])", outline);
  const current = links.findLast((link) => targetOf(link).getBoundingClientRect().top <= top);
  outline.querySelector("[aria-current]")?.removeAttribute("aria-current");
  (current ?? links[0])?.setAttribute("aria-current", "location");
}

// Show the rule or the note that a link names, without leaving the line being read.
function preview(event) {
  const link = event.target.closest?.("main a:not(.to-term)");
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
function gluePunctuation() {
  for (const node of [...textNodes(byId("rules"))]) {
    const pieces = node.data.split(GLUED);
    if (pieces.length === 1) continue;
    const glue = (text) =>
      Object.assign(document.createElement("span"), { className: "glued", textContent: text });
    node.replaceWith(...pieces.map((piece, index) => (index % 2 ? glue(piece) : piece)));
  }
}

document.addEventListener("click", (event) => {
  openOutline(Boolean(event.target.closest("#contents")) && !outline.matches(".open"));
  const link = event.target.closest("a");
  const target = link && targetOf(link);
  if (target) arriveAt(target);
  peek.hidden = true;
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && isShortcut(event)) {
    event.preventDefault();
    search.focus();
    search.select();
  } else if (event.key === "Escape") {
    if (outline.matches(".open")) byId("contents").focus();
    else if (peek.hidden) controls.reset();
    openOutline(false);
    peek.hidden = true;
  }
});
document.addEventListener("pointerover", preview);
document.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && preview(event));
controls.addEventListener("change", (event) => {
  event.target.closest(".kinds label, .filter")?.scrollIntoView({ block: "nearest", inline: "nearest" });
});
controls.addEventListener("input", markPlace);
byId("print").addEventListener("click", () => print());
addEventListener("hashchange", followAddress);
addEventListener("scroll", () => {
  peek.hidden = true;
  markPlace();
});
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--controls", `${controls.offsetHeight}px`);
}).observe(controls);

const tables = new ResizeObserver((changes) => {
  const scrollers = changes.map(({ target }) => target.closest(".scroller"));
  const fit = scrollers.map((box) => box.firstElementChild.offsetWidth <= box.clientWidth + 1);
  scrollers.forEach((box, index) => box.classList.toggle("fits", fit[index]));
});
for (const element of all(".scroller, .scroller > table")) tables.observe(element);

gluePunctuation();
openOutline(false);
markPlace();
addEventListener("load", followAddress);
