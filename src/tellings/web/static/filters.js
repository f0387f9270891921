// The filters: dates, and conditions on a source or any metadata field.

import { call } from "./api.js";
import { button, byId, element } from "./dom.js";

const VALUES_SHOWN = 8;

const controls = byId("ask").elements;
let fields = [];
let rowsMade = 0;

export function setUpFilters() {
  byId("add-filter").addEventListener("click", () => addCondition(firstField(), "").focus());
  byId("filters").addEventListener("input", showCount);
}

export function setFields(names) {
  if (names.join() === fields.join()) return; // Making the lists again would close one that is open.
  fields = names;
  for (const select of byId("conditions").querySelectorAll("select")) offer(select, select.value);
  offerSplit(controls.by.value);
}

export function offerSplit(chosen) {
  offer(controls.by, chosen);
  controls.by.prepend(element("option", { value: "" }, "nothing"));
  controls.by.value = chosen;
}

export function readFilters() {
  const pairs = [...byId("conditions").children].map((row) => [
    row.querySelector("select").value,
    row.querySelector("input").value.trim(),
  ]);
  return {
    where: pairs.filter(([, value]) => value),
    since: controls.since.value || null,
    until: controls.until.value || null,
  };
}

export function writeFilters({ where, since, until }) {
  controls.since.value = since ?? "";
  controls.until.value = until ?? "";
  byId("conditions").replaceChildren();
  for (const pair of where) addCondition(...pair);
  showCount();
}

const firstField = () => ["outlet", "source"].find((name) => fields.includes(name)) ?? fields[0];

function offer(select, chosen) {
  const names = new Set([...fields, chosen].filter(Boolean));
  select.replaceChildren(...[...names].map((name) => element("option", { value: name }, name === "source" ? "source file" : name)));
  select.value = chosen;
}

function addCondition(field, value) {
  const suggestions = element("datalist", { id: `values-${++rowsMade}` });
  const chips = element("div", { class: "values" });
  let values = [];
  const take = (value) => {
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.focus();
  };
  const showChips = () => {
    const typed = input.value.trim().toLowerCase();
    const fitting = values.filter((value) => value.toLowerCase().includes(typed));
    const offered = fitting.length ? fitting : values;
    chips.replaceChildren(
      ...offered.slice(0, VALUES_SHOWN).map((value) => button(value, () => take(value), { class: "chip" })),
      offered.length > VALUES_SHOWN ? "Type to find others." : "",
    );
  };
  const suggest = async () => {
    const field = select.value;
    const found = await call("GET", `values?${new URLSearchParams({ field })}`).catch(() => []);
    if (field !== select.value) return;
    values = found;
    suggestions.replaceChildren(...values.map((value) => element("option", { value })));
    showChips();
  };
  const remove = () => {
    row.remove();
    showCount();
    byId("add-filter").focus();
  };
  const select = element("select", { "aria-label": "Field", change: suggest });
  const input = element("input", { type: "text", "aria-label": "Value", list: suggestions.id, value, input: showChips });
  const row = element("div", { class: "row" }, select, "is", input, suggestions, button("Remove", remove, { class: "quiet" }), chips);
  offer(select, field);
  suggest();
  byId("conditions").append(row);
  return select;
}

function showCount() {
  const { where, since, until } = readFilters();
  const count = where.length + Boolean(since) + Boolean(until);
  byId("filter-count").textContent = count ? ` (${count} on)` : "";
}
