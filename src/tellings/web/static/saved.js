// Saving a report under a name, and the list of those saved.

import { call, send } from "./api.js";
import { openDialog, showDialogError } from "./dialogs.js";
import { button, byId, element } from "./dom.js";
import { announce, showError } from "./feedback.js";
import { openSaved, session, setSaved } from "./session.js";

const LONGEST_NAME = 200;

export function saveReport() {
  const { step, answer } = session;
  const name = element("input", {
    type: "text",
    required: true,
    maxlength: LONGEST_NAME,
    value: step.saved?.name ?? [...answer.sheet.title].slice(0, LONGEST_NAME / 2).join(""),
  });
  const submit = async (event) => {
    event.preventDefault();
    const replacing = step.saved && event.submitter?.value !== "copy";
    const [method, path] = replacing ? ["PUT", `reports/${step.saved.id}`] : ["POST", "reports"];
    try {
      setSaved(await call(method, path, { name: name.value, answer: answer.id }));
    } catch (error) {
      return showDialogError(dialog, error);
    }
    dialog.close();
    byId("save").focus();
    announce("Saved. This page's address now opens the report.");
  };
  const dialog = openDialog(
    "Save the report",
    "small",
    element(
      "form",
      { submit },
      element("label", {}, "Name", name),
      element(
        "div",
        { class: "row" },
        element("button", { class: "primary" }, "Save"),
        step.saved && element("button", { value: "copy" }, "Save as a new report"),
      ),
    ),
  );
  name.focus();
  name.select();
}

export async function showSaved() {
  const shelf = await call("GET", "reports").catch(showError);
  if (!shelf) return;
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
      if (session.step.saved?.id === report.id) setSaved(null);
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
        element("p", { class: "caption" }, `${report.kind} · ${when}`),
      ),
      button("Delete", remove, { class: "quiet", "aria-label": `Delete ${report.name}` }),
    );
  };
  const dialog = openDialog(
    "Saved reports",
    "small",
    shelf.problems.map(({ reason }) => element("p", { class: "note" }, reason)),
    shelf.reports.length
      ? element("ul", { class: "rows" }, shelf.reports.map(row))
      : element("p", { class: "summary" }, "None yet. Ask a question, then choose Save."),
  );
}
