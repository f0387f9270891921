// What the page is showing. Each question and each edit is a step in the browser's history,
// so Back undoes it and a reload keeps it.
//
// A step is {question, saved, edited}. `saved` is the {id, name} of the report that it belongs to.
// A step with no question shows that report as it was saved.

import { call } from "./api.js";
import { showError, withProgress } from "./feedback.js";

export const session = { step: {}, answer: null };
let draw;
let latest = 0;

export function start(onChange) {
  draw = onChange;
  addEventListener("popstate", restore);
  // The token is in a cookie by now. Keep it out of bookmarks and screen shares.
  history.replaceState(history.state, "", location.pathname);
  return restore();
}

export function ask(question, { sameReport = false, edited = false } = {}) {
  return show({ question, saved: sameReport ? session.step.saved : null, edited }, "pushState");
}

export function openSaved(id) {
  return show({ saved: { id } }, "pushState");
}

export function setSaved(saved) {
  session.step = saved ? { saved } : { question: session.answer.question };
  history.replaceState(session.step, "", address(session.step));
  draw();
}

function restore() {
  const id = location.pathname.match(/^\/reports\/([^/]+)$/)?.[1];
  return show(history.state ?? (id ? { saved: { id } } : {}), "replaceState");
}

async function show(step, record) {
  const mine = ++latest;
  showError(null);
  try {
    const shown = await withProgress(load(step));
    if (mine !== latest) return false;
    Object.assign(session, shown);
    history[record](shown.step, "", address(shown.step));
    draw();
    return true;
  } catch (error) {
    if (mine !== latest) return false;
    if (!session.answer) draw();
    showError(error);
    return false;
  }
}

async function load(step) {
  if (step.question) return { step, answer: await call("POST", "answers", step.question) };
  if (!step.saved) return { step, answer: null };
  const { report, answer } = await call("GET", `reports/${step.saved.id}`);
  return { step: { saved: report }, answer };
}

function address(step) {
  return step.saved ? `/reports/${step.saved.id}` : "/";
}
