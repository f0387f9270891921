// What the page is showing. Each question and each edit is a step in the browser's history,
// so Back undoes it and a reload keeps it.
//
// A step is {id, question, after, saved, inPlace, edited, leftBehind}.
// - `saved` is the label of the report that it belongs to, with the edits that it was saved with as `base`.
// - With no question, it shows that report as it was saved, or else the start screen.
// - `inPlace` means that the question's edits are made to the saved report, without asking again.
// - `after` is the id of the answer that its edits were made on.

import { call } from "./api.js";
import { closeDialogs } from "./dialogs.js";
import { announce, showError, showProgress } from "./feedback.js";
import { keepForReload, keptForReload, leftReader, presentStep, pushStep, replaceStep } from "./steps.js";

export const session = { step: {}, answer: null };
// What main.js gives: draw(), fillForm(question), keystrokes() and meanwhile(question, signal).
let page;
let pending = null;

export function start(hooks) {
  page = hooks;
  addEventListener("popstate", () => {
    const onlyReader = leftReader(session.step);
    closeDialogs();
    if (onlyReader) return;
    if (history.state?.id === session.step.id && session.answer) stop();
    else restore();
  });
  const unanswered = keptForReload("pending");
  session.step = presentStep();
  // This also drops the token, which is in a cookie by now, from bookmarks and screen shares.
  replaceStep(session.step);
  if (!unanswered) return restore();
  if (unanswered.question) page.fillForm(unanswered.question);
  return show(unanswered);
}

export function ask(question, { sameReport = false, ...more } = {}) {
  const { step, answer } = session;
  const key = asked(question);
  if (!more.edited && pending?.step.question && asked(pending.step.question) === key) return false;
  const saved = sameReport && step.saved?.matches ? step.saved : null;
  const again = !more.edited && step.question && !step.inPlace && asked(step.question) === key;
  const next = { question, saved, after: sameReport ? answer.id : "", ...more };
  return again ? show({ ...step, ...next }, { record: replaceStep }) : show(next);
}

// Makes edits to an answer where it stands. `refused` is called if it would have to be worked out again.
export function amend(question, refused, { answer = session.answer, saved = session.step.saved } = {}) {
  const step = { question, saved, after: answer.id, inPlace: isAsSaved(), edited: true };
  const load = async ({ signal }) => ({ step, answer: await editAnswer(answer.id, question, signal) });
  return show(step, { load, refused });
}

export function isAsSaved() {
  const { saved, question, inPlace } = session.step;
  return Boolean(saved && (inPlace || !question));
}

export function openSaved(id) {
  return show({ saved: { id } }, { fill: true });
}

export function setSaved(label) {
  const { step, answer } = session;
  session.step = label ? { id: step.id, saved: withBase(label, answer) } : { id: step.id, question: answer.question, after: answer.id };
  replaceStep(session.step);
  page.draw();
}

// Hanging up is what stops the server's work.
export function cancel() {
  const interrupted = pending;
  stop();
  announce("Cancelled.");
  if (interrupted) fallBack(interrupted.step);
}

// A question without what was done to its answer.
export function asked({ edits, own_words, order, ...question }) {
  return JSON.stringify(question, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}

function stop() {
  pending?.controller.abort();
  pending = null;
  keepForReload("pending", null);
}

function restore() {
  const step = presentStep();
  if (!step.question && !step.saved) {
    Object.assign(session, { step, answer: null });
    page.draw();
  }
  const undoing = step.question && session.answer && asked(step.question) === asked(session.answer.question);
  if (step.question && !undoing) page.fillForm(step.question);
  return show(step, { record: replaceStep, fill: Boolean(step.saved && !step.question) });
}

async function show(step, { record = pushStep, load = (job) => loadStep(step, job), fill = false, refused } = {}) {
  stop();
  const mine = (pending = { step, controller: new AbortController() });
  const job = { ticket: crypto.randomUUID(), signal: mine.controller.signal };
  const keystrokes = page.keystrokes();
  if (record === pushStep) keepForReload("pending", step);
  showError(null);
  showProgress(job.ticket, job.signal);
  if (step.question && !step.edited) page.meanwhile(step.question, job.signal);
  try {
    const shown = await load(job);
    if (pending !== mine) return false;
    stop();
    const same = session.answer && asked(session.answer.question) === asked(shown.answer.question);
    const now = step.question ? { question: shown.answer.question, after: shown.answer.id } : {};
    session.step = { id: crypto.randomUUID(), ...shown.step, ...now };
    session.answer = shown.answer;
    record(session.step);
    if (fill && !same && page.keystrokes() === keystrokes) page.fillForm(shown.answer.question);
    page.draw();
    return true;
  } catch (error) {
    if (pending !== mine) return false;
    stop();
    // With no status the line was cut, as a reload does, and the question is still wanted.
    if (!error.status && record === pushStep) keepForReload("pending", step);
    if (error.status === 409 && refused) return refused(error);
    if (error.status) fallBack(step);
    showError(error);
    return false;
  }
}

// After a step that was not reached, the page shows the one that the history stands at.
function fallBack(unreached) {
  const step = presentStep();
  if (step.id === session.step.id && session.answer) return;
  if (step.id !== unreached.id && (step.question || step.saved)) return void show(step, { record: replaceStep });
  Object.assign(session, { step, answer: null });
  page.draw();
}

async function loadStep(step, { ticket, signal }) {
  const query = new URLSearchParams({ ticket, after: step.after ?? "" });
  if (step.question && !step.inPlace) return { step, answer: await call("POST", `answers?${query}`, step.question, signal) };
  if (!step.saved) return { step, answer: await call("GET", `events?${query}`, null, signal) };
  const { report, answer } = await call("GET", `reports/${step.saved.id}?${query}`, null, signal);
  if (step.inPlace) return { step, answer: await editAnswer(answer.id, step.question, signal) };
  return { step: { ...step, saved: withBase(report, answer) }, answer };
}

function editAnswer(id, { edits, own_words }, signal) {
  return call("POST", `answers/${id}/edits`, { edits, own_words }, signal);
}

export function withBase(label, { question: { edits, own_words } }) {
  return { ...label, base: { edits, own_words } };
}
