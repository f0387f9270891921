// One quote in a report. A click on it opens its document.

import { actions } from "./actions.js";
import { keyOf } from "./choices.js";
import { button, element, paragraphs } from "./dom.js";
import { isPinned } from "./edits.js";
import { openQuote } from "./reader.js";

// `answer` is given for a quote that is no part of the report on show, and so takes no edits.
export function quoteFigure(entry, under, answer) {
  const { quote } = entry;
  const open = () => openQuote(quote, under, { answer });
  const openUnlessSelecting = () => getSelection().isCollapsed && open();
  const pinned = !answer && isPinned(quote);
  return element(
    "figure",
    { class: pinned ? "quote pinned" : "quote", "data-key": keyOf(quote) },
    paragraphs("lead-in", entry.lead_in),
    element(
      "blockquote",
      { dir: "auto", click: openUnlessSelecting },
      entry.runs.map(([text, marked]) => (marked ? element("mark", {}, text) : text)),
    ),
    warning(entry),
    paragraphs("own-words", ...entry.own_words),
    element(
      "figcaption",
      {},
      pinned && element("span", { class: "badge" }, "Pinned"),
      button(entry.byline, open, { class: "cite", "aria-haspopup": "dialog", title: "Open in its document" }),
      !answer && actions(quote, under),
    ),
  );
}

// An account's claim or an event's title, which opens like any quote unless the user typed it.
export function claim({ claim: words, claim_entry: entry, under }) {
  const heading = element("p", { class: "claim", dir: "auto" }, words);
  if (!entry) return heading;
  const open = () => openQuote(entry.quote, under);
  heading.addEventListener("click", () => getSelection().isCollapsed && open());
  return element(
    "div",
    { class: "cited-claim" },
    paragraphs("lead-in", entry.lead_in),
    heading,
    warning(entry),
    paragraphs("own-words", ...entry.own_words),
    button(entry.byline, open, { class: "cite", "aria-haspopup": "dialog" }),
  );
}

function warning({ change, gone }) {
  return paragraphs(gone ? "note gone" : "note", change);
}
