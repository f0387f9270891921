// Modal dialogs. The browser keeps focus inside one, closes it on Escape and gives focus back.

import { button, byId, element } from "./dom.js";

export function openDialog(title, className, ...children) {
  const close = () => dialog.close();
  const dialog = element(
    "dialog",
    { class: className, "aria-label": title, close: () => dialog.remove() },
    element("header", {}, element("h2", { dir: "auto" }, title), button("Close", close, { class: "quiet" })),
    ...children,
  );
  dialog.addEventListener("mousedown", (event) => {
    const box = dialog.getBoundingClientRect();
    const inside = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
    // A stray click must not throw away what has been typed.
    if (event.target === dialog && !inside && event.detail < 2 && !dialog.querySelector("form")) close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of [...document.querySelectorAll("dialog")].reverse()) dialog.close();
}

export function showDialogError(dialog, error) {
  dialog.querySelector("[role=alert]")?.remove();
  dialog.querySelector("header").after(element("p", { class: "note", role: "alert" }, error.message));
}

// Each choice is {label, hint, className, act}.
export function choose(title, choices, explanation) {
  const option = ({ label, hint, className, act }) =>
    button(
      [element("b", {}, label), hint && element("span", { dir: "auto" }, hint)],
      () => {
        closeDialogs();
        act();
      },
      { class: `choice ${className ?? ""}` },
    );
  const dialog = openDialog(title, "small", explanation && element("p", {}, explanation), choices.map(option));
  dialog.querySelector(".choice")?.focus();
}

// Asks for some text. `act` resolves to whether it was taken; if not, the dialog stays, and so does the text.
export function askFor(title, { label, hint, value = "", long = false, options = [] }, act) {
  const input = long ? element("textarea", { rows: 4, dir: "auto" }) : element("input", { type: "text", list: "offered", dir: "auto" });
  input.value = value;
  const done = element("button", { class: "primary" }, "Done");
  const submit = async (event) => {
    event.preventDefault();
    done.disabled = true;
    if (await act(input.value.trim())) return dialog.close();
    done.disabled = false;
    showDialogError(dialog, { message: byId("error").textContent || "That was interrupted. Choose Done again." });
  };
  const dialog = openDialog(
    title,
    "small",
    element(
      "form",
      { submit },
      element("label", {}, label, input),
      element("datalist", { id: "offered" }, options.map((option) => element("option", { value: option }))),
      element("p", { class: "caption" }, hint),
      element("div", { class: "row" }, done),
    ),
  );
  input.focus();
  input.select();
}
