// Today's allowances and spending, in one place for the whole site. It never sees any text.
import { DurableObject } from "cloudflare:workers";

const DAY_MS = 86_400_000;

/** @typedef {{day: number, microdollars: number}} Reservation */

/** @extends {DurableObject<Env>} */
export class Budget extends DurableObject {
  #sql = this.ctx.storage.sql;

  /**
   * @param {DurableObjectState} ctx
   * @param {Env} env
   */
  constructor(ctx, env) {
    super(ctx, env);
    this.#sql.exec(`
      CREATE TABLE IF NOT EXISTS days (day INTEGER PRIMARY KEY, key TEXT NOT NULL, spent INTEGER NOT NULL);
      CREATE TABLE IF NOT EXISTS visitors (
        day INTEGER NOT NULL, hash TEXT NOT NULL, requests INTEGER NOT NULL, PRIMARY KEY (day, hash)
      )`);
  }

  /**
   * Set money aside for one call, and count it against the visitor.
   * @param {string | null} visitor Null for a second call on behalf of a request that is already counted.
   * @param {number} microdollars The most that the call can cost.
   * @param {{requests: number, microdollars: number}} limits
   * @returns {Promise<Reservation | {denied: "allowance" | "budget", retryAfter: number}>}
   */
  async reserve(visitor, microdollars, limits) {
    const day = today();
    const key = this.#open(day);
    const hash = visitor === null ? null : await keyedHash(key, visitor);
    if (day !== today()) return this.reserve(visitor, microdollars, limits);

    // Nothing is awaited from here on, so no other request can come between the check and the count.
    const retryAfter = Math.ceil(((day + 1) * DAY_MS - Date.now()) / 1000);
    const [seen] = this.#sql.exec("SELECT requests FROM visitors WHERE day = ? AND hash = ?", day, hash);
    if (hash && Number(seen?.requests ?? 0) >= limits.requests) return { denied: "allowance", retryAfter };
    const { spent } = this.#sql.exec("SELECT spent FROM days WHERE day = ?", day).one();
    if (Number(spent) + microdollars > limits.microdollars) return { denied: "budget", retryAfter };
    this.#charge(day, microdollars);
    if (hash) {
      const count = "INSERT INTO visitors VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET requests = requests + 1";
      this.#sql.exec(count, day, hash);
    }
    return { day, microdollars };
  }

  /**
   * Replace what was set aside with what the call cost. A reservation that is never settled stays spent.
   * @param {Reservation} reservation
   * @param {number} microdollars
   */
  settle(reservation, microdollars) {
    this.#charge(reservation.day, microdollars - reservation.microdollars);
  }

  /** Runs at midnight UTC, so that yesterday is forgotten even if nobody comes today. */
  alarm() {
    this.#forgetBefore(today());
  }

  /**
   * @param {number} day
   * @returns {string} The day's random key. Once it is gone, no hash can be tied to an address.
   */
  #open(day) {
    const [row] = this.#sql.exec("SELECT key FROM days WHERE day = ?", day);
    if (row) return String(row.key);
    const key = crypto.randomUUID();
    this.#forgetBefore(day);
    this.#sql.exec("INSERT INTO days VALUES (?, ?, 0)", day, key);
    this.ctx.storage.setAlarm((day + 1) * DAY_MS);
    return key;
  }

  /** @param {number} day */
  #forgetBefore(day) {
    this.#sql.exec("DELETE FROM visitors WHERE day < ?", day);
    this.#sql.exec("DELETE FROM days WHERE day < ?", day);
  }

  /**
   * @param {number} day
   * @param {number} microdollars
   */
  #charge(day, microdollars) {
    this.#sql.exec("UPDATE days SET spent = spent + ? WHERE day = ?", microdollars, day);
  }
}

function today() {
  return Math.floor(Date.now() / DAY_MS);
}

/**
 * @param {string} secret
 * @param {string} text
 */
async function keyedHash(secret, text) {
  const bytes = new TextEncoder();
  const key = await crypto.subtle.importKey("raw", bytes.encode(secret), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes.encode(text)))));
}
