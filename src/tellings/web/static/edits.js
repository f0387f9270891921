// The editor's choices: pin, move, drop and take back. Each asks the question again.

import { closeDialogs } from "./dialogs.js";
import { byId } from "./dom.js";
import { announce } from "./feedback.js";
import { ask, session } from "./session.js";

export const keyOf = (quote) => JSON.stringify([quote.document, quote.start, quote.end]);

// Edits run one after another, so that a second click builds on the first.
let queue = Promise.resolve();

export function isPinned(quote) {
  return session.answer.question.edits.pins.some((pin) => keyOf(pin.quote) === keyOf(quote));
}

export function pin(quote, under, message) {
  edit(quote, message, ({ pins }) => pins.push({ quote, under }));
}

export function drop(quote) {
  edit(quote, "Dropped.", ({ drops }) => drops.push(quote));
}

export function release(quote) {
  edit(quote, "Edit taken back.", () => {});
}

function edit(quote, message, add) {
  closeDialogs();
  const key = keyOf(quote);
  queue = queue.then(async () => {
    const { question, result } = session.answer;
    const order = result.accounts?.map((account) => account.claim);
    const edits = {
      pins: question.edits.pins.filter((pin) => keyOf(pin.quote) !== key),
      drops: question.edits.drops.filter((dropped) => keyOf(dropped) !== key),
    };
    add(edits);
    const position = shownQuotes().findIndex((figure) => figure.dataset.key === key);
    if (!(await ask({ ...question, edits, order }, { sameReport: true, edited: true }))) return;
    announce(message);
    const figures = shownQuotes();
    const next = figures.find((figure) => figure.dataset.key === key) ?? figures[position];
    (next?.querySelector(".cite") ?? byId("answer")).focus();
  });
}

export function shownQuotes() {
  return [...document.querySelectorAll("#answer .quote:not([hidden])")];
}
