// Selection. A "stop" is anything listed on the right; it names the source pieces that it covers.

const pieces = all("#source .piece");
const stops = all("#items .stop");
const tours = all("#tours button");
let tour = null;
let current = null;

function piecesOf(stop) {
  return stop.dataset.pieces.split(" ").filter(Boolean).flatMap((range) => {
    const [first, last] = range.split("-").map(Number);
    return pieces.slice(first, last + 1);
  });
}

function bringIntoView(elements) {
  if (!elements.length) return;
  const pane = elements[0].closest("main > section").getBoundingClientRect();
  const [first, last] = [elements[0], elements.at(-1)].map((end) => end.getBoundingClientRect());
  const seen = first.top >= pane.top && last.bottom <= pane.bottom;
  if (!seen) elements[0].scrollIntoView({ block: "start", inline: "nearest" });
  else if (first.left < pane.left || first.right > pane.right) elements[0].scrollIntoView({ block: "nearest" });
}

// The side that was clicked stays where it is.
function select(stop, clicked) {
  for (const element of all(".selected, .echo")) element.classList.remove("selected", "echo");
  current?.removeAttribute("aria-current");
  current = stop;
  stop.classList.add("selected");
  stop.setAttribute("aria-current", "true");
  stop.closest("details")?.setAttribute("open", "");
  const own = piecesOf(stop);
  const article = stop.closest("article");
  const printings = article ? [article, ...all(".copy", article)] : [];
  for (const piece of printings.flatMap(piecesOf)) piece.classList.add("echo");
  for (const piece of own) piece.classList.add("selected");
  if (clicked !== "source") bringIntoView(own.filter((piece) => !piece.matches(".empty")));
  if (clicked !== "items") for (const end of [article ?? stop, stop]) bringIntoView([end]);
  showProgress();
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

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const piece = event.target.closest(".piece[data-owner]");
  const stop = event.target.closest(".stop");
  const button = event.target.closest("#tours button");
  if (link) {
    event.preventDefault();
    const target = byId(decodeURIComponent(link.hash.slice(1)));
    if (target) select(target, link.closest("#source")?.id);
  } else if (piece) select(byId(piece.dataset.owner), "source");
  else if (stop) select(stop, "items");
  else if (button) {
    const again = button === tour;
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
};
document.addEventListener("keydown", (event) => isShortcut(event) && KEYS[event.key]?.());
byId("next").addEventListener("click", KEYS.n);
byId("previous").addEventListener("click", KEYS.p);

chooseTour(tours.find((button) => button.matches(".attention, .record")) ?? tours[0]);
