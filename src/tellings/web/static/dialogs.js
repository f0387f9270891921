// Modal dialogs. The browser keeps focus inside one, closes it on Escape and gives focus back.

import { button, element } from "./dom.js";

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
    if (event.target === dialog && !inside) close();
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
export function choose(title, choices) {
  const option = ({ label, hint, className, act }) =>
    button(
      [element("b", {}, label), hint && element("span", { dir: "auto" }, hint)],
      () => {
        closeDialogs();
        act();
      },
      { class: `choice ${className ?? ""}` },
    );
  openDialog(title, "small", choices.map(option)).querySelector(".choice")?.focus();
}
