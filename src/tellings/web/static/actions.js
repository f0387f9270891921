// The buttons of a quote: Pin, Move, Drop and More.

import { choose } from "./dialogs.js";
import { button, element, tone } from "./dom.js";
import { drop, isPinned, pin, release } from "./edits.js";
import { addNote, correctSpeaker } from "./own_words.js";
import { session } from "./session.js";

// `under` names the list that the quote stands in, or is null if that list takes no pins.
export function actions(quote, under) {
  const elsewhere = destinations().filter((place) => place.under !== under);
  const move = () =>
    choose(
      "Move the quote to",
      elsewhere.map((place) => ({ ...place, act: () => pin(quote, place.under, `Moved to ${place.label}.`) })),
    );
  const pinButton = isPinned(quote)
    ? button("Unpin", () => release(quote))
    : button("Pin", () => pin(quote, under, "Pinned."), { title: "Keep it here, whatever else changes" });
  const more = () =>
    choose("Add to the quote", [
      { label: "Add a note", hint: "It is marked as your own words.", act: () => addNote({ quote }) },
      { label: "Correct the speaker", hint: "The citation will say that you did.", act: () => correctSpeaker(quote) },
    ]);
  // A verdict would be false without the quotes that it rests on, and an event needs its title.
  const droppable = !["check", "events"].includes(session.answer.question.kind);
  return element(
    "span",
    { class: "actions", role: "group", "aria-label": "Edit this quote" },
    under !== null && pinButton,
    elsewhere.length > 0 && button("Move", move, { "aria-haspopup": "dialog" }),
    droppable && button("Drop", () => drop(quote), { title: "Leave it out of the report" }),
    button("More", more, { "aria-haspopup": "dialog", title: "Add a note, or correct the speaker" }),
  );
}

export function destinations() {
  const { sheet } = session.answer;
  const places = new Map();
  const above = [];
  for (const part of sheet.parts) {
    above.splice(part.level - 1, Infinity, part.heading);
    for (const { under, label, name, claim, account } of part.listings) {
      if (under === null) continue;
      const place =
        part.role === "section"
          ? { label: part.heading || sheet.title, hint: above.slice(0, -1).join(" › ") }
          : { label: label || part.heading, hint: name || claim, className: tone(account) };
      places.set(under, { under, ...place });
    }
  }
  return [...places.values()];
}
