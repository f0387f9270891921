// Drawing a report. The server lays it out and words it; the class names are those of the HTML export.

import { button, element, link, paragraphs, tone } from "./dom.js";
import { isPinned } from "./edits.js";
import { editList } from "./edit_list.js";
import { askInstead } from "./form.js";
import { offers } from "./offers.js";
import { addNote, renameAccount } from "./own_words.js";
import { claim, quoteFigure } from "./quote.js";
import { session } from "./session.js";
import { timeline } from "./timeline.js";
import { toolbar } from "./toolbar.js";

const WHEN_EMPTY = "Try other words, or fewer filters. The document count at the top of the page lists any files that were not read.";
// A few screens. A month of news has thousands of events, and a list of links that long helps no one.
const FIRST_EVENTS = 24;
const MOST_LINKS = 20;

// The lists that the reader has unfolded, which stay so when an edit redraws the report.
const unfolded = new Set();

export function report({ sheet, notices }) {
  const titles = element(
    "div",
    {},
    element("p", { class: "kicker" }, sheet.kind),
    element("h1", { dir: "auto" }, sheet.title),
    element("p", { class: "summary" }, sheet.summary, sheet.empty && sheet.kind !== "Events" && ` ${WHEN_EMPTY}`),
  );
  const pairs = sheet.record.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  const sections = sheet.parts.map((part) => section(sheet, part));
  if (sheet.timeline.length) sections.push(timeline(sheet));
  titles.append(contents(sections));
  return element(
    "article",
    {},
    element("header", {}, titles, toolbar()),
    paragraphs("note", ...sheet.notes, ...notices),
    offers(),
    paragraphs("own-words", ...sheet.own_words),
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
  const headings = sections.map((part) => part.querySelector(":not(.line) > h2.heading")).filter(Boolean);
  const links = headings.slice(0, MOST_LINKS).map((target) => link(target.textContent, () => jump(target)));
  return element("nav", { class: "contents", "aria-label": "In this report", hidden: links.length < 2 }, links);
}

function section(sheet, part) {
  const level = part.level + 1;
  const listings = part.listings.filter((listing) => listing.entries.length || listing.label);
  const draw = (listing) => list(listing, part, level + Boolean(part.heading), [sheet.title, part.heading, listing.label].join("\n"));
  const isFirst = (listing) => part.role !== "events" || listings.indexOf(listing) < FIRST_EVENTS;
  const allSpeakers = part.role === "speaker" && !session.answer.result.name;
  return element(
    "section",
    { class: `part ${part.role} ${part.verdict}` },
    part.heading && heading(level, "heading", part.heading),
    paragraphs("draft", part.draft),
    paragraphs("remark", part.remark),
    paragraphs("finding", ...part.findings),
    paragraphs("own-words", ...part.own_words),
    part.key && part.heading && tools(
      allSpeakers && link("Only this speaker", () => askInstead({ kind: "said", text: part.key, about: session.answer.question.about })),
      link("Add a note", () => addNote({ under: part.key })),
    ),
    folding(part.facing ? "facing" : "single", `${sheet.title}\n${part.role}`, listings, isFirst, draw),
  );
}

function list(listing, part, level, name) {
  const { under, question, documents } = listing;
  const isAccount = part.role === "accounts" && listing.claim;
  const findAccounts = () => askInstead({ kind: "accounts", text: question, claims: [] });
  const isFirst = (entry) => entry.best || isPinned(entry.quote);
  return element(
    "section",
    { class: `listing ${tone(listing.account)}`, "aria-label": listing.label || null },
    listing.label &&
      element(
        "header",
        {},
        heading(level, "label", listing.label),
        paragraphs("name", listing.name),
        listing.claim && claim(listing),
        paragraphs("told-by", listing.told_by),
        paragraphs("caption", listing.caption),
        documents.length ? documentList(documents) : paragraphs("remark", ...listing.remarks),
        paragraphs("own-words", ...listing.own_words),
        isAccount && tools(link("Rename", () => renameAccount(under)), link("Add a note", () => addNote({ under }))),
        question && element("div", { class: "row" }, button("Find the accounts", findAccounts, { title: question })),
      ),
    folding("quotes", name, listing.entries, isFirst, (entry) => quoteFigure(entry, under)),
  );
}

// The items that come first, and a button for the rest, which are not drawn until it is pressed.
function folding(className, name, items, isFirst, draw) {
  const first = items.filter(isFirst);
  const box = element("div", { class: className });
  const fold = () => {
    const open = unfolded.has(name);
    box.replaceChildren(...(open ? items : first).map(draw), first.length < items.length ? more : "");
    more.textContent = open ? "Show the best few" : `Show all ${items.length}`;
    more.ariaExpanded = open;
  };
  const toggle = () => {
    if (!unfolded.delete(name)) unfolded.add(name);
    fold();
    more.focus({ preventScroll: unfolded.has(name) });
  };
  const more = button("", toggle, { class: "more" });
  fold();
  return box;
}

function documentList(ids) {
  const names = ids.map((id) => id.replaceAll("%20", " ")).join(", ");
  return element("details", { class: "remark" }, element("summary", {}, "Which documents"), names);
}

function tools(...links) {
  return element("div", { class: "tools" }, links);
}

function heading(level, className, text) {
  return element(`h${Math.min(level, 6)}`, { class: className, dir: "auto" }, text);
}
