// Which source told which account when. Each source opens at its first sentence of the account.

import { button, element, tone } from "./dom.js";
import { openQuote } from "./reader.js";

export function timeline(sheet) {
  const accounts = sheet.parts[0].listings;
  const head = accounts.map(({ label, claim, account }) =>
    element("th", { scope: "col", class: tone(account), title: claim }, label),
  );
  const cell = (tellings, index) =>
    element(
      "td",
      { class: tone(index), "data-label": accounts[index].label },
      tellings.map(({ label, quote }) => button(label, () => openQuote(quote, accounts[index].under), { class: "chip" })),
    );
  const rows = sheet.timeline.map((day) =>
    element("tr", {}, element("th", { scope: "row" }, day.date), day.accounts.map(cell)),
  );
  return element(
    "section",
    { class: "part timeline" },
    element("h2", { class: "heading" }, "Who told it when"),
    element(
      "table",
      {},
      element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Date"), head)),
      element("tbody", {}, rows),
    ),
  );
}
