// Say what the chosen words are, see what that would do, and keep it.

const PAUSE_IN_TYPING = 350;
const role = () => document.querySelector('#roles [aria-pressed="true"]')?.value;
let isTrying = false;
let pause = null;

// The step that the form describes, or null while there is none.
function formStep() {
  if (!editor() || !role()) return null;
  const { printed, corrected, scope, collection } = editor().elements;
  const [paragraph, isWide] = [Number(chosen.element.dataset.paragraph), scope.value === "all"];
  if (role() === "misprint") {
    if (!printed.value || printed.value === corrected.value) return null;
    return { type: "misprint", paragraph, printed: printed.value, corrected: corrected.value, everywhere: isWide };
  }
  const through = "passage" in editor().dataset ? rangeOf(editor())[1] : null;
  const words = [chosen.first, chosen.last];
  return { type: "say", paragraph, words, role: role(), alike: isWide, through, collection: collection.value };
}

// One trial runs at a time; if the form has changed meanwhile, its latest state is tried next.
async function preview() {
  if (isTrying || !editor()) return;
  const step = formStep();
  byId("preview").innerHTML = step ? says("working") : "";
  if (!step) return markSource();
  isTrying = true;
  const answer = await ask("try", step).catch((refusal) => refusal);
  isTrying = false;
  if (JSON.stringify(formStep()) !== JSON.stringify(step)) return preview();
  byId("preview").innerHTML = answer.effects ?? answer.message;
  byId("keep").disabled = !answer.effects;
  markSource();
}

function formChanged(wait = 0) {
  byId("keep").disabled = true;
  clearTimeout(pause);
  pause = setTimeout(preview, wait);
}

function chooseRole(button) {
  if (!button || button.disabled) return;
  for (const other of all("#roles button")) other.setAttribute("aria-pressed", other === button);
  for (const part of all("#editor [data-for]")) part.hidden = !part.dataset.for.split(" ").includes(button.value);
  byId("options").hidden = false;
  byId("meaning").textContent = button.title;
  (button.value === "misprint" ? editor().elements.corrected : editor()).focus();
  formChanged();
}

// Have the server save or undo a step, then show the page as it now is.
async function change(action, step, outcome) {
  if (document.body.matches(".busy")) return;
  const line = editor() && rangeOf(editor())[0];
  const rank = all("#checks .stop").indexOf(byId(step?.finding));
  document.body.classList.add("busy");
  tell(says("working"));
  try {
    const answer = await ask(action, step);
    closeEditor();
    replacePage(answer.page);
    tell(says(outcome) + answer.effects);
    for (const list of all("#status details")) list.open = false;
    document.querySelector("#status .none")?.remove();
  } finally {
    document.body.classList.remove("busy");
  }
  const next = all("#checks .stop");
  if (rank >= 0 && next.length) await select(next[Math.min(rank, next.length - 1)]);
  else if (line !== null) await selectOwner(line);
}

async function selectOwner(paragraph) {
  const box = (await elementOf(paragraph))?.getBoundingClientRect();
  const owner = box && ownerAt(box.left + 4, box.top + 4);
  if (owner) await select(owner, "source");
}

// What is shown beside its picture may have been misread, so the form opens on a misprint.
async function correct(stop) {
  anchor = null;
  await choose({ item: stop?.id ?? "" });
  if (stop?.querySelector(":scope > .detail")) chooseRole(document.querySelector("#roles [value=misprint]"));
}

const ACTIONS = {
  role: chooseRole,
  close: closeEditor,
  correct: (button) => correct(button.closest(".stop")),
  reload: () => location.reload(),
  undo: (button) => !button.disabled && change("undo", {}, "undone"),
  accept: (button) => change("keep", { type: "accept", finding: button.closest(".stop").id }, "kept"),
  waive: (button) => change("keep", { type: "waive", finding: button.closest(".stop").id }, "kept"),
  remove: ({ dataset }) => change("keep", { type: "remove", key: dataset.key, index: Number(dataset.index) }, "removed"),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) ACTIONS[button.dataset.action](button);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { dataset, elements } = event.target;
  if (dataset.collection) change("keep", { type: "rename", collection: dataset.collection, name: elements.name.value }, "kept");
  else if (!byId("keep").disabled) change("keep", formStep(), "kept");
});

document.addEventListener("input", (event) => {
  if (event.target.closest("#editor")) formChanged(isTyping(event) ? PAUSE_IN_TYPING : 0);
});

document.addEventListener("words-chosen", () => {
  editor().elements.printed.value = editor().elements.corrected.value = chosen.text;
  formChanged(PAUSE_IN_TYPING);
});

const press = (action, root) => root?.querySelector(`:scope > * > [data-action=${action}]`)?.click();
Object.assign(KEYS, {
  e: () => correct(current),
  y: () => press("accept", current),
  w: () => press("waive", current),
  u: () => press("undo", document.querySelector(".tools")),
  "?": () => byId("help").togglePopover(),
});

function moveWords(direction, { shiftKey }) {
  const { element, first, last } = chosen;
  if (shiftKey) chooseWords(element, first + direction, last);
  else chooseWords(element, first, last + direction);
}

const EDITOR_KEYS = {
  ArrowUp: (event) => moveChoice(-1, event.shiftKey),
  ArrowDown: (event) => moveChoice(1, event.shiftKey),
  ArrowLeft: (event) => moveWords(-1, event),
  ArrowRight: (event) => moveWords(1, event),
  Enter: () => editor().requestSubmit(),
  a: () => document.querySelector("#scope:not([hidden]) input:not(:checked)")?.click(),
};

// A key waits for the one before it, which may be asking the server for the next line.
let latestKey = Promise.resolve();

document.addEventListener("keydown", (event) => {
  if (!editor() || !isShortcut(event)) return;
  if (event.key === "Escape") return closeEditor();
  const isOwnKey = event.key === "Enter" && event.target.matches("button, a, summary");
  if (isTyping(event) || isOwnKey) return;
  // By its place, since a French keyboard gives digits only with Shift.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (!digit && !EDITOR_KEYS[event.key]) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const byDigit = () => chooseRole(document.querySelector(`#roles [aria-keyshortcuts="${digit}"]`));
  const act = () => editor() && (digit ? byDigit() : EDITOR_KEYS[event.key](event));
  latestKey = latestKey.then(act, act);
}, { capture: true });
