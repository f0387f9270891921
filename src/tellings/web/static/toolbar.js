// What can be done with the whole report.

import { button, element } from "./dom.js";
import { chooseExport } from "./exports.js";
import { addNote } from "./own_words.js";
import { saveReport } from "./saving.js";
import { ask, isAsSaved, session } from "./session.js";

export function toolbar() {
  const { step, answer } = session;
  const refresh = () => ask(answer.question, { sameReport: true });
  const dialog = { "aria-haspopup": "dialog" };
  return element(
    "div",
    { class: "toolbar" },
    step.saved &&
      element("span", { class: "caption", dir: "auto" }, `${step.question ? "Unsaved changes to" : "Saved as"} “${step.saved.name}”`),
    step.edited && button("Undo", () => history.back(), { "data-repeats": true }),
    isAsSaved() && button("Ask again", refresh, { title: "Work it out from the documents as they are now" }),
    button("Add a note", () => addNote({}), dialog),
    button("Save", saveReport, { id: "save", ...dialog }),
    button("Export", chooseExport, dialog),
  );
}
