// The Pin, Move and Drop buttons of a quote.

import { choose } from "./dialogs.js";
import { button, element, tone } from "./dom.js";
import { drop, isPinned, pin, release } from "./edits.js";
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
  return element(
    "span",
    { class: "actions", role: "group", "aria-label": "Edit this quote" },
    under !== null && pinButton,
    elsewhere.length > 0 && button("Move", move, { "aria-haspopup": "dialog" }),
    button("Drop", () => drop(quote), { title: "Leave it out of the report" }),
  );
}

export function destinations() {
  const { sheet } = session.answer;
  const places = new Map();
  const above = [];
  for (const part of sheet.parts) {
    above.splice(part.level - 1, Infinity, part.heading);
    for (const { under, label, claim, account } of part.listings) {
      if (under === null) continue;
      const place =
        part.role === "section"
          ? { label: part.heading || sheet.title, hint: above.slice(0, -1).join(" › ") }
          : { label: label || part.heading, hint: claim, className: tone(account) };
      places.set(under, { under, ...place });
    }
  }
  return [...places.values()];
}
