// One quote in a report. A click on it opens its document.

import { actions } from "./actions.js";
import { button, element } from "./dom.js";
import { isPinned, keyOf } from "./edits.js";
import { openQuote } from "./reader.js";

export function quoteFigure(entry, under) {
  const { quote } = entry;
  const open = () => openQuote(quote, under);
  const openUnlessSelecting = () => getSelection().isCollapsed && open();
  const pinned = isPinned(quote);
  return element(
    "figure",
    { class: pinned ? "quote pinned" : "quote", "data-key": keyOf(quote) },
    entry.lead_in && element("p", { class: "lead-in", dir: "auto" }, entry.lead_in),
    element(
      "blockquote",
      { dir: "auto", click: openUnlessSelecting },
      entry.runs.map(([text, marked]) => (marked ? element("mark", {}, text) : text)),
    ),
    entry.change && element("p", { class: "note" }, entry.change),
    element(
      "figcaption",
      {},
      pinned && element("span", { class: "badge" }, "Pinned"),
      button(entry.byline, open, { class: "cite", "aria-haspopup": "dialog", title: "Open in its document" }),
      actions(quote, under),
    ),
  );
}

// An account's claim, which opens like any quote unless the user typed it.
export function claim({ claim: words, claim_entry: entry, under }) {
  const heading = element("p", { class: "claim", dir: "auto" }, words);
  if (!entry) return heading;
  const open = () => openQuote(entry.quote, under);
  heading.addEventListener("click", () => getSelection().isCollapsed && open());
  return element(
    "div",
    { class: "cited-claim" },
    entry.lead_in && element("p", { class: "lead-in", dir: "auto" }, entry.lead_in),
    heading,
    entry.change && element("p", { class: "note" }, entry.change),
    button(entry.byline, open, { class: "cite", "aria-haspopup": "dialog" }),
  );
}
