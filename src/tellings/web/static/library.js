// What was read, and what was not.

import { call } from "./api.js";
import { openDialog } from "./dialogs.js";
import { byId, counted, element } from "./dom.js";
import { showError } from "./feedback.js";
import { setFields } from "./filters.js";

const NO_DOCUMENTS = "No documents were read. Add some to the folder, or serve another one.";

// With `follow`, the server first catches up with the folder.
export async function loadLibrary({ follow }) {
  const library = await call("GET", `library?follow=${follow}`);
  const figure = (number, words) => number > 0 && `${number.toLocaleString("en")} ${words}`;
  const counts = [counted(library.documents, "document"), figure(library.wholly_unread, "not read"), figure(library.partly_read.length, "read in part")];
  byId("source-name").textContent = library.name;
  byId("show-library").textContent = counts.filter(Boolean).join(", ");
  byId("show-library").classList.toggle("caution", library.unread > 0);
  Object.assign(byId("welcome-note"), { textContent: NO_DOCUMENTS, hidden: library.documents > 0 });
  setFields(library.fields);
  return library;
}

export async function showLibrary() {
  const library = await loadLibrary({ follow: true }).catch(showError);
  if (!library) return;
  const row = ({ source, reason }) =>
    element("li", {}, element("div", {}, element("b", {}, source), element("p", { class: "caption" }, reason)));
  const list = (heading, inPart) => {
    const problems = library.problems.filter(({ source }) => library.partly_read.includes(source) === inPart);
    return problems.length > 0 && element("section", {}, element("h3", {}, heading), element("ul", { class: "rows" }, problems.map(row)));
  };
  const unlisted = library.unread - library.problems.length;
  openDialog(
    library.name,
    "small",
    library.notices.map((notice) => element("p", { class: "note" }, notice)),
    element(
      "p",
      {},
      `${counted(library.documents, "document")} and ${counted(library.passages, "passage")} were read. `,
      library.undated > 0 && `${counted(library.undated, "document")} with no date would be left out by a date filter. `,
      !library.unread && "Nothing was skipped.",
    ),
    list("Not read, so no report draws on them", false),
    list("Read in part, and reports draw on the rest", true),
    unlisted > 0 && element("p", { class: "caption" }, `And ${unlisted.toLocaleString("en")} more.`),
  );
}
