// Downloading the report on show, with its filters and edits.

import { send } from "./api.js";
import { choose } from "./dialogs.js";
import { element } from "./dom.js";
import { announce, showError } from "./feedback.js";
import { session } from "./session.js";

const FORMATS = [
  ["html", "HTML", "One file with each quote's context. Print it, or send it on."],
  ["docx", "Word", "For an editor to mark up."],
  ["markdown", "Markdown", "With footnotes."],
  ["csv", "CSV", "A row for each quote, for a spreadsheet."],
  ["json", "JSON", "For other programs."],
];
const KEEP_MS = 60_000;

export function chooseExport() {
  choose(
    "Export the report",
    FORMATS.map(([format, label, hint]) => ({ label, hint, act: () => download(format).catch(showError) })),
  );
}

async function download(format) {
  const response = await send("GET", `answers/${session.answer.id}/${format}`);
  const name = response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1];
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  announce(`Exported ${name}.`);
}
