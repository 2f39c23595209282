// The shapes that secondlook/browser/review.py sends.

/** @typedef {[number, number]} Span */
/** @typedef {"user" | "assistant"} Role */
/** @typedef {{id: string, scope: Role, name: string, definition: string, exclusions: string}} Code */
/** @typedef {{code: string, spans: Span[], pieces: Span[], state: string, note: string}} Item */

/**
 * @typedef {object} MessageView
 * @property {string} conversation
 * @property {number} turn
 * @property {number} turns
 * @property {Role} role
 * @property {boolean} covered
 * @property {{text: string, sentence: number | null}[]} pieces
 * @property {Span[]} sentences
 * @property {Item[]} items
 * @property {{role: Role, text: string, covered: boolean}[]} context
 * @property {boolean} finished
 * @property {number} finished_in_all
 * @property {boolean} doubts_first
 * @property {boolean} near_miss
 */

/**
 * @typedef {object} Review
 * @property {string} coder
 * @property {"check" | "blind" | "ratify"} mode
 * @property {boolean} kept_blind Whether the log, and not the form, made it blind.
 * @property {boolean} may_see Whether this coder may then ask for the findings.
 * @property {number | null} run Which of the files is a run.
 * @property {boolean} reads_here Whether any conversation is not the run's.
 * @property {Code[]} codes
 * @property {{id: string, title: string | null, group: string | null}[]} conversations
 * @property {number} messages
 * @property {string | null} warning That the findings are not those that the log was made with.
 * @property {string[]} notices
 * @property {MessageView} message
 */

/**
 * What a review is opened from.
 * @typedef {object} Inputs
 * @property {File[]} files
 * @property {{coder: string, blind: boolean, text: string, swap: boolean, codebook: Record<string, string>, show_findings?: boolean}} params
 */

/**
 * Where the coder is within one message. `anchor` and `sentence` are the two ends of the chosen passage.
 * @typedef {{item: number, anchor: number, sentence: number, uncovered: boolean}} Cursor
 */

export {};
