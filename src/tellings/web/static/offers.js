// Where the page had to guess what was meant, it says so and offers the other reading.

import { choicesOf, merged, withChoices } from "./choices.js";
import { counted, element, link } from "./dom.js";
import { askInstead } from "./form.js";
import { ask, session } from "./session.js";

export function offers() {
  return [editsLeftBehind(), titleOrHeading()].filter(Boolean).map((parts) => element("p", { class: "note offer" }, parts));
}

function editsLeftBehind() {
  const { step, answer } = session;
  if (!step.leftBehind) return null;
  const { work, after } = step.leftBehind;
  const choices = merged(new Map(), choicesOf(answer.question), choicesOf(work));
  const bring = () => ask(withChoices({ ...answer.question, order: work.order }, choices), { after, edited: true });
  return [`This is a new question, so it starts without your ${counted(choices.size, "edit")}. `, link("Bring my edits here", bring)];
}

function titleOrHeading() {
  const { question, result } = session.answer;
  const lines = question.text.split("\n").filter((line) => line.trim());
  const plain = question.kind === "outline" && lines.length > 1 && lines.every((line, n) => line.trim() === result.sections[n]?.path.at(-1));
  if (!plain || result.sections.some(({ path }) => path.length > 2) || lines.some((line) => /^\s/.test(line))) return null;
  const allHeadings = () => askInstead({ ...question, text: lines.map((line) => `- ${line}`).join("\n") });
  return [
    `The first line was taken as the title, which leaves ${counted(lines.length - 1, "heading")}. `,
    link("Make every line a heading", allHeadings),
  ];
}
