// Choose a line, a passage or some words, with the pointer or the keys. Paragraphs are numbered
// through the whole sheet, and each element of the source names the first and the last that it shows.

const SMALLEST_DRAG = 6;
const editor = () => byId("editor");
const rangeOf = (element) => [Number(element.dataset.first), Number(element.dataset.last)];
// The paragraph and the ranks of the words that are chosen in the form.
let chosen = null;
let anchor = null;
let latestChoice = 0;

async function elementOf(paragraph) {
  const overlays = all("#source .overlay").filter((overlay) => overlay.dataset.from);
  const overlay = overlays.findLast((one) => Number(one.dataset.from) <= paragraph);
  if (overlay) await load([overlay]);
  return all("#source [data-first]").find((element) => {
    const [first, last] = rangeOf(element);
    return first <= paragraph && paragraph <= last;
  });
}

// Outline what is chosen, and the lines where the correction that is shown would start a record.
function markSource() {
  const [from, to] = editor() ? rangeOf(editor()) : [0, -1];
  const starts = new Set(document.querySelector("#preview .effects")?.dataset.lines.split(" "));
  for (const element of all("#source [data-first]")) {
    const [first, last] = rangeOf(element);
    element.classList.toggle("chosen", first <= to && from <= last);
    element.classList.toggle("starts", starts.has(element.dataset.first));
  }
}

async function choose(choice) {
  const turn = ++latestChoice;
  const answer = await ask("choose", choice);
  if (turn !== latestChoice) return;
  tell("");
  byId("desk").innerHTML = answer.editor;
  const { words, record } = editor().dataset;
  chooseWords(all("#words p")[0], ...words.split(" ").map(Number));
  editor().focus();
  const element = await elementOf(rangeOf(editor())[choice.is_passage ? 1 : 0]);
  markSource();
  if (element && !choice.is_pointed) bringIntoView([element]);
  if (byId(record)) await select(byId(record), "source");
}

function choosePassage(ranges, options = {}) {
  const [first, last] = [Math.min(...ranges.flat()), Math.max(...ranges.flat())];
  const is_passage = ranges.some((range) => range[0] !== ranges[0][0]);
  return choose({ first, last, is_passage, ...options });
}

function chooseWords(paragraph, first, last) {
  const words = [...paragraph.children];
  first = Math.max(0, Math.min(first, words.length - 1));
  last = Math.max(first, Math.min(last, words.length - 1));
  for (const word of all("#words .chosen")) word.classList.remove("chosen");
  const own = words.slice(first, last + 1);
  for (const word of own) word.classList.add("chosen");
  chosen = { element: paragraph, first, last, text: own.map((word) => word.textContent).join(" ") };
  document.dispatchEvent(new Event("words-chosen"));
}

function closeEditor() {
  latestChoice++;
  byId("desk").replaceChildren();
  markSource();
}

// Up or down by a line or a cell; `extend` keeps the other end where it is.
async function moveChoice(direction, extend) {
  const [first, last] = rangeOf(editor());
  const isAbove = extend && anchor && first < anchor[0];
  const [top, bottom] = !extend ? [first, last] : isAbove ? [first, first] : [last, last];
  const from = await elementOf(direction > 0 ? bottom : top);
  const [start, end] = from ? rangeOf(from) : [top, bottom];
  const element = await elementOf(direction > 0 ? end + 1 : start - 1);
  if (!element) return;
  anchor = extend ? (anchor ?? [first, last]) : null;
  await choosePassage([anchor ?? rangeOf(element), rangeOf(element)]);
}

function dragged(onMove, onEnd) {
  const over = new AbortController();
  document.addEventListener("pointermove", onMove, over);
  document.addEventListener("pointercancel", () => (over.abort(), byId("lasso")?.remove()), over);
  document.addEventListener("pointerup", (event) => (over.abort(), onEnd(event)), over);
}

function dragOverWords(word) {
  const paragraph = word.parentElement;
  const rank = (span) => [...paragraph.children].indexOf(span);
  const stretch = (event) => {
    if (event.target.parentElement !== paragraph) return;
    const ends = [rank(word), rank(event.target)];
    chooseWords(paragraph, Math.min(...ends), Math.max(...ends));
  };
  dragged(stretch, stretch);
}

// A click takes the line under it, and a drag all the lines that its frame touches.
function dragOverSource(down) {
  const source = byId("source");
  const [left, top] = [down.clientX + source.scrollLeft, down.clientY + source.scrollTop];
  const lasso = Object.assign(document.createElement("div"), { id: "lasso" });
  const frame = (event) => {
    const [x, y] = [left - source.scrollLeft, top - source.scrollTop];
    const size = [Math.abs(event.clientX - x), Math.abs(event.clientY - y)];
    return new DOMRect(Math.min(x, event.clientX), Math.min(y, event.clientY), ...size);
  };
  const draw = (event) => {
    const { x, y, width, height } = frame(event);
    if (width + height < SMALLEST_DRAG) return;
    lasso.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
    document.body.append(lasso);
  };
  dragged(draw, (event) => {
    const isFrame = lasso.isConnected;
    lasso.remove();
    const pointed = down.target.closest("[data-first]");
    const lines = isFrame ? all("[data-first]", source).filter(touching(frame(event))) : [pointed];
    if (!lines[0]) return;
    anchor = event.shiftKey && editor() ? (anchor ?? rangeOf(editor())) : null;
    choosePassage([...(anchor ? [anchor] : []), ...lines.map(rangeOf)], { is_pointed: true });
  });
}

const touching = (frame) => (element) => {
  const box = element.getBoundingClientRect();
  return box.left < frame.right && frame.left < box.right && box.top < frame.bottom && frame.top < box.bottom;
};

document.addEventListener("pointerdown", (event) => {
  if (event.button || event.target.closest("a")) return;
  const word = event.target.closest("#words span");
  if (word && event.shiftKey && word.parentElement === chosen.element) dragOverWords(chosen.element.children[chosen.first]);
  else if (word) dragOverWords(word);
  else if (event.target.closest("#source > *")) dragOverSource(event);
});
document.addEventListener("arrived", markSource);
