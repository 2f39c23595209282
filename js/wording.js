// Every sentence that a person reads goes through here. docs/architecture.md says how to add one.
// The site's build writes a language's text into each call, so no message is ever fetched.

// The build rewrites these two lines too.
/** @type {string} */
export const LANGUAGE = "en";
const pluralForm = (/** @type {number} */ n) => n !== 1;

/** Of a language's pages, and within data/ of its data. @param {string} code */
export const folderOf = (code) => (code === "en" ? "" : `${code}/`);

/**
 * The parameters that a message names, so that the type checker notices a missing one.
 * @template {string} Text
 * @typedef {Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Names<Rest> : never} Names
 */
/**
 * @template {string} Text
 * @template Value
 * @typedef {[Names<Text>] extends [never] ? [] : [Record<Names<Text>, Value>]} Params
 */

/** @type {(text: string, params?: any) => any[]} */
const pieces = (text, params) =>
  text
    .replace(/^[a-z ]+\|/, "")
    .split(/\{(\w+)\}/)
    .map((piece, place) => (place % 2 ? params[piece] : piece))
    .map((piece) => (typeof piece === "number" ? piece.toLocaleString(LANGUAGE) : piece));

/**
 * A message whose parameters may be elements, as children for `el`.
 * @type {<Text extends string>(text: Text, ...params: Params<Text, string | number | Node>) => (string | Node)[]}
 */
export const tx = pieces;

/** @type {<Text extends string>(text: Text, ...params: Params<Text, string | number>) => string} */
export const t = (text, params = undefined) => pieces(text, params).join("");

/**
 * A message whose form depends on `count`. A language may have more forms than two, or fewer.
 * @type {<One extends string, Many extends string>(one: One, many: Many, params: {count: number} & Record<Names<One | Many>, string | number>) => string}
 */
export const tn = (/** @type {any[]} */ ...forms) => {
  const params = forms.pop();
  // A message that is still English may have fewer forms than the language.
  const form = forms[+pluralForm(params.count % 1 ? 2 : params.count)] ?? forms[1];
  return pieces(form, params).join("");
};
