// The only things that the function asks of Claude. A caller picks a route, never a prompt or a model.
import { analyze } from "./analyze.js";
import { checkIn } from "./check-in.js";

/**
 * @template Input
 * @typedef {object} Task
 * @property {string} route
 * @property {string} prompt The system prompt, as published.
 * @property {(body: any) => Input} check Rebuilds the input from a request's body, or throws a Failure.
 * @property {(input: Input) => string[]} ownWords What the person wrote, for the crisis sentinel.
 * @property {(input: Input) => boolean} [saysCrisis] Whether the page saw a `high` sign outside this request.
 * @property {(signs: {level: string, kind: string}[]) => unknown} [inCrisis] If given, the reply at level
 *   `high`, and no model is called.
 * @property {(input: Input) => string} content The one message that Claude gets.
 * @property {(crisis: boolean) => object} schema
 * @property {(answer: any, input: Input, crisis: boolean) => unknown} reply Rebuilds the response from Claude's
 *   answer, or throws a Failure.
 */

/** @type {Task<any>[]} */
export const TASKS = [analyze, checkIn];
