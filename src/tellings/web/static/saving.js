// Saving a report under a name, and what to do when it has been saved elsewhere meanwhile.

import { call } from "./api.js";
import { choicesOf, merged, withChoices } from "./choices.js";
import { choose, openDialog, showDialogError } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { applyEdits } from "./edits.js";
import { announce, showError } from "./feedback.js";
import { isAsSaved, session, setSaved, withBase } from "./session.js";

const LONGEST_NAME = 200;

export function saveReport() {
  const { step, answer } = session;
  const name = element("input", {
    type: "text",
    required: true,
    maxlength: LONGEST_NAME,
    value: step.saved?.name ?? [...answer.sheet.title].slice(0, LONGEST_NAME / 2).join(""),
  });
  let saving = false;
  const submit = async (event) => {
    event.preventDefault();
    if (saving) return;
    saving = true;
    try {
      await save(name.value, event.submitter?.value === "copy" ? null : session.step.saved, () => dialog.close());
    } catch (error) {
      saving = false;
      if (error.status !== 409) return showDialogError(dialog, error);
      dialog.close();
      settle(name.value, error.message);
    }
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

// `over` is the {id, version} of the report to replace, if any.
async function save(name, over, close) {
  const { answer } = session;
  const body = { name, answer: answer.id, version: over?.version };
  const label = await call(over ? "PUT" : "POST", over ? `reports/${over.id}` : "reports", body);
  close?.();
  if (session.answer !== answer) return announce(`Saved “${name}”.`); // Another answer came meanwhile.
  setSaved(label);
  byId("save").focus();
  announce("Saved. This page's address now opens the report.");
}

function settle(name, explanation) {
  const { id } = session.step.saved;
  const choice = (label, hint, act) => ({ label, hint, act: () => act().catch(showError) });
  choose(
    "It has been saved elsewhere",
    [
      choice("Merge", "Keep both sets of edits. Where both changed one thing, this tab's choice stands.", () => merge(name)),
      choice("Keep both reports", "Save this one as a new report.", () => save(name, null)),
      choice("Replace it", "The other edits are lost.", () => save(name, { id })),
    ],
    explanation,
  );
}

async function merge(name) {
  const { step, answer: mine } = session;
  const { report, answer: theirs } = await call("GET", `reports/${step.saved.id}`);
  const choices = merged(choicesOf(step.saved.base), choicesOf(mine.question), choicesOf(theirs.question));
  // The other tab's answer is the one to build on, unless this tab has asked anew.
  const order = [...mine.question.order, ...theirs.question.order];
  const question = withChoices(isAsSaved() ? theirs.question : { ...mine.question, order }, choices);
  const named = name === step.saved.name ? report.name : name;
  if (await applyEdits(question, true, { answer: theirs, saved: withBase(report, theirs) })) await save(named, report);
}
