// Whether a question only mends the one before it, so that the edits stand.

// Two letters swapped, or a short word.
const TYPO_LETTERS = 3;

export function isSameReport(before, now) {
  if (before.kind !== now.kind) return false;
  const [old, fresh] = [lines(before), lines(now)];
  if (isMended(old.join(" "), fresh.join(" "))) return true;
  if (now.kind === "outline" && isMended(old[0] ?? "", fresh[0] ?? "")) return true;
  const shared = new Set(old);
  return 2 * fresh.filter((line) => shared.has(line)).length > Math.max(old.length, fresh.length);
}

function lines({ text }) {
  const words = (line) => (line.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(" ");
  return text.split("\n").map(words).filter(Boolean);
}

function isMended(one, other) {
  const shorter = Math.min(one.length, other.length);
  let start = 0;
  let end = 0;
  while (start < shorter && one[start] === other[start]) start++;
  while (start + end < shorter && one.at(-1 - end) === other.at(-1 - end)) end++;
  const changed = Math.max(one.length, other.length) - start - end;
  return changed <= Math.min(TYPO_LETTERS, start + end);
}
