// What was read, and what was not.

import { call } from "./api.js";
import { openDialog } from "./dialogs.js";
import { byId, counted, element } from "./dom.js";
import { showError } from "./feedback.js";
import { setFields } from "./filters.js";

const NO_DOCUMENTS = "No documents were read. Add some to the folder, or serve another one.";

export async function loadLibrary() {
  const library = await call("GET", "library");
  const unread = library.unread ? `, ${library.unread.toLocaleString("en")} not read` : "";
  byId("source-name").textContent = library.name;
  byId("show-library").textContent = counted(library.documents, "document") + unread;
  byId("show-library").classList.toggle("caution", library.unread > 0);
  Object.assign(byId("welcome-note"), { textContent: NO_DOCUMENTS, hidden: library.documents > 0 });
  setFields(library.fields);
  return library;
}

export async function showLibrary() {
  const library = await loadLibrary().catch(showError);
  if (!library) return;
  const problem = ({ source, reason }) =>
    element("li", {}, element("div", {}, element("b", {}, source), element("p", { class: "caption" }, reason)));
  const unlisted = library.unread - library.problems.length;
  openDialog(
    library.name,
    "small",
    element(
      "p",
      {},
      `${counted(library.documents, "document")} and ${counted(library.passages, "passage")} were read. `,
      library.undated > 0 && `${counted(library.undated, "document")} with no date would be left out by a date filter. `,
      library.unread ? "These were not read, so no report draws on them:" : "Nothing was skipped.",
    ),
    element("ul", { class: "rows" }, library.problems.map(problem)),
    unlisted > 0 && element("p", { class: "caption" }, `\`tellings status\` lists the other ${unlisted.toLocaleString("en")}.`),
  );
}
