// All that an editor has done to a report, as one map, so that it can be changed, counted and merged.
// A key names what a choice is about. Its value is {list, item, effect}.

// By its words, so that new wording in an old place is another quote.
export const keyOf = (quote) => JSON.stringify([quote.document, quote.text]);

const DESCRIBE = {
  pins: ({ quote, under }) => [`place ${keyOf(quote)}`, under],
  drops: (quote) => [`place ${keyOf(quote)}`, null],
  names: ({ under, name }) => [`name ${under}`, name],
  notes: ({ under, quote, text }) => [`note ${quote ? keyOf(quote) : under} ${text}`, text],
  speakers: ({ quote, speaker }) => [`speaker ${keyOf(quote)}`, speaker],
};

export const keyFor = (list, item) => DESCRIBE[list](item)[0];

export function put(choices, list, item) {
  const [key, effect] = DESCRIBE[list](item);
  choices.set(key, { list, item, effect });
}

export function choicesOf({ edits, own_words }) {
  const choices = new Map();
  for (const [list, items] of Object.entries({ ...edits, ...own_words })) {
    for (const item of items) put(choices, list, item);
  }
  return choices;
}

export function withChoices(question, choices) {
  const all = (name) => [...choices.values()].filter(({ list }) => list === name).map(({ item }) => item);
  return {
    ...question,
    edits: { pins: all("pins"), drops: all("drops") },
    own_words: { names: all("names"), notes: all("notes"), speakers: all("speakers") },
  };
}

// Theirs, with what was changed between `base` and `mine`. Where both changed one thing, mine stands.
export function merged(base, mine, theirs) {
  const choices = new Map(theirs);
  for (const [key, { effect }] of base) {
    if (!mine.has(key) && theirs.get(key)?.effect === effect) choices.delete(key);
  }
  for (const [key, choice] of mine) {
    if (base.get(key)?.effect !== choice.effect) choices.set(key, choice);
  }
  return choices;
}
