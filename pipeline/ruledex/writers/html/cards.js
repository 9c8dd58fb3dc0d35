// Cards to cut out, nine to a page: one for each rule that the filters leave, or more if it is long.

const deck = byId("deck");
const CARDS_A_PAGE = 9;
// A card can be cut between words, or inside a word that is longer than a line.
const WORD = /\S{1,30}/g;

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const copiesOf = (element) => [...(element?.cloneNode(true).childNodes ?? [])];

// A row of a table, with its column's label before each value.
function rowAsCard(row) {
  const cells = all(":scope > td:not(.prose, .blank, .no, .narrow)", row);
  const facts = cells.map((cell) => make("div", "", make("dt", "", labelOf(cell)), " ", make("dd", "", ...copiesOf(cell))));
  return [
    ...copiesOf(row.querySelector(":scope > .narrow")),
    make("p", "title", ...copiesOf(row.querySelector(":scope > th"))),
    make("dl", "facts", ...facts),
    ...copiesOf(row.querySelector(":scope > td.prose")),
  ];
}

function faceOf({ element, notes }) {
  const own = element.matches("tr")
    ? rowAsCard(element)
    : [...all(":scope > :is(.badge, .title)", element).map((e) => e.cloneNode(true)), ...copiesOf(element.querySelector(".body"))];
  const cited = [...new Set(notes.map(targetOf))].map((note) => make("p", "note", note.textContent));
  const face = make("div", "face prose", ...own, ...cited);
  for (const extra of all(".permalink, .aside", face)) extra.remove();
  for (const link of all("a", face)) link.replaceWith(...link.childNodes);
  return face;
}

function cardOf(face, entry) {
  const section = entry.element.closest("section").querySelector(".heading")?.textContent ?? "";
  return make("div", "card", face, make("p", "foot", make("span", "", section), make("span", "")));
}

const overflows = (face) => face.scrollHeight > face.clientHeight;

// The range from the first word that does not fit the face to its end; null if nothing can move.
function excessOf(face) {
  const words = [...textNodes(face)].flatMap((node) => [...node.data.matchAll(WORD)].map((word) => ({ node, word })));
  const limit = face.getBoundingClientRect().bottom - parseFloat(getComputedStyle(face).paddingBottom);
  const range = new Range();
  const first = words.findIndex(({ node, word }) => {
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    return range.getBoundingClientRect().bottom > limit;
  });
  // A face can overflow by a margin alone; its last word then moves on.
  const { node, word } = words.at(first) ?? {};
  const repeated = face.querySelector(".continued");
  const isFirst = (at) => at === words.findIndex((other) => !repeated?.contains(other.node));
  if (!node || isFirst(first < 0 ? words.length - 1 : first)) return null;
  range.setStart(node, word.index);
  const row = node.parentElement.closest("tbody tr");
  if (row?.previousElementSibling) range.setStartBefore(row);
  else if (row && words.findIndex((other) => row.closest("table").contains(other.node)) > words.findIndex((other) => !repeated?.contains(other.node))) {
    range.setStartBefore(row.closest("table"));
  }
  // An element that moves whole leaves no empty shell, such as a bullet.
  while (range.startContainer !== face && !textBefore(range).trim()) range.setStartBefore(range.startContainer);
  range.setEnd(face, face.childNodes.length);
  return range;
}

function textBefore({ startContainer, startOffset }) {
  const before = new Range();
  before.setStart(startContainer, 0);
  before.setEnd(startContainer, startOffset);
  return before.toString();
}

// The next face, with what the range holds. A list or a table that is cut goes on as it was.
function carryOver(range, name) {
  const cut = [...framesOf(range.startContainer.nodeType === Node.TEXT_NODE ? range.startContainer.parentElement : range.startContainer)];
  const [item, list, table] = ["li", "ol", "table"].map((tag) => cut.find((element) => element.matches(tag)));
  const face = make("div", "face prose", make("p", "title continued", name), range.extractContents());
  if (item) face.querySelector("li").classList.add("cut");
  if (list) face.querySelector("ol").start = list.start + list.children.length - Boolean(list.lastElementChild?.contains(item));
  if (table?.tHead && !face.querySelector("table").tHead) face.querySelector("table").prepend(table.tHead.cloneNode(true));
  return face;
}

function dealCards() {
  const isWanted = byId("cards").checked;
  document.body.classList.toggle("dealt", isWanted);
  deck.replaceChildren();
  if (!isWanted) return;
  const rules = entries.filter(({ found, kind, run }) => found && kind !== "glossary" && !run.matches(".notes"));
  const hands = rules.map((entry) => ({ entry, cards: [cardOf(faceOf(entry), entry)] }));
  for (const { cards } of hands) deck.append(cards[0]);
  // All are measured, then all are cut, so that the browser lays them out once a round.
  for (let open = hands; open.length; ) {
    const cuts = open
      .map((hand) => ({ hand, face: hand.cards.at(-1).firstChild }))
      .filter(({ face }) => overflows(face))
      .map(({ hand, face }) => ({ hand, range: excessOf(face) }))
      .filter(({ range }) => range);
    for (const { hand: { entry, cards }, range } of cuts) {
      cards.push(cardOf(carryOver(range, entry.element.querySelector(".name").textContent), entry));
      deck.append(cards.at(-1));
    }
    open = cuts.map(({ hand }) => hand);
  }
  for (const { cards } of hands.filter((hand) => hand.cards.length > 1)) {
    cards.forEach((card, at) => card.lastChild.lastChild.append(`${at + 1}/${cards.length}`));
  }
  const cards = hands.flatMap((hand) => hand.cards);
  deck.replaceChildren();
  for (let at = 0; at < cards.length; at += CARDS_A_PAGE) {
    deck.append(make("div", "sheet", ...cards.slice(at, at + CARDS_A_PAGE)));
  }
}
