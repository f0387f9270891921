// The list of a report's edits, where any one can be taken back.

import { destinations } from "./actions.js";
import { keyOf } from "./choices.js";
import { counted, element, link } from "./dom.js";
import { release } from "./edits.js";
import { addNote, change } from "./own_words.js";
import { session } from "./session.js";

let open = false;

export function editList() {
  const { question, sheet } = session.answer;
  const { pins, drops, names, notes, speakers } = { ...question.edits, ...question.own_words };
  const counts = [
    pins.length && `${pins.length} pinned`,
    drops.length && `${drops.length} dropped`,
    names.length && `${names.length} renamed`,
    notes.length && counted(notes.length, "note"),
    speakers.length && `${counted(speakers.length, "speaker")} corrected`,
  ].filter(Boolean);
  if (!counts.length) return null;
  const places = new Map(destinations().map((place) => [place.under, place.label]));
  const entries = sheet.parts.flatMap((part) => part.listings).flatMap((listing) => listing.entries);
  const shown = new Set(entries.map((entry) => keyOf(entry.quote)));
  const pinned = ({ quote, under }) => {
    if (!shown.has(keyOf(quote))) return "Pinned, but not in this report";
    return places.get(under) ? `Pinned to ${places.get(under)}` : "Pinned";
  };
  const row = (what, words, ...links) => element("li", {}, element("b", {}, what), element("q", { dir: "auto" }, words), links);
  const remove = (list, item) => link("Remove", () => change(list, item, null, "Edit taken back."));
  return element(
    "details",
    { class: "edits", open, toggle: (event) => (open = event.target.open) },
    element("summary", {}, `Your edits: ${counts.join(", ")}`),
    element(
      "ul",
      {},
      pins.map((pin) => row(pinned(pin), pin.quote.text, link("Unpin", () => release(pin.quote)))),
      drops.map((quote) => row("Dropped", quote.text, link("Restore", () => release(quote)))),
      names.map((named) => row(`Your name for ${places.get(named.under) ?? "an account that is not here"}`, named.name, remove("names", named))),
      notes.map((note) => row("Your note", note.text, link("Rewrite", () => addNote(note)), remove("notes", note))),
      speakers.map((one) => row(one.speaker ? `Given to ${one.speaker}` : "Given to no speaker", one.quote.text, remove("speakers", one))),
    ),
  );
}
