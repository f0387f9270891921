// The editor's choices: pin, move, drop and take back.

import { choicesOf, keyFor, keyOf, put, withChoices } from "./choices.js";
import { choose, closeDialogs } from "./dialogs.js";
import { byId } from "./dom.js";
import { announce } from "./feedback.js";
import { amend, ask, isAsSaved, session } from "./session.js";

// The kinds whose answer is worked out again around a pin or a drop.
const REWORKED = ["accounts", "scenario", "outline", "search"];

// Edits run one after another, so that a second click builds on the first.
let last = null;

export function isPinned(quote) {
  return session.answer.question.edits.pins.some((pin) => keyOf(pin.quote) === keyOf(quote));
}

export function pin(quote, under, message) {
  place(quote, message, (choices) => put(choices, "pins", { quote, under }));
}

export function drop(quote) {
  place(quote, "Dropped.", (choices) => put(choices, "drops", quote));
}

export function release(quote) {
  place(quote, "Edit taken back.", (choices) => choices.delete(keyFor("drops", quote)));
}

// Resolves to whether the change was made. One that fails or is cancelled takes those behind it along.
export function edit(change, message, { rework = false } = {}) {
  const earlier = last;
  const mine = (last = (async () => {
    if (earlier && !(await earlier)) return false;
    const choices = choicesOf(session.answer.question);
    change(choices);
    const done = await applyEdits(withChoices(session.answer.question, choices), rework);
    if (done) announce(message);
    return done;
  })());
  return mine.finally(() => last === mine && (last = null));
}

// A saved report is never worked out again unless the editor says so.
export function applyEdits(question, rework, other) {
  const asSaved = isAsSaved();
  const askAgain = () => ask(question, { sameReport: true, edited: true, ...(other && { saved: other.saved }) });
  const offer = (error) => {
    const hint = "Work the report out from the documents as they are now. Other quotes may change.";
    choose("This needs a new answer", [{ label: "Ask again", hint, act: askAgain }], error.message);
    return false;
  };
  return rework && !asSaved ? askAgain() : amend(question, asSaved ? offer : askAgain, other);
}

async function place(quote, message, change) {
  closeDialogs();
  const key = keyOf(quote);
  const position = shownQuotes().findIndex((figure) => figure.dataset.key === key);
  if (!(await edit(change, message, { rework: REWORKED.includes(session.answer.question.kind) }))) return;
  if (document.activeElement.closest("#ask, dialog")) return; // The editor has moved on.
  const figures = shownQuotes();
  const next = figures.find((figure) => figure.dataset.key === key) ?? figures[position];
  (next?.querySelector(".cite") ?? byId("answer")).focus();
}

export function shownQuotes() {
  return [...document.querySelectorAll("#answer .quote")];
}
