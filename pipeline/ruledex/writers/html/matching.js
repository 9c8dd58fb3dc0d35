// What typed words match. Case, accents and punctuation do not count.

const LOOK_ALIKES = { œ: "oe", æ: "ae", ß: "ss", "’": "'", "‘": "'", "–": "-", "−": "-", "‑": "-" };
// All but letters, digits and the sign of a number. The dash of `1-3` is no sign.
const PUNCTUATION = /[^\p{L}\p{N}+-]|[+-](?!\d)|(?<=[\p{L}\p{N}])-/gu;
const QUOTED = /"([^"]+)"|«([^»]+)»|“([^”]+)”|(\S+)/g;
const NUMBER = /^[+-]?\d+$/;

function fold(text) {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/[œæß’‘–−‑]/g, (char) => LOOK_ALIKES[char]);
}

// Text as it is searched: `Perce-Armure !` gives `perce armure  `.
const searchable = (text) => fold(text).replace(PUNCTUATION, " ");

// A word or a number starts where the text's do, so "elan" does not find "relance", nor "3" find
// "13". Looking back after the word, and not before, lets the engine skip ahead to it.
function opening(word) {
  const plain = word.replaceAll("+", "\\+");
  if (/^[+-]/.test(word)) return plain;
  return `${plain}(?<!${/^\d/.test(word) ? "\\d" : "\\p{L}"}${plain})`;
}

// What ends a number: "3" finds neither "30" nor "3d6".
const WHOLE = "(?!\\d|d\\d)";

function phrasePattern([first, ...others]) {
  const rest = others.map(
    (word) => (/^\d/.test(word) ? "[ +]+" : " *") + word.replaceAll("+", "\\+"),
  );
  return opening(first) + rest.join("") + (/\d$/.test(others.at(-1) ?? first) ? WHOLE : "");
}

// `niveau 3` also finds "Niveau : 3" and "3e niveau"; `2 actions` also finds "Actions : 2".
function countPattern(word, number, numberIsFirst) {
  const ending = numberIsFirst ? "\\p{L}{0,3}" : "\\p{L}{1,3}";
  const after = `\\p{L}*[ +]+${number}${WHOLE}`;
  return `${opening(word)}(?:${after}|(?<=(?<!\\d)${number}${ending} +${word}))`;
}

// The pattern of two neighbouring terms, if they are a number and a word that takes numbers.
function countOf(first, second, isInPage) {
  if (!second || first.length + second.length !== 2) return null;
  const numberIsFirst = NUMBER.test(first[0]);
  const [word, number] = numberIsFirst ? [second[0], first[0]] : [first[0], second[0]];
  if (!NUMBER.test(number) || !/^\p{L}+$/u.test(word)) return null;
  const takesNumbers = isInPage(new RegExp(countPattern(word, "\\d+", numberIsFirst), "u"));
  return takesNumbers ? countPattern(word, number.replace("+", "\\+"), numberIsFirst) : null;
}

// The terms of a search, which must all match. `inName` may also stand inside a word of a name.
function readTerms(typed, isInPage) {
  const phrases = [...typed.matchAll(QUOTED)]
    .map((found) => searchable(found.slice(1).join("")).split(" ").filter(Boolean))
    .filter((words) => words.length);
  const terms = [];
  for (let at = 0; at < phrases.length; at++) {
    const count = countOf(phrases[at], phrases[at + 1], isInPage);
    const [word, ...others] = phrases[at];
    const inName = count || others.length || /\d/.test(word) ? null : word;
    terms.push({ pattern: new RegExp(count ?? phrasePattern(phrases[at]), "u"), inName });
    if (count) at++;
  }
  return terms;
}

function* textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) yield walker.currentNode;
}

// Where the terms stand in a text node.
function* rangesOf(terms, node) {
  const whole = searchable(node.data);
  if (!terms.some(({ pattern }) => pattern.test(whole))) return;
  // Folding changes lengths (œ), so each folded character keeps the offset that it came from.
  const pieces = node.data.split("").map(fold);
  const offsets = pieces.flatMap((piece, offset) => Array(piece.length).fill(offset));
  const text = searchable(pieces.join(""));
  for (const { pattern } of terms) {
    for (const { index, 0: found } of text.matchAll(new RegExp(pattern, "gu"))) {
      if (found.length < 2) continue;
      const [startOffset, endOffset] = [offsets[index], offsets[index + found.length - 1] + 1];
      yield new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
    }
  }
}
