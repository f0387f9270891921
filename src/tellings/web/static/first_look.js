// While a slow question is being answered, the passages that match its words can already be read.

import { call } from "./api.js";
import { byId, element } from "./dom.js";
import { quoteFigure } from "./quote.js";

const WAIT_MS = 1500;
const PASSAGES = 5;

export function showFirstLook({ kind, text, about, claims, filters }, signal) {
  const words = { accounts: [text, ...claims], said: [text, about], scenario: [text] }[kind]?.join(" ").trim();
  if (!words) return;
  const panel = byId("first-look");
  const look = async () => {
    const search = { kind: "search", text: words, limit: PASSAGES, filters };
    const found = await call("POST", "answers", search, signal).catch(() => null);
    const entries = found?.sheet.parts[0]?.listings[0].entries;
    if (signal.aborted || !entries) return;
    panel.replaceChildren(
      element("h2", { class: "label" }, "While you wait"),
      element("p", { class: "caption" }, "These passages match your words. They are not the answer."),
      element("div", { class: "listing quotes" }, entries.map((entry) => quoteFigure(entry, null, found.id))),
    );
    panel.hidden = false;
  };
  const timer = setTimeout(look, WAIT_MS);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    panel.replaceChildren();
    panel.hidden = true;
  });
}
