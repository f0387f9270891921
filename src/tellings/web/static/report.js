// Drawing a report. The server lays it out and words it; the class names are those of the HTML export.

import { button, element, tone } from "./dom.js";
import { isPinned } from "./edits.js";
import { claim, quoteFigure } from "./quote.js";
import { timeline } from "./timeline.js";
import { editList, toolbar } from "./toolbar.js";

const WHEN_EMPTY = "Try other words, or fewer filters. The document count at the top of the page lists any files that were not read.";

// The lists that the reader has unfolded, which stay so when an edit redraws the report.
const unfolded = new Set();

export function report({ sheet, notices }) {
  const empty = sheet.parts.every((part) => part.listings.every((listing) => !listing.entries.length));
  const titles = element(
    "div",
    {},
    element("p", { class: "kicker" }, sheet.kind),
    element("h1", { dir: "auto" }, sheet.title),
    element("p", { class: "summary" }, sheet.summary, empty && ` ${WHEN_EMPTY}`),
  );
  const pairs = sheet.record.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  const sections = sheet.parts.map((part) => section(sheet, part));
  if (sheet.timeline.length) sections.push(timeline(sheet));
  titles.append(contents(sections));
  return element(
    "article",
    {},
    element("header", {}, titles, toolbar()),
    [...sheet.notes, ...notices].map((note) => element("p", { class: "note" }, note)),
    editList(),
    sections,
    element("details", { class: "record" }, element("summary", {}, "How this report was made"), element("dl", {}, pairs)),
  );
}

function contents(sections) {
  const jump = (target) => {
    target.tabIndex = -1;
    target.focus();
    target.scrollIntoView();
  };
  const headings = sections.map((part) => part.querySelector("h2.heading")).filter(Boolean);
  const links = headings.map((target) => button(target.textContent, () => jump(target), { class: "link" }));
  return element("nav", { class: "contents", "aria-label": "In this report", hidden: links.length < 2 }, links);
}

function section(sheet, part) {
  const level = part.level + 1;
  const listings = part.listings
    .filter((listing) => listing.entries.length || listing.label)
    .map((listing) => list(listing, level + Boolean(part.heading), [sheet.title, part.heading, listing.label].join("\n")));
  return element(
    "section",
    { class: `part ${part.role}` },
    part.heading && heading(level, "heading", part.heading),
    part.remark && element("p", { class: "remark" }, part.remark),
    element("div", { class: part.facing ? "facing" : "single" }, listings),
  );
}

function list(listing, level, name) {
  const figures = listing.entries.map((entry) => quoteFigure(entry, listing.under));
  const rest = figures.filter((_, index) => !listing.entries[index].best && !isPinned(listing.entries[index].quote));
  const fold = () => {
    const open = unfolded.has(name);
    for (const figure of rest) figure.hidden = !open;
    more.textContent = open ? "Show the best few" : `Show all ${figures.length}`;
    more.ariaExpanded = open;
  };
  const toggle = () => {
    if (!unfolded.delete(name)) unfolded.add(name);
    fold();
    if (!unfolded.has(name)) more.scrollIntoView({ block: "nearest" });
  };
  const more = button("", toggle, { class: "more" });
  fold();
  return element(
    "section",
    { class: `listing ${tone(listing.account)}`, "aria-label": listing.label || null },
    listing.label &&
      element(
        "header",
        {},
        heading(level, "label", listing.label),
        listing.claim && claim(listing),
        listing.caption && element("p", { class: "caption" }, listing.caption),
      ),
    element("div", { class: "quotes" }, figures, rest.length > 0 && more),
  );
}

function heading(level, className, text) {
  return element(`h${Math.min(level, 6)}`, { class: className, dir: "auto" }, text);
}
