// Progress, errors, and what a screen reader is told.

import { call } from "./api.js";
import { byId } from "./dom.js";

const POLL_MS = 400;
let running = 0;
let timer;

export function announce(message) {
  byId("announcer").textContent = message;
}

export function showError(error) {
  const alert = byId("error");
  alert.textContent = error?.message ?? "";
  alert.hidden = !error;
  if (error) alert.scrollIntoView({ block: "nearest" });
}

export async function withProgress(work) {
  if (running++ === 0) {
    byId("answer").ariaBusy = "true";
    timer = setInterval(poll, POLL_MS);
  }
  try {
    return await work;
  } finally {
    if (--running === 0) {
      clearInterval(timer);
      byId("answer").ariaBusy = "false";
      byId("progress").hidden = true;
    }
  }
}

async function poll() {
  const step = await call("GET", "progress").catch(() => null);
  if (!running) return;
  const bar = byId("progress").querySelector("progress");
  const figures = [step?.done, step?.total].filter(Boolean).map((number) => number.toLocaleString("en"));
  if (step?.total) Object.assign(bar, { max: step.total, value: step.done });
  else bar.removeAttribute("value");
  byId("task").textContent = step?.done ? `${step.task}: ${figures.join(" of ")}` : `${step?.task ?? "Working"}…`;
  byId("progress").hidden = false;
}
