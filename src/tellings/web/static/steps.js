// Steps in the browser's history, and what outlasts a reload.
//
// An open reader has an entry of its own, marked `reader`, so that Back closes it. Closed any other
// way, its entry stays as a spare: taking it out is asynchronous, and would race with the next step.

let onReaderEntry = Boolean(history.state?.reader);

export function presentStep() {
  const id = location.pathname.match(/^\/reports\/([^/]+)$/)?.[1];
  const { reader, ...step } = history.state ?? (id ? { saved: { id } } : {});
  return { id: crypto.randomUUID(), ...step };
}

export function replaceStep(step) {
  history.replaceState({ ...step, reader: onReaderEntry }, "", address(step));
}

export function pushStep(step) {
  history[onReaderEntry ? "replaceState" : "pushState"](step, "", address(step));
  onReaderEntry = false;
  if (readerIsOpen()) enterReader();
}

export function enterReader() {
  if (!onReaderEntry) history.pushState({ ...history.state, reader: true }, "");
  onReaderEntry = true;
}

// After Back or Forward. Tells whether that only left the reader's entry for the step beneath it.
export function leftReader(shown) {
  const left = onReaderEntry && !history.state?.reader && history.state?.id === shown.id;
  onReaderEntry = Boolean(history.state?.reader);
  if (left && !readerIsOpen()) history.back();
  return left;
}

export function keepForReload(name, value) {
  if (value) sessionStorage.setItem(name, JSON.stringify(value));
  else sessionStorage.removeItem(name);
}

export function keptForReload(name) {
  const kept = JSON.parse(sessionStorage.getItem(name));
  sessionStorage.removeItem(name);
  return performance.getEntriesByType("navigation")[0]?.type === "reload" ? kept : null;
}

const readerIsOpen = () => Boolean(document.querySelector("dialog.reader[open]"));
const address = (step) => (step.saved ? `/reports/${step.saved.id}` : "/");
