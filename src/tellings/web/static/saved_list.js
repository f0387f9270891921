// The list of saved reports: this folder's, and those of any other.

import { call, send } from "./api.js";
import { openDialog, showDialogError } from "./dialogs.js";
import { button, element, paragraphs } from "./dom.js";
import { showError } from "./feedback.js";
import { openSaved, session, setSaved } from "./session.js";

export async function showSaved() {
  const saved = await call("GET", "reports").catch(showError);
  if (!saved) return;
  const row = (report) => {
    const open = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dialog.close();
      openSaved(report.id);
    };
    const remove = async () => {
      if (!confirm(`Delete “${report.name}”? This cannot be undone.`)) return;
      try {
        await send("DELETE", `reports/${report.id}`);
      } catch (error) {
        return showDialogError(dialog, error);
      }
      if (session.step.saved?.id === report.id && session.answer) setSaved(null);
      dialog.close();
      showSaved();
    };
    const when = new Date(report.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return element(
      "li",
      {},
      element(
        "div",
        {},
        element("a", { href: `/reports/${report.id}`, click: open, dir: "auto" }, report.name),
        paragraphs("caption", `${report.kind} · ${when}`, saved.elsewhere.includes(report) && report.source),
      ),
      button("Delete", remove, { class: "quiet", "aria-label": `Delete ${report.name}` }),
    );
  };
  const rows = (reports) => element("ul", { class: "rows" }, reports.map(row));
  const others = (heading, matches) => {
    const reports = saved.elsewhere.filter((report) => report.matches === matches);
    return reports.length > 0 && element("section", { "aria-label": heading }, element("h3", {}, heading), rows(reports));
  };
  const dialog = openDialog(
    "Saved reports",
    "small",
    paragraphs("note", ...saved.problems.map(({ reason }) => reason)),
    saved.reports.length ? rows(saved.reports) : element("p", { class: "summary" }, "None yet here. Ask a question, then choose Save."),
    others("For the same documents, in another place", true),
    others("For other documents", false),
  );
}
