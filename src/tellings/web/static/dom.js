// Making elements. Strings only ever become text nodes, so a document's words cannot become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value === true) made.setAttribute(name, "");
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function button(label, click, attributes = {}) {
  return element("button", { type: "button", click, ...attributes }, label);
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function tone(account) {
  return account === null ? "" : `tone-${account % 4}`;
}

export function paragraphs(className, ...texts) {
  return texts.filter(Boolean).map((text) => element("p", { class: className, dir: "auto" }, text));
}

export function link(label, click) {
  return button(label, click, { class: "link" });
}
