// Downloading the report on show, with its filters and edits.

import { send } from "./api.js";
import { choose } from "./dialogs.js";
import { element } from "./dom.js";
import { withComments, wordFileOf } from "./drafts.js";
import { announce, showError } from "./feedback.js";
import { session } from "./session.js";

const BRIEFS = [
  ["docx?brief=true", "Brief", "Two pages for an editor, as a .docx file: each account, the disputed points and the timeline."],
  ["html?brief=true", "Brief, as a web page", "The same, to print or to send on."],
];
const FORMATS = [
  ["html", "HTML", "One file with each quote's context. Print it, or send it on."],
  ["docx", "Word", "For an editor to mark up."],
  ["markdown", "Markdown", "With footnotes."],
  ["csv", "CSV", "A row for each quote, for a spreadsheet."],
  ["json", "JSON", "For other programs."],
];
const KEEP_MS = 60_000;

export function chooseExport() {
  const { answer } = session;
  const { kind, text } = answer.question;
  const choice = (label, hint, get) => ({ label, hint, act: () => get().then(download).catch(showError) });
  const choices = [...(kind === "accounts" ? BRIEFS : []), ...FORMATS].map(([path, label, hint]) =>
    choice(label, hint, () => send("GET", `answers/${answer.id}/${path}`)),
  );
  if (kind === "check") {
    const file = wordFileOf(text)?.name ?? "Choose its .docx file. It comes back";
    choices.unshift(choice("Your draft, with comments", `${file} as it was, with a comment on each sentence.`, () => withComments(answer)));
  }
  choose("Export the report", choices);
}

async function download(response) {
  const name = response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1];
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  announce(`Exported ${name}.`);
}
