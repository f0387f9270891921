// A quote highlighted in its document, with where it came from.

import { actions } from "./actions.js";
import { call } from "./api.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { button, element } from "./dom.js";
import { showError } from "./feedback.js";
import { session } from "./session.js";
import { enterReader } from "./steps.js";

let latest = 0;

// `documentId` is the quote's own document, or one of its copies.
// A quote from another `answer` than the one on show can be read, but not edited.
export async function openQuote(quote, under, { documentId = quote.document, answer = session.answer.id } = {}) {
  const mine = ++latest;
  let view;
  try {
    view = await call("POST", "readings", { quote, document: documentId, answer });
  } catch (error) {
    closeDialogs();
    return showError(error);
  }
  if (mine !== latest) return;
  closeDialogs();
  const highlight = view.quote && element("mark", {}, view.quote);
  const text = element(
    "div",
    { class: "document", dir: "auto", tabindex: 0, role: "document", "aria-label": "The document's text" },
    view.before,
    highlight,
    view.after,
  );
  const copies = view.copies.map(([id, name]) => button(name, () => openQuote(quote, under, { documentId: id, answer }), { class: "link" }));
  const fact = (name, value) => [element("dt", {}, name), element("dd", { dir: "auto" }, value)];
  openDialog(
    view.title,
    "reader",
    element("dl", {}, view.facts.flatMap((pair) => fact(...pair)), copies.length > 0 && fact("Also in", copies)),
    view.cautions.map((caution) => element("p", { class: view.gone ? "note gone" : "note" }, caution)),
    text,
    element(
      "footer",
      {},
      view.original
        ? element("a", { href: view.original, target: "_blank", rel: "noopener" }, "Open the original")
        : element("span", { class: "caption" }, "The original file is not on this computer."),
      view.link && element("a", { href: view.link, target: "_blank", rel: "noreferrer" }, "Open on the web"),
      answer === session.answer?.id && actions(quote, under),
    ),
  );
  enterReader();
  text.focus();
  if (highlight) highlight.scrollIntoView({ block: "center" });
}
