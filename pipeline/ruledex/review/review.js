// Selection. A "stop" is anything listed beside the source; it covers some pieces of the source.

let pieces, stops, tours;
let tour = null;
let askedTour = null;
let current = null;
// The editing page gets pages and records from its server when they are needed.
let loaded = async () => {};

function piecesOf(stop) {
  if (!stop.dataset.pieces) return all(`#source [data-owner="${CSS.escape(stop.id)}"]`);
  return stop.dataset.pieces.split(" ").flatMap((range) => {
    const [first, last] = range.split("-").map(Number);
    return pieces.slice(first, last + 1);
  });
}

function pagesOf(stop) {
  return (stop.dataset.pages ?? "").split(" ").filter(Boolean).map((number) => byId(`page-${number}`));
}

function bringIntoView(elements) {
  if (!elements.length) return;
  const pane = elements[0].closest(".pane").getBoundingClientRect();
  const [first, last] = [elements[0], elements.at(-1)].map((end) => end.getBoundingClientRect());
  // On a page, what follows is needed too.
  const bottom = pane.bottom - (elements[0].closest(".pages") ? pane.height / 6 : 0);
  const seen = first.top >= pane.top && first.bottom <= bottom && last.bottom <= pane.bottom;
  if (!seen) elements[0].scrollIntoView({ block: "start", inline: "nearest" });
  else if (first.left < pane.left || first.right > pane.right) elements[0].scrollIntoView({ block: "nearest" });
}

// The record that a stop is, is in, or is about.
function articleOf(stop) {
  const link = stop.querySelector(":scope > .about-record");
  return link ? targetOf(link) : stop.closest("article");
}

function targetOf(link) {
  return byId(decodeURIComponent(link.hash.slice(1)));
}

// The side that was clicked stays where it is.
async function select(stop, clicked) {
  for (const element of all(".selected, .echo")) element.classList.remove("selected", "echo");
  current?.removeAttribute("aria-current");
  current = stop;
  stop.classList.add("selected");
  stop.setAttribute("aria-current", "true");
  for (let fold = stop; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  if (stop.closest(".drawer")) openDrawer(stop.closest(".drawer").id);
  showProgress();
  const article = articleOf(stop);
  await loaded([...pagesOf(stop), article]);
  if (current !== stop) return;
  const own = piecesOf(stop);
  const printings = article ? [article, ...all(".copy, .joined", article)] : [];
  for (const piece of printings.flatMap(piecesOf)) piece.classList.add("echo");
  for (const piece of own) piece.classList.add("selected");
  const shown = own.filter((piece) => !piece.matches(".empty"));
  const start = shown.find((piece) => piece.querySelector(".badge, .sign")) ?? shown[0];
  if (clicked !== "source") bringIntoView(start ? [start, shown.at(-1)] : pagesOf(stop));
  if (article && !article.contains(stop)) {
    article.classList.add("echo");
    bringIntoView([article]);
  } else if (article && clicked !== "items") bringIntoView([article]);
  if (clicked !== "items") bringIntoView([stop]);
}

// One list at most is open above the records.
function openDrawer(id) {
  for (const tab of all("#tabs button")) {
    const drawer = byId(tab.getAttribute("aria-controls"));
    drawer.hidden = drawer.id !== id;
    tab.setAttribute("aria-expanded", !drawer.hidden);
  }
}

function stopsOfTour() {
  const kinds = tour?.value.split(" ") ?? [];
  return stops.filter((stop) => kinds.includes(stop.dataset.kind));
}

function showProgress() {
  const route = stopsOfTour();
  byId("progress").value = `${route.indexOf(current) + 1 || "–"} / ${route.length}`;
}

function chooseTour(button) {
  tour = button;
  for (const other of tours) other.setAttribute("aria-pressed", other === button);
  showProgress();
}

// Go on from the selection, wherever it is, and round again at the end.
function step(direction, route = stopsOfTour()) {
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const ordered = direction > 0 ? route : [...route].reverse();
  const next = ordered.find((stop) => current?.compareDocumentPosition(stop) & side) ?? ordered[0];
  if (next) select(next);
}

// On a picture, frames lie under the text and inside each other: the smallest is on top.
function ownerAt(x, y) {
  const piece = document.elementsFromPoint(x, y).find((found) => found.matches(".piece[data-owner]"));
  return piece && byId(piece.dataset.owner);
}

function zoom(factor) {
  const source = byId("source");
  const share = source.scrollTop / source.scrollHeight;
  const before = Number(source.style.getPropertyValue("--zoom") || 1);
  source.style.setProperty("--zoom", Math.min(Math.max(before * factor, 0.4), 4));
  source.scrollTop = share * source.scrollHeight;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const stop = event.target.closest(".stop");
  const button = event.target.closest("#tours button");
  const drawer = byId(event.target.closest("#tabs button")?.getAttribute("aria-controls"));
  if (drawer) openDrawer(drawer.hidden && drawer.id);
  else if (link) {
    event.preventDefault();
    if (targetOf(link)) select(targetOf(link), link.closest("#source")?.id);
  } else if (event.target.closest("#source")) {
    const owner = ownerAt(event.clientX, event.clientY);
    if (owner) select(owner, "source");
  } else if (stop) select(stop, "items");
  else if (button) {
    const again = button === tour;
    askedTour = button.value;
    chooseTour(button);
    if (again) step(1);
    else select(stopsOfTour()[0]);
  }
});

const KEYS = {
  n: () => step(1),
  p: () => step(-1),
  j: () => step(1, stops),
  k: () => step(-1, stops),
  "+": () => zoom(1.25),
  "-": () => zoom(0.8),
};
const isTyping = (event) => event.target.matches("input[type=text]");
document.addEventListener("keydown", (event) => isShortcut(event) && !isTyping(event) && KEYS[event.key]?.(event));
byId("next").addEventListener("click", KEYS.n);
byId("previous").addEventListener("click", KEYS.p);
byId("zoom-in")?.addEventListener("click", KEYS["+"]);
byId("zoom-out")?.addEventListener("click", KEYS["-"]);

function index() {
  pieces = all("#source .piece");
  stops = all("#items .stop");
  tours = all("#tours button");
  const same = tours.find((button) => button.value === askedTour);
  chooseTour(same ?? tours.find((button) => button.matches(".attention, .record")) ?? tours[0]);
}

index();
