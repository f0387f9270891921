// Keyboard shortcuts (/ for the question, j and k for the next and previous quote), and double clicks.

import { shownQuotes } from "./edits.js";
import { focusQuestion } from "./form.js";

const SHORTCUTS = { "/": focusQuestion, j: () => step(1), k: () => step(-1) };

export function setUpKeys() {
  // The second click of a double click would land on whatever the first has put under the pointer.
  addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest("button:not([data-repeats]), dialog a")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
  addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=radio], [type=checkbox]), textarea, select, dialog");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !SHORTCUTS[event.key]) return;
    event.preventDefault();
    SHORTCUTS[event.key]();
  });
}

function step(by) {
  const figures = shownQuotes();
  const next = figures[Math.max(0, figures.indexOf(document.activeElement.closest(".quote")) + by)];
  next?.querySelector(".cite").focus();
  next?.scrollIntoView({ block: "nearest" });
}
