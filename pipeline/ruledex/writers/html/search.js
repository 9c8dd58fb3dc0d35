// Search and filters. They only hide what the page already holds.

const controls = byId("controls");
const search = byId("search");
const MOST_HIGHLIGHTS = 2000;
const LOOK_ALIKES = { œ: "oe", æ: "ae", ß: "ss", "’": "'", "‘": "'", "–": "-", "−": "-", "‑": "-" };
const LETTER = /\p{L}/u;
const TESTS = { is: (a, b) => a === b, max: (a, b) => a <= b, min: (a, b) => a >= b };

// Lower case, without accents or typography.
function fold(text) {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/[œæß’‘–−‑]/g, (char) => LOOK_ALIKES[char]);
}

const foldedText = (element) => fold(element?.textContent ?? "");

// A word is looked for at the start of the text's words, so that "elan" does not find "relance".
function* placesOf(word, text) {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!LETTER.test(word[0]) || !LETTER.test(text[at - 1] ?? " ")) yield at;
  }
}

const holds = (text, word) => !placesOf(word, text).next().done;

function readEntry(element) {
  const kind = element.closest(".run").dataset.kind;
  const name = foldedText(element.querySelector(".name"));
  const opening = element.closest(".group")?.firstElementChild;
  const category = opening?.matches(".entry") ? "" : foldedText(opening);
  // A term is found by itself, not by the names of the rules that use it.
  const text = kind === "glossary" ? name : `${foldedText(element)} ${category}`;
  return { element, kind, name, text, values: JSON.parse(element.dataset.values ?? "[]") };
}

const sections = all("main > section").map((element) => ({
  element,
  intro: element.querySelector(":scope > .intro"),
  heading: foldedText(element.querySelector(".heading")),
  text: all(":scope > :not(.run)", element).map(foldedText).join(" "),
  entries: all(".entry", element).map(readEntry),
}));
const entries = sections.flatMap((section) => section.entries);
const kindIsFixed = controls.querySelector(".kinds")?.hidden;

function readFilter(filter, index) {
  const choice = filter.querySelector("select").value;
  filter.classList.toggle("active", choice !== "");
  if (!choice) return [];
  const [test, number] = choice.split(":");
  const forAll = filter.querySelector(".for-all input")?.checked;
  return (values) =>
    values[index]?.length === 0
      ? forAll
      : values[index]?.some((value) => TESTS[test](value, Number(number)));
}

// What the controls ask for. Only the chosen collection's filters are shown, and count.
function readQuery() {
  const chosen = controls.querySelector("[name=kind]:checked")?.value ?? "";
  let tests = [];
  for (const group of all(".filters")) {
    group.hidden = group.dataset.kind !== chosen;
    if (!group.hidden) tests = all(".filter", group).flatMap(readFilter);
  }
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const kind = kindIsFixed && !tests.length ? "" : chosen;
  return { words, kind, tests, narrowed: Boolean(words.length || kind) };
}

function showSection(section, { words, kind, tests }) {
  for (const entry of section.entries) {
    const passes = (!kind || entry.kind === kind) && tests.every((test) => test(entry.values));
    const text = `${entry.text} ${section.heading}`;
    entry.found = passes && words.every((word) => entry.name.includes(word) || holds(text, word));
    entry.element.hidden = !entry.found;
  }
  section.matches = words.every((word) => holds(section.text, word));
  section.found = !kind && section.matches;
  section.element.hidden = !section.found;
  if (section.intro) section.intro.hidden = !section.matches;
}

// Show an element with all that frames it: its table, its section and the sections above.
function reveal(element) {
  for (let at = element; at && at.id !== "rules"; at = at.parentElement) {
    if (at.hidden && at.dataset.parent) reveal(byId(at.dataset.parent));
    at.hidden = false;
  }
}

function applyQuery() {
  const query = readQuery();
  for (const frame of all(".run, .group")) frame.hidden = true;
  for (const section of sections) showSection(section, query);
  const found = entries.filter((entry) => entry.found);
  const texts = sections.filter((section) => section.found);
  for (const { element } of found) reveal(element);
  for (const { element } of texts) reveal(byId(element.dataset.parent));
  // A rule is not whole without its notes, on paper least of all.
  for (const mark of found.flatMap(({ element }) => all("a.to-note", element))) reveal(targetOf(mark));
  for (const link of all("#outline a")) link.hidden = targetOf(link).hidden;
  showCount(query, found, texts);
  highlight(query.words, [...found, ...texts].map((item) => item.intro ?? item.element));
}

function showCount(query, found, texts) {
  const count = byId("count");
  const total = found.length + texts.filter((text) => !text.entries.some((e) => e.found)).length;
  const phrase = total === 1 ? count.dataset.one : count.dataset.many;
  count.value = query.narrowed ? phrase.replace("{}", total) : "";
  byId("nothing").hidden = !query.narrowed || total > 0;
  byId("show-all").hidden = !query.narrowed;
}

function targetOf(link) {
  try {
    return byId(decodeURIComponent(link.hash.slice(1)));
  } catch {
    return null; // an address typed by hand, with a stray %
  }
}

function* textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) yield walker.currentNode;
}

function* rangesOf(words, node) {
  const whole = fold(node.data);
  if (!words.some((word) => whole.includes(word))) return;
  // Folding changes lengths (œ), so each folded character keeps the offset that it came from.
  const pieces = node.data.split("").map(fold);
  const offsets = pieces.flatMap((piece, offset) => Array(piece.length).fill(offset));
  const text = pieces.join("");
  for (const word of words) {
    for (const at of placesOf(word, text)) {
      const [startOffset, endOffset] = [offsets[at], offsets[at + word.length - 1] + 1];
      yield new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
    }
  }
}

function highlight(words, elements) {
  if (!window.Highlight) return;
  const ranges = new Highlight();
  const long = words.filter((word) => word.length > 1);
  for (const element of long.length ? elements : []) {
    if (ranges.size > MOST_HIGHLIGHTS) break;
    for (const node of textNodes(element)) for (const range of rangesOf(long, node)) ranges.add(range);
  }
  CSS.highlights.set("found", ranges);
}

// The result that Enter goes to: the very name, else a name with those words, else the first.
function bestMatch() {
  const { words } = readQuery();
  const found = entries.filter((entry) => entry.found);
  const named = found.filter(({ name }) => words.every((word) => name.includes(word)));
  return (named.find(({ name }) => name === words.join(" ")) ?? named[0] ?? found[0])?.element;
}

controls.addEventListener("input", () => {
  applyQuery();
  const top = document.querySelector(".masthead").offsetHeight;
  if (scrollY > top) scrollTo(0, top);
});
// The event comes before the fields are cleared.
controls.addEventListener("reset", () => setTimeout(applyQuery));
controls.addEventListener("submit", (event) => {
  event.preventDefault();
  const match = bestMatch();
  if (match) goTo(match);
});
applyQuery();
