// Drafts as files. The server keeps none, so a Word draft is sent again to get its comments.

import { send } from "./api.js";
import { element } from "./dom.js";

// The server's limit. Past it, a browser may report a broken line instead of the refusal.
const MOST_BYTES = 4_000_000;
let uploaded = null;

export async function readDraft(chosen) {
  const file = await copyOf(chosen);
  const draft = await (await sendFile("drafts", file)).json();
  uploaded = { file, text: draft.text };
  return draft;
}

// The Word file that this text came from, if the page still has it.
export function wordFileOf(text) {
  return uploaded?.text === text && /\.docx$/i.test(uploaded.file.name) ? uploaded.file : null;
}

export async function withComments({ id, question }) {
  return sendFile(`answers/${id}/comments`, wordFileOf(question.text) ?? (await copyOf(await pickWordFile())));
}

function pickWordFile() {
  return new Promise((resolve) => {
    element("input", { type: "file", accept: ".docx", change: (event) => resolve(event.target.files[0]) }).click();
  });
}

// A browser refuses to read a chosen file again once it has changed on disk.
async function copyOf(file) {
  if (file.size > MOST_BYTES) throw new Error(`“${file.name}” is larger than the 4 MB that the page takes. Remove its pictures, or paste its text.`);
  return new File([await file.arrayBuffer()], file.name);
}

function sendFile(path, file) {
  return send("POST", `${path}?${new URLSearchParams({ name: file.name })}`, file);
}
