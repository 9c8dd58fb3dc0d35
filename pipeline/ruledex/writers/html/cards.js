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
  const facts = cells.map((cell) =>
    make("div", "", make("dt", "", labelOf(cell)), " ", make("dd", "", ...copiesOf(cell))),
  );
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
    : [
        ...all(":scope > :is(.badge, .title)", element).map((e) => e.cloneNode(true)),
        ...copiesOf(element.querySelector(".body")),
      ];
  const cited = [...new Set(notes.map(targetOf))].map((note) =>
    make(
      "p",
      "note",
      make("b", "", note.querySelector(".name").textContent),
      " ",
      note.querySelector(".body").textContent,
    ),
  );
  const face = make("div", "face prose", ...own, ...cited);
  for (const extra of all(".permalink, .aside", face)) extra.remove();
  for (const link of all("a", face)) link.replaceWith(...link.childNodes);
  gluePunctuation(face);
  return face;
}

function cardOf(face, entry) {
  const section = entry.element.closest("section").querySelector(".heading")?.textContent ?? "";
  return make("div", "card", face, make("p", "foot", make("span", "", section), make("span", "")));
}

const overflows = (face) => face.scrollHeight > face.clientHeight;

// The range from the first word that does not fit the face to its end; null if nothing can move.
function excessOf(face) {
  const nodes = [...textNodes(face)].filter((node) => !node.parentElement.closest(".continued"));
  const words = nodes.flatMap((node) =>
    [...node.data.matchAll(WORD)].map((word) => ({ node, word })),
  );
  const limit =
    face.getBoundingClientRect().bottom - parseFloat(getComputedStyle(face).paddingBottom);
  const range = new Range();
  const isBelow = ({ node, word }) => {
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    return range.getBoundingClientRect().bottom > limit;
  };
  // A face can overflow by a margin alone; its last word then moves on.
  const first = words.find(isBelow) ?? words.at(-1);
  if (first === words[0]) return null;
  range.setStart(first.node, first.word.index);
  // A row moves whole, and the first with its header, unless nothing would stay on the card.
  const row = first.node.parentElement.closest("tr");
  const whole = row?.matches("tbody tr + tr") ? row : row?.closest("table");
  if (whole && !whole.contains(words[0].node)) range.setStartBefore(whole);
  else if (row?.matches("thead tr")) return null;
  // An element that moves whole leaves no empty shell, such as a bullet.
  while (range.startContainer !== face && !textBefore(range).trim())
    range.setStartBefore(range.startContainer);
  // A subheading goes with what it heads.
  const last = range.startContainer.childNodes[range.startOffset]?.previousElementSibling;
  if (last?.matches(".parts > .label") && !last.contains(words[0].node)) {
    range.setStartBefore(last.parentElement);
  }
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
  const start = range.startContainer;
  const [item, list, table] = ["li", "ol", "table"].map((tag) =>
    (start.closest ? start : start.parentElement).closest(tag),
  );
  const face = make(
    "div",
    "face prose tight",
    make("p", "title continued", name),
    range.extractContents(),
  );
  if (item) face.querySelector("li").classList.add("cut");
  if (list)
    face.querySelector("ol").start =
      list.start + list.children.length - Boolean(list.lastElementChild?.contains(item));
  if (table?.tHead && !face.querySelector("table").tHead)
    face.querySelector("table").prepend(table.tHead.cloneNode(true));
  return face;
}

function dealCards() {
  const isWanted = byId("cards").checked;
  document.body.classList.toggle("dealt", isWanted);
  deck.replaceChildren();
  if (!isWanted) return;
  const rules = entries.filter(
    ({ found, kind, run }) => found && kind !== "glossary" && !run.matches(".notes"),
  );
  const hands = rules.map((entry) => ({ entry, cards: [cardOf(faceOf(entry), entry)] }));
  for (const { cards } of hands) deck.append(cards[0]);
  // Smaller type spares most second cards.
  for (const face of all(".face", deck).filter(overflows)) face.classList.add("tight");
  // All are measured, then all are cut, so that the browser lays them out once a round.
  for (let open = hands; open.length;) {
    const cuts = open
      .map((hand) => ({ hand, face: hand.cards.at(-1).firstChild }))
      .filter(({ face }) => overflows(face))
      .map(({ hand, face }) => ({ hand, range: excessOf(face) }))
      .filter(({ range }) => range);
    for (const {
      hand: { entry, cards },
      range,
    } of cuts) {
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
