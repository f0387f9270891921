// Starts the page.

import { byId } from "./dom.js";
import { announce, showError } from "./feedback.js";
import { setUpFilters } from "./filters.js";
import { showFirstLook } from "./first_look.js";
import { fillForm, focusQuestion, keystrokes, restoreTyping, setUpForm } from "./form.js";
import { setUpKeys } from "./keys.js";
import { loadLibrary, showLibrary } from "./library.js";
import { report } from "./report.js";
import { showSaved } from "./saved_list.js";
import { cancel, session, start } from "./session.js";

function draw() {
  const { step, answer } = session;
  const atStart = !step.question && !step.saved;
  // The start screen lists the events. Until they come, or if there are none, it explains the tabs.
  const shown = atStart && answer?.sheet.empty ? null : answer;
  byId("welcome").hidden = Boolean(shown);
  byId("answer").replaceChildren(shown ? report(shown) : "");
  document.title = shown && !atStart ? `${shown.sheet.title} · Tellings` : "Tellings";
  if (shown) announce(shown.sheet.summary);
  if (!answer && document.activeElement === document.body) focusQuestion();
  // Each question follows the folder's changes, so the counts may have moved.
  loadLibrary({ follow: false }).catch(showError);
}

setUpForm();
setUpFilters();
setUpKeys();
byId("show-library").addEventListener("click", showLibrary);
byId("show-saved").addEventListener("click", showSaved);
byId("cancel").addEventListener("click", () => {
  cancel();
  focusQuestion();
});
byId("skip").addEventListener("click", (event) => {
  event.preventDefault();
  byId("answer").focus();
});
start({ draw, fillForm, keystrokes, meanwhile: showFirstLook });
restoreTyping();
