// Keeps a model's own words from leaving the function as a quote.

/**
 * A model that copies a quote often straightens its marks.
 * @param {string} text
 * @param {string} quote
 */
export function holds(text, quote) {
  const bare = (/** @type {string} */ words) => words.replace(/[\s'"‘’“”]+/g, "");
  return text.includes(quote) || bare(text).includes(bare(quote));
}
