// Progress, errors, and what a screen reader is told.

import { call } from "./api.js";
import { byId } from "./dom.js";

const POLL_MS = 400;

export function announce(message) {
  byId("announcer").textContent = message;
}

export function showError(error) {
  const alert = byId("error");
  alert.textContent = error?.message ?? "";
  alert.hidden = !error;
  if (error) alert.scrollIntoView({ block: "nearest" });
}

// Shows how the server's work under this ticket is going, until `signal` is aborted.
export function showProgress(ticket, signal) {
  const poll = async () => {
    const step = await call("GET", `progress?ticket=${ticket}`, null, signal).catch(() => null);
    if (signal.aborted) return;
    const bar = byId("progress").querySelector("progress");
    const figures = [step?.done, step?.total].filter(Boolean).map((number) => number.toLocaleString("en"));
    if (step?.total) Object.assign(bar, { max: step.total, value: step.done });
    else bar.removeAttribute("value");
    byId("task").textContent = step?.done ? `${step.task}: ${figures.join(" of ")}` : `${step?.task ?? "Working"}…`;
    byId("progress").hidden = false;
    timer = setTimeout(poll, POLL_MS);
  };
  let timer = setTimeout(poll, POLL_MS);
  byId("answer").ariaBusy = "true";
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    byId("answer").ariaBusy = "false";
    byId("progress").hidden = true;
  });
}
