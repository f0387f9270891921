// What the editor adds: a name for an account, a note, and a speaker put right.

import { keyFor, put } from "./choices.js";
import { askFor } from "./dialogs.js";
import { byId } from "./dom.js";
import { edit } from "./edits.js";
import { session } from "./session.js";

const MARKED = "It is marked as your own words, here and in every export.";

export function renameAccount(under) {
  const value = session.answer.question.own_words.names.find((named) => named.under === under)?.name;
  askFor("Rename the account", { label: "Your name for it", hint: MARKED, value }, (name) =>
    change("names", { under }, name && { under, name }, "Renamed."),
  );
}

// `note` is {quote}, {under} or {} for a new one, or else the note to rewrite.
export function addNote(note) {
  const subject = { under: "", quote: null, text: "", ...note };
  askFor("Your note", { label: "Note", hint: MARKED, value: subject.text, long: true }, (text) =>
    change("notes", subject, text && { ...subject, text }, "Noted."),
  );
}

export function correctSpeaker(quote) {
  const entries = session.answer.sheet.parts.flatMap((part) => part.listings).flatMap((listing) => listing.entries);
  const options = [...new Set(entries.map((entry) => entry.quote.speaker).filter(Boolean))];
  const hint = "Leave it empty if these are the document's own words.";
  askFor("Correct the speaker", { label: "Whose words are these?", hint, value: quote.speaker ?? "", options }, (name) =>
    change("speakers", { quote }, { quote, speaker: name || null }, "Speaker corrected."),
  );
}

export async function change(list, old, item, message) {
  const done = await edit((choices) => {
    choices.delete(keyFor(list, old));
    if (item) put(choices, list, item);
  }, message);
  // The button that had the focus has been drawn anew.
  if (done) setTimeout(() => document.activeElement === document.body && byId("answer").focus({ preventScroll: true }));
  return done;
}
