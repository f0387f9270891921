// What can be done with the whole report, and the list of its edits.

import { destinations } from "./actions.js";
import { button, element } from "./dom.js";
import { release } from "./edits.js";
import { chooseExport } from "./exports.js";
import { saveReport } from "./saved.js";
import { ask, session } from "./session.js";

export function toolbar() {
  const { step, answer } = session;
  const asSaved = !step.question;
  const refresh = () => ask(answer.question, { sameReport: true });
  return element(
    "div",
    { class: "toolbar" },
    step.saved &&
      element("span", { class: "caption", dir: "auto" }, `${asSaved ? "Saved as" : "Unsaved changes to"} “${step.saved.name}”`),
    step.edited && button("Undo", () => history.back()),
    asSaved && button("Ask again", refresh, { title: "Work it out from the documents as they are now" }),
    button("Save", saveReport, { id: "save", "aria-haspopup": "dialog" }),
    button("Export", chooseExport, { "aria-haspopup": "dialog" }),
  );
}

export function editList() {
  const { pins, drops } = session.answer.question.edits;
  if (!pins.length && !drops.length) return null;
  const places = new Map(destinations().map((place) => [place.under, place.label]));
  const row = (what, quote, undo) =>
    element(
      "li",
      {},
      element("b", {}, what),
      element("q", { dir: "auto" }, quote.text),
      button(undo, () => release(quote), { class: "link" }),
    );
  const counts = [pins.length && `${pins.length} pinned`, drops.length && `${drops.length} dropped`];
  return element(
    "details",
    { class: "edits" },
    element("summary", {}, `Your edits: ${counts.filter(Boolean).join(", ")}`),
    element(
      "ul",
      {},
      pins.map(({ quote, under }) => row(places.get(under) ? `Pinned to ${places.get(under)}` : "Pinned", quote, "Unpin")),
      drops.map((quote) => row("Dropped", quote, "Restore")),
    ),
  );
}
