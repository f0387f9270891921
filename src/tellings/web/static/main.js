// Starts the page.

import { byId } from "./dom.js";
import { announce, showError } from "./feedback.js";
import { setUpFilters } from "./filters.js";
import { focusQuestion, setUpForm, writeQuestion } from "./form.js";
import { setUpKeys } from "./keys.js";
import { loadLibrary, showLibrary } from "./library.js";
import { report } from "./report.js";
import { showSaved } from "./saved.js";
import { session, start } from "./session.js";

function draw() {
  const { answer } = session;
  byId("welcome").hidden = Boolean(answer);
  byId("answer").replaceChildren(answer ? report(answer) : "");
  document.title = answer ? `${answer.sheet.title} · Tellings` : "Tellings";
  if (answer) {
    writeQuestion(answer.question);
    announce(answer.sheet.summary);
  } else {
    focusQuestion();
  }
  // Each question follows the folder's changes, so the counts may have moved.
  loadLibrary().catch(showError);
}

setUpForm();
setUpFilters();
setUpKeys();
byId("show-library").addEventListener("click", showLibrary);
byId("show-saved").addEventListener("click", showSaved);
byId("skip").addEventListener("click", (event) => {
  event.preventDefault();
  byId("answer").focus();
});
start(draw);
