// The question form.

import { byId } from "./dom.js";
import { offerSplit, readFilters, writeFilters } from "./filters.js";
import { ask, session } from "./session.js";

const PROMPTS = {
  accounts: ["Event or question", "Name an event, or ask what happened"],
  scenario: ["Claim", "Type one claim, as a sentence"],
  search: ["Words", "Words to look for"],
};
const form = byId("ask");
const controls = form.elements;

export function setUpForm() {
  form.addEventListener("change", showKind);
  form.addEventListener("submit", submit);
  controls.outline.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  for (const way of document.querySelectorAll(".way")) {
    way.addEventListener("click", () => {
      controls.kind.value = way.dataset.kind;
      showKind();
      focusQuestion();
    });
  }
  showKind();
}

export function focusQuestion() {
  textControl().focus();
}

export function writeQuestion(question) {
  controls.kind.value = question.kind;
  textControl().value = question.text;
  controls.claims.value = question.claims.join("\n");
  byId("claims").open = question.claims.length > 0;
  for (const name of ["phrase", "disputes"]) controls[name].checked = question[name];
  for (const name of ["limit", "sentences", "per_heading"]) controls[name].value = question[name] ?? "";
  offerSplit(question.by ?? "");
  writeFilters(question.filters);
  showKind();
}

function textControl() {
  return controls.kind.value === "outline" ? controls.outline : controls.text;
}

function showKind() {
  const kind = controls.kind.value;
  for (const part of form.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.split(" ").includes(kind);
    for (const control of part.querySelectorAll("input")) control.disabled = part.hidden;
  }
  if (PROMPTS[kind]) [controls.text.ariaLabel, controls.text.placeholder] = PROMPTS[kind];
}

function submit(event) {
  event.preventDefault();
  const number = (name) => (!controls[name].disabled && controls[name].valueAsNumber) || undefined;
  const question = {
    kind: controls.kind.value,
    text: textControl().value,
    claims: controls.claims.value.split("\n").map((claim) => claim.trim()).filter(Boolean),
    phrase: controls.phrase.checked,
    disputes: controls.disputes.checked,
    limit: number("limit"),
    sentences: number("sentences"),
    per_heading: number("per_heading"),
    by: controls.by.value || null,
    filters: readFilters(),
  };
  // Other filters, options or headings leave it the same report, and its edits stand.
  const previous = session.answer?.question;
  const sameReport = previous?.kind === question.kind && firstLine(previous.text) === firstLine(question.text);
  ask(sameReport ? { ...question, edits: previous.edits, order: previous.order } : question, { sameReport });
}

function firstLine(text) {
  return text.trim().split("\n")[0].trim();
}
