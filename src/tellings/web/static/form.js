// The question form. Only going to another step ever fills it in: an answer that arrives does not.

import { choicesOf } from "./choices.js";
import { byId } from "./dom.js";
import { readDraft } from "./drafts.js";
import { showError } from "./feedback.js";
import { offerSplit, readFilters, writeFilters } from "./filters.js";
import { isSameReport } from "./same_report.js";
import { ask, session } from "./session.js";
import { keepForReload, keptForReload } from "./steps.js";

const PROMPTS = {
  accounts: ["Event or question", "Name an event, or ask what happened"],
  said: ["Speaker", "A person or a body, or nothing for all speakers"],
  scenario: ["Claim", "Type one claim, as a sentence"],
  search: ["Words", "Words to look for"],
};
const form = byId("ask");
const controls = form.elements;
let typed = 0;
let unsent = false;

export const keystrokes = () => typed;

export function setUpForm() {
  form.addEventListener("change", showKind);
  form.addEventListener("input", noteTyping);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  for (const area of [controls.outline, controls.draft]) {
    area.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    });
  }
  controls.upload.addEventListener("change", upload);
  for (const way of document.querySelectorAll(".way")) {
    way.addEventListener("click", () => {
      controls.kind.value = way.dataset.kind;
      showKind();
      focusQuestion();
    });
  }
  addEventListener("pagehide", () => keepForReload("typed", unsent && readQuestion()));
  showKind();
}

export function restoreTyping() {
  const question = keptForReload("typed");
  if (!question) return;
  fillForm(question);
  noteTyping();
}

export function focusQuestion() {
  (textControl() ?? byId("submit")).focus();
}

// Puts a question in the form and asks it, as if it had been typed.
export function askInstead(changes) {
  fillForm({ ...readQuestion(), filters: session.answer.question.filters, ...changes });
  scrollTo(0, 0);
  submit();
}

export function fillForm(question) {
  controls.kind.value = question.kind;
  if (textControl()) textControl().value = question.text;
  controls.claims.value = question.claims.join("\n");
  byId("claims").open = question.claims.length > 0;
  for (const name of ["phrase", "disputes"]) controls[name].checked = question[name];
  for (const name of ["limit", "sentences", "per_heading", "about"]) controls[name].value = question[name] ?? "";
  offerSplit(question.by ?? "");
  writeFilters(question.filters);
  showKind();
  unsent = false;
}

function noteTyping() {
  typed++;
  unsent = true;
}

function textControl() {
  const kind = controls.kind.value;
  return kind === "events" ? null : ({ outline: controls.outline, check: controls.draft }[kind] ?? controls.text);
}

function showKind() {
  const kind = controls.kind.value;
  for (const part of form.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.split(" ").includes(kind);
    for (const control of part.querySelectorAll("input")) control.disabled = part.hidden;
  }
  if (PROMPTS[kind]) [controls.text.ariaLabel, controls.text.placeholder] = PROMPTS[kind];
}

function readQuestion() {
  const count = (control) => (control.validity.valid && !control.disabled && control.valueAsNumber) || Number(control.defaultValue) || null;
  return {
    kind: controls.kind.value,
    text: textControl()?.value ?? "",
    claims: controls.claims.value.split("\n").map((claim) => claim.trim()).filter(Boolean),
    about: controls.about.value.trim() || null,
    phrase: controls.phrase.checked,
    disputes: controls.disputes.checked,
    limit: count(controls.limit),
    sentences: count(controls.sentences),
    per_heading: count(controls.per_heading),
    by: controls.by.value || null,
    filters: readFilters(),
  };
}

async function submit() {
  const question = readQuestion();
  const before = session.answer?.question;
  const work = before && { edits: before.edits, own_words: before.own_words, order: before.order };
  const leftBehind = before?.kind === question.kind && choicesOf(before).size ? { work, after: session.answer.id } : null;
  const typedSoFar = typed;
  const answered = before && isSameReport(before, question) ? ask({ ...question, ...work }, { sameReport: true }) : ask(question, { leftBehind });
  if ((await answered) && typed === typedSoFar) unsent = false;
}

async function upload() {
  const [file] = controls.upload.files;
  if (!file) return;
  controls.upload.value = ""; // The same file may be chosen again, once it has been edited.
  try {
    const { text, unread } = await readDraft(file);
    controls.draft.value = text;
    noteTyping();
    if (unread.length) showError(new Error(`Part of “${file.name}” was not read. Choose Ask to check the rest.\n${unread.join("\n")}`));
    else if (controls.kind.value === "check") submit();
  } catch (error) {
    showError(error);
  }
}
