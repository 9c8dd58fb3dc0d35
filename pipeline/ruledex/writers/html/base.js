"use strict";
// What both pages need: finding elements, and the switch between light and dark.

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Whether a key press is ours to take, rather than text being typed or a browser's shortcut.
function isShortcut(event) {
  const typing = event.target.matches("input[type=search], select");
  return !typing && !event.ctrlKey && !event.metaKey && !event.altKey;
}

function setUpTheme() {
  const page = document.documentElement;
  // Storage is refused in some private windows and previews; the choice then lasts one visit.
  try {
    const saved = localStorage.getItem("ruledex-theme");
    if (saved) page.dataset.theme = saved;
  } catch {}
  byId("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    page.dataset.theme = (page.dataset.theme ?? system) === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("ruledex-theme", page.dataset.theme);
    } catch {}
  });
}

setUpTheme();
