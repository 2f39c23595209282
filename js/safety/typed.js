// Tells what was typed into a box from what was pasted. Typed words are the person's, wherever they stand.

// Several lines, JSON, or a label with words after it.
const LIKE_A_PASTE = /\n|^[[{<].|^\S{1,20}( \S{1,20})?: ?\S/;

/** How many characters two texts share at the start, and then at the end. @type {(one: string, two: string) => [number, number]} */
export function sharedEnds(one, two) {
  const most = Math.min(one.length, two.length);
  let [start, end] = [0, 0];
  while (start < most && one[start] === two[start]) start++;
  while (start + end < most && one[one.length - end - 1] === two[two.length - end - 1]) end++;
  return [start, end];
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function trackTyping(field) {
  let known = field.value;
  /** @type {number[][]} Where typed text starts and ends, in order. */
  let ranges = [];

  /** @param {InputEvent} [event] Left out when a script changed the text. */
  function update(event) {
    const { value } = field;
    // Among equal characters, only the caret shows which one is new.
    const rest = value.slice(field.selectionEnd ?? value.length);
    const kept = known.endsWith(rest) ? rest.length : 0;
    const [start, shared] = sharedEnds(known.slice(0, known.length - kept), value.slice(0, value.length - kept));
    const [oldEnd, end] = [known.length - kept - shared, value.length - kept - shared];
    // Keyboards and dictation insert words at a time. Some phones paste that way too, which its shape shows.
    const added = start === oldEnd ? value.slice(start, end).trim() : (event?.data ?? "");
    const typed = /^insert(?!FromPaste|FromDrop)/.test(event?.inputType ?? "") && !LIKE_A_PASTE.test(added);
    const pieces = [
      ...ranges.map(([from, to]) => [from, Math.min(to, start)]),
      typed ? [start, end] : [0, 0],
      ...ranges.map(([from, to]) => [Math.max(from, oldEnd) + end - oldEnd, to + end - oldEnd]),
    ];
    ranges = [];
    for (const [from, to] of pieces.filter(([from, to]) => from < to)) {
      const last = ranges[ranges.length - 1];
      if (last?.[1] === from) last[1] = to;
      else ranges.push([from, to]);
    }
    known = value;
  }

  return { update, passages: () => ranges.map(([from, to]) => known.slice(from, to)) };
}
