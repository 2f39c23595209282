// The shapes that secondlook/report/ sends to the page.

/** @typedef {[conversation: number, turn: number]} Place */
/** @typedef {[place: Place, span: [start: number, end: number]]} Stretch */
/** @typedef {[tag: string, attributes: Record<string, string>, children: any[]]} Markup */

/**
 * @typedef {object} Excerpt
 * @property {Place} place
 * @property {"user" | "assistant"} role
 * @property {string} speaker
 * @property {{kind: "plain" | "mark" | "hit" | "gap", runs: [text: string, style: string][]}[]} pieces
 * @property {boolean} hidden
 * @property {string[]} patterns
 * @property {string} unread
 */

/** @typedef {{first: number, step: number, total: number}} Paging */
/** @typedef {{heading: string, note: string, where: string, messages: Excerpt[], place: Place, code: string, dismissed: boolean, quote: Stretch[], quoted: boolean}} Moment */
/** @typedef {{id: string, title: string, summary: string, evidence: [string, Place][]}} SignalNote */
/** @typedef {{when: string, text: string, column: number | null, place: Place, letter: string}} Milestone */

/**
 * @typedef {object} Overview
 * @property {{headline: string, facts: string[], first_and_last: [string, Excerpt][]}} summary
 * @property {{id: string, message: string}[]} notices
 * @property {number[]} selected
 * @property {number} total
 * @property {boolean} fiction
 * @property {{user?: string, assistant?: string}} speakerNames
 * @property {Moment[]} moments
 * @property {{id: string, where: string, excerpt: Excerpt, quote: Stretch[], quoted: boolean}[]} ownMarks
 * @property {boolean} dated
 * @property {[since: string | null, until: string | null]} period
 * @property {boolean} narrowed
 * @property {[kept: number, suggested: number]} quotesOutside
 * @property {SignalNote[]} signals
 * @property {number} markedMessages
 * @property {boolean} rulesOnly
 * @property {boolean} readByClaude
 * @property {string} maskedNames
 * @property {string[]} readPoorly
 * @property {number} unmeasured
 * @property {{notAnAllClear: string, facts: string[]}} wording
 */

/**
 * @typedef {object} Card
 * @property {string} code
 * @property {string} name
 * @property {string} where
 * @property {Excerpt} excerpt
 * @property {Stretch[]} quote
 * @property {boolean} quoted
 * @property {string} reason
 * @property {string} confidence
 * @property {boolean} corroborated
 * @property {boolean} by_claude
 * @property {number} repeats
 * @property {boolean} dismissed
 */

/**
 * @typedef {Record<"code" | "name" | "group" | "why" | "definition" | "cause" | "agreement" | "fact", string>
 *   & {messages: number}} Pattern
 */

/** @typedef {Paging & {cards: Card[], pattern?: Pattern, reliability?: string}} CardList */
/** @typedef {{index: number, when: string, title: string | null, fiction: boolean, continued: boolean, excerpt: Excerpt, stretch: Stretch, quoted: boolean, someQuoted: boolean}} Row */
/** @typedef {{query?: string, show?: string, period?: number | null, columns?: number, place?: Place}} Destination */

export {};
