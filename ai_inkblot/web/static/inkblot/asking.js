// @ts-check
// A Doctor's typed line. Only a new question costs a turn, and a name is offered as a guess.

import { h } from "../dom.js";
import { clearToast, toast } from "../page.js";
import { button, words } from "../widgets.js";
import { stopPointing, withPlace } from "./pointing.js";

/**
 * @typedef {object} Table
 * @property {{ round: number, can: string[], own_guess: string | null }} play
 * @property {(move: object) => Promise<boolean>} act
 * @property {(move: object) => Promise<any>} consult
 * @typedef {Table & import("./pointing.js").Page} Page
 * @typedef {{ name: string, question: string | null }} Named
 */

let isReading = false; // So that Enter, pressed twice, asks once.

/**
 * Resolves to whether the line has been dealt with, so that the field can be emptied.
 * @param {Page} page
 * @param {string} text
 */
export async function submitLine(page, text) {
  if (isReading) return false;
  const { round } = page.play;
  isReading = true;
  clearToast();
  page.drafts.set("named", null);
  const meant = await page
    .consult({ action: "read", round, text: withPlace(page, text) })
    .catch((error) => ({ kind: "unusable", said: error.message }));
  const isDone = round === page.play.round && (await follow(page, meant));
  isReading = false;
  if (isDone) stopPointing(page);
  return isDone;
}

/**
 * @param {Page} page
 * @param {{ kind: string, text: string, said: string } & Named} meant
 */
async function follow(page, { kind, text, said, name, question }) {
  if (kind === "asked") return page.act({ action: "ask", round: page.play.round, text });
  if (kind === "named") page.drafts.set("named", { name, question });
  else toast(said);
  return kind !== "unusable";
}

/** @param {Page} page */
export function guessOffer(page) {
  /** @type {Named | null} */
  const named = page.drafts.get("named", null);
  if (!named) return null;
  const { name, question } = named;
  const isLocked = Boolean(page.play.own_guess);
  const label = page.play.can.includes("take_token") ? "I know it: guess that" : "Keep it as my guess";
  const askInstead = async () => {
    if (await page.act({ action: "ask", round: page.play.round, text: question })) dismiss(page);
  };
  return h(
    "div.offer",
    { role: "status" },
    h("p", "“", h("b", words(name)), "” is a guess, ", isLocked ? "and yours is locked." : "so it cost no turn."),
    h(
      "div.chips",
      !isLocked && button(label, () => guess(page, name), "small.primary"),
      question && button(["Ask “", words(question), "”"], askInstead, "small"),
      button(isLocked ? "OK" : "Not yet", () => dismiss(page), "small"),
    ),
  );
}

/** @param {Page} page */
function dismiss(page) {
  page.drafts.set("named", null);
  page.redraw();
}

/**
 * Whatever stops the guess being written now, it is waiting in the field when its time comes.
 * @param {Page} page
 * @param {string} text
 */
async function guess(page, text) {
  const { round, can } = page.play;
  page.drafts.set("guess", text);
  dismiss(page);
  if (!can.includes("take_token")) toast(`Kept for your guess: ${text}`);
  else if ((await page.act({ action: "take_token", round })) && page.play.can.includes("guess")) {
    await page.act({ action: "guess", round, text });
  }
}
