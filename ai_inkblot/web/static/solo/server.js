// @ts-check
// Talking to the server about solo games. Every request is safe to repeat, so one whose reply is lost is sent again.

import { request } from "../link.js";
import { clearToast, redraw, toast } from "../page.js";
import { browser } from "../storage.js";

/** @typedef {Record<string, any>} Json A reply. A game's fields are those of `summary` in hosts/solo/summary.py. */

const PATIENCE_MS = 10000;
const UPLOAD_PATIENCE_MS = 30000;
const TRIES = 3;
const PAUSE_MS = 700;
const UNNOTICED_MS = 300;
const NO_REPLY = "The server does not answer. Check your connection and try again, which never costs a second move.";

let isBusy = false;
let isSlow = false;

/** Whether a request has been under way for long enough to say so. */
export const isWaiting = () => isSlow;

export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);

/** @param {any} error A proxy's own error page has no `kind`, and means that the server did not answer. */
export const isRefusal = (error) => Boolean(error.kind);

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function persistently(path, options = {}, patience = PATIENCE_MS) {
  for (let tried = 0; tried < TRIES; tried++) {
    const stopper = new AbortController();
    const timer = setTimeout(() => stopper.abort(), patience);
    try {
      const reply = await request(path, { ...options, signal: stopper.signal });
      // A reply that is cut off half way comes out empty.
      if (Array.isArray(reply) || Object.keys(reply).length) return reply;
    } catch (error) {
      if (isRefusal(error)) throw error;
    } finally {
      clearTimeout(timer);
    }
    await new Promise((done) => setTimeout(done, PAUSE_MS));
  }
  throw new Error(NO_REPLY);
}

/** @param {Json} message @returns {Promise<Json>} */
export const ask = (message) =>
  persistently("solo", { method: "POST", body: JSON.stringify({ today: today(), ...message }) });

/** @param {Blob} picture @param {string} category @returns {Promise<Json>} */
export function upload(picture, category) {
  const query = new URLSearchParams({ today: today(), category });
  return persistently(`solo/picture?${query}`, { method: "POST", body: picture }, UPLOAD_PATIENCE_MS);
}

/**
 * This browser takes that key for its own, and the games that it has played join that record.
 * @param {string} key
 */
export const takeRecord = (key) => persistently("solo/record", { method: "POST", body: JSON.stringify({ key }) });

/** A key in localStorage is from before there was a cookie. */
export async function carryKeyOver() {
  const key = browser.get("solo key");
  if (!key) return;
  await takeRecord(key).catch((error) => (error.status === 400 ? null : Promise.reject(error)));
  browser.set("solo key", null);
}

/**
 * Does one thing at a time, and resolves to whether it worked. If not, the reason has been shown.
 * @param {() => Promise<unknown>} job
 */
export async function attempt(job) {
  if (isBusy) return false;
  isBusy = true;
  clearToast();
  const timer = setTimeout(() => {
    isSlow = true;
    redraw();
  }, UNNOTICED_MS);
  try {
    await job();
    return true;
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
    return false;
  } finally {
    clearTimeout(timer);
    isBusy = false;
    isSlow = false;
    redraw();
  }
}
