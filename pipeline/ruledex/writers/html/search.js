// Search and filters. They only hide what the page already holds.

const controls = byId("controls");
const search = byId("search");
const TESTS = { is: (a, b) => a === b, max: (a, b) => a <= b, min: (a, b) => a >= b };
const MOST_PLACES_NAMED = 3;
// In pixels: a guess at what is not yet laid out, which only sizes the scroll bar.
const [ROW_HEIGHT, RULE_HEIGHT] = [36, 200];

// Values are kept on lines of their own, so that no phrase runs from one into the next.
const linesOf = (texts) => texts.map((text) => searchable(text ?? "")).join("\n");

// The label of a table's cell, or of a badge, which the rule itself does not print.
function labelOf(element) {
  if (!element.matches("td:not(.prose)")) return element.title;
  return element.closest("table").tHead.rows[0].cells[element.cellIndex].textContent;
}

function readEntry(element) {
  const kind = element.closest(".run").dataset.kind;
  const category = element.closest(".group")?.dataset.title;
  const pieces = all(
    ":scope > :not(.body, .blank), .body > :not(.facts, .parts), .body > :is(.facts, .parts) > *",
    element,
  );
  const texts = pieces.map((piece) => `${labelOf(piece)} ${piece.textContent}`);
  const name = linesOf([element.querySelector(".name").textContent]);
  // A term is found by itself, not by the names of the rules that use it.
  return { name, text: kind === "glossary" ? name : linesOf([...texts, category]) };
}

const sections = all("main > section").map((element) => ({
  element,
  intro: element.querySelector(":scope > .intro"),
  heading: element.querySelector(".heading"),
  frames: all(".run, .group", element),
  entries: all(".entry", element).map((entry) => ({
    element: entry,
    run: entry.closest(".run"),
    group: entry.closest(".group, .run"),
    height: entry.matches("tr") ? ROW_HEIGHT : RULE_HEIGHT,
    kind: entry.closest(".run").dataset.kind,
    notes: all("a.to-note", entry),
    values: JSON.parse(entry.dataset.values ?? "[]"),
  })),
}));
const entries = sections.flatMap((section) => section.entries);
const kindIsFixed = controls.querySelector(".kinds")?.hidden;
let query = { terms: [], narrowed: false };
let indexed = 0;

// Read the text of the sections that are not yet read, for so many milliseconds at most.
function readSections(time = Infinity) {
  for (const start = performance.now(); indexed < sections.length; indexed++) {
    if (performance.now() - start > time) return setTimeout(readSections, 0, time);
    const section = sections[indexed];
    const heading = linesOf([section.heading?.textContent]);
    section.text = linesOf(all(":scope > :not(.run)", section.element).map((e) => e.textContent));
    for (const entry of section.entries) {
      Object.assign(entry, readEntry(entry.element));
      entry.text += `\n${heading}`;
    }
  }
}

// A filter's verdict on a record's values: true, false, or null if the value is missing.
function readFilter(filter, index) {
  const choice = filter.querySelector("select").value;
  filter.classList.toggle("active", choice !== "");
  if (!choice) return [];
  const [test, number] = choice.split(":");
  const isTicked = (box) => Boolean(filter.querySelector(`.${box} input`)?.checked);
  const [forAll, withMissing] = [isTicked("for-all"), isTicked("missing")];
  const judge = ({ [index]: found }) => {
    if (!found) return withMissing || null;
    return found.length ? found.some((value) => TESTS[test](value, Number(number))) : forAll;
  };
  return { filter, judge };
}

// What the controls ask for. Only the chosen collection's filters are shown, and count.
function readQuery() {
  const chosen = controls.querySelector("[name=kind]:checked")?.value ?? "";
  let tests = [];
  for (const group of all(".filters", controls)) {
    group.hidden = group.dataset.kind !== chosen;
    if (!group.hidden) tests = all(".filter", group).flatMap(readFilter);
  }
  const typed = search.value.trim();
  if (typed) readSections();
  const isInPage = (pattern) =>
    [entries, sections].some((l) => l.some((e) => pattern.test(e.text)));
  const kind = kindIsFixed && !tests.length ? "" : chosen;
  const terms = readTerms(typed, isInPage);
  // Signs alone, such as a star, are looked for as they are.
  const signs = terms.length ? "" : typed;
  return { typed, terms, signs, kind, tests, narrowed: Boolean(typed || kind) };
}

function matches({ name, text, element }) {
  if (query.signs) return element.textContent.includes(query.signs);
  return query.terms.every(
    ({ pattern, inName }) => pattern.test(text) || (inName && name?.includes(inName)),
  );
}

function judgeSection(section) {
  for (const entry of section.entries) {
    const isOfKind = !query.kind || entry.kind === query.kind;
    entry.verdicts = isOfKind ? query.tests.map(({ judge }) => judge(entry.values)) : [false];
    entry.matches = matches(entry);
    entry.found = entry.matches && entry.verdicts.every(Boolean);
  }
  section.matches = matches(section);
  section.found = !query.kind && section.matches;
}

// An element with all that frames it: its table, its section and the sections above.
function* framesOf(element) {
  for (let at = element; at && at.id !== "rules"; at = at.parentElement) {
    yield at;
    if (at.dataset.parent) yield* framesOf(byId(at.dataset.parent));
  }
}

function setHidden(element, hidden) {
  if (element.hidden !== hidden) element.hidden = hidden;
}

function showFound(found, texts) {
  const shown = new Set();
  const add = (element) => {
    if (shown.has(element)) return;
    for (const frame of framesOf(element)) shown.add(frame);
  };
  for (const { element } of texts) add(element);
  for (const { element, group, notes } of found) {
    shown.add(element);
    add(group);
    // A rule is not whole without its notes, on paper least of all.
    for (const mark of notes) add(targetOf(mark));
  }
  for (const section of sections) {
    setHidden(section.element, !shown.has(section.element));
    if (!section.element.hidden) showSection(section, shown);
  }
}

function showSection({ element, intro, frames, entries, matches }, shown) {
  if (intro) setHidden(intro, !matches);
  const heights = new Map([[element, RULE_HEIGHT]]);
  for (const { element: rule, group, height } of entries) {
    if (!shown.has(group)) continue;
    setHidden(rule, !shown.has(rule));
    if (shown.has(rule))
      for (const box of [element, group]) heights.set(box, height + (heights.get(box) ?? 0));
  }
  for (const frame of frames) setHidden(frame, !shown.has(frame));
  for (const [box, height] of heights) {
    if (box.classList.contains("lazy")) box.style.containIntrinsicHeight = `auto ${height}px`;
  }
  // The category's title is in the first of its groups.
  let first;
  for (const frame of frames) {
    if (!frame.matches(".goes-on")) first = frame;
    else if (!frame.hidden && first.hidden && frame.dataset.title) {
      for (const rule of all(".entry", first)) setHidden(rule, true);
      first.hidden = false;
    }
  }
}

function applyQuery() {
  query = readQuery();
  sections.forEach(judgeSection);
  const found = entries.filter((entry) => entry.found);
  const texts = sections.filter((section) => section.found);
  showFound(found, texts);
  const total = found.length + texts.filter((text) => !text.entries.some((e) => e.found)).length;
  byId("count").value = query.narrowed ? counted(byId("count"), total) : "";
  byId("show-all").hidden = !query.narrowed;
  const isElsewhere = showElsewhere();
  byId("nothing").hidden = !query.narrowed || total > 0 || isElsewhere;
  showMissing();
}

const counted = ({ dataset }, count) =>
  (count === 1 ? dataset.one : dataset.many).replace("{}", count);

// Say where the words are found that the filters hide.
function showElsewhere() {
  const hidden = !query.typed
    ? []
    : [
        ...entries.filter((entry) => entry.matches && !entry.found),
        ...sections.filter(
          (s) => s.matches && !s.found && !s.entries.some((entry) => entry.matches),
        ),
      ];
  const titleOf = ({ kind, element }) =>
    all("[name=kind]", controls).find((radio) => radio.value === kind)?.dataset.title ??
    element.closest("section").querySelector(".heading")?.textContent;
  const firsts = new Map(hidden.toReversed().map((item) => [item.kind ?? item, item]));
  const titles = [...firsts.values()].reverse().slice(0, MOST_PLACES_NAMED).map(titleOf);
  const places = titles.filter(Boolean).join(", ") + (firsts.size > MOST_PLACES_NAMED ? "…" : "");
  const notice = byId("elsewhere");
  notice.hidden = !hidden.length;
  notice.firstElementChild.textContent =
    counted(notice, hidden.length) + (places && ` (${places})`);
  return !notice.hidden;
}

// Count the rules that a filter leaves out only because they have no value for it.
function showMissing() {
  const unknown = entries.filter((e) => e.matches && !e.found && !e.verdicts.includes(false));
  const labels = query.tests
    .filter((_, at) => unknown.some((entry) => entry.verdicts[at] === null))
    .map(({ filter }) => filter.querySelector("span").textContent);
  const notice = byId("missing");
  notice.hidden = !unknown.length;
  notice.firstElementChild.textContent = `${counted(notice, unknown.length)} (${labels.join(", ")})`;
}

function targetOf(link) {
  try {
    return byId(decodeURIComponent(link.hash.slice(1)));
  } catch {
    return null; // an address typed by hand, with a stray %
  }
}

// The result that Enter goes to: the very name, else a name with those words, else the first.
function bestMatch() {
  const tight = (text) => text.replaceAll(" ", "");
  const found = entries.filter((entry) => entry.found);
  const named = query.typed
    ? found.filter(({ name, element }) => matches({ name, text: name, element }))
    : [];
  const exact = named.find(({ name }) => tight(name) === tight(searchable(query.typed)));
  return (exact ?? named[0] ?? found[0] ?? sections.find((section) => section.found))?.element;
}
