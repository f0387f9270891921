// A quote highlighted in its document, with where it came from.

import { actions } from "./actions.js";
import { call } from "./api.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { button, element } from "./dom.js";
import { showError } from "./feedback.js";

// `documentId` is the quote's own document, or one of its copies.
export async function openQuote(quote, under, documentId = quote.document) {
  let view;
  try {
    view = await call("POST", "readings", { quote, document: documentId });
  } catch (error) {
    closeDialogs();
    return showError(error);
  }
  closeDialogs();
  const highlight = view.quote && element("mark", {}, view.quote);
  const text = element(
    "div",
    { class: "document", dir: "auto", tabindex: 0, role: "document", "aria-label": "The document's text" },
    view.before,
    highlight,
    view.after,
  );
  const copies = view.copies.map(([id, name]) => button(name, () => openQuote(quote, under, id), { class: "link" }));
  const fact = (name, value) => [element("dt", {}, name), element("dd", { dir: "auto" }, value)];
  openDialog(
    view.title,
    "reader",
    element("dl", {}, view.facts.flatMap((pair) => fact(...pair)), copies.length > 0 && fact("Also in", copies)),
    view.cautions.map((caution) => element("p", { class: "note" }, caution)),
    text,
    element(
      "footer",
      {},
      view.original
        ? element("a", { href: view.original, target: "_blank", rel: "noopener" }, "Open the original")
        : element("span", { class: "caption" }, "The original file is not on this computer."),
      actions(quote, under),
    ),
  );
  text.focus();
  if (highlight) highlight.scrollIntoView({ block: "center" });
}
