// @ts-check
// Pointing at the card. A tap marks one ninth of it, and the next question is about that place.

import { h } from "../dom.js";

/**
 * @typedef {{ get: (name: string, otherwise?: any) => any, set: (name: string, value: any) => void }} Drafts
 * @typedef {{ drafts: Drafts, redraw: () => void }} Page
 */

const PLACES = ["top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right"];

/** @param {Page} page @returns {string | null} */
const placeOf = (page) => page.drafts.get("place", null);

/** @param {Page} page */
export function stopPointing(page) {
  page.drafts.set("place", null);
  page.redraw();
}

/**
 * A second tap on the same place takes the mark away. What has been typed is left alone.
 * @param {Page} page
 * @param {MouseEvent & { currentTarget: Element }} tap
 */
export function askWhere(page, { currentTarget, clientX, clientY }) {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const third = (/** @type {number} */ share) => Math.min(2, Math.max(0, Math.floor(3 * share)));
  const place = PLACES[3 * third((clientY - top) / height) + third((clientX - left) / width)];
  page.drafts.set("place", place === placeOf(page) ? null : place);
  page.redraw();
}

/**
 * The mark, which goes inside the card.
 * @param {Page} page
 */
export function pointed(page) {
  const number = PLACES.indexOf(placeOf(page) ?? "");
  const style = { "--row": Math.floor(number / 3) + 1, "--column": (number % 3) + 1 };
  return number >= 0 && h("div.pointed", { style }, h("i"));
}

/**
 * What an empty line would ask, for the field's placeholder.
 * @param {Page} page
 */
export const placeQuestion = (page) => (placeOf(page) ? "Is any of it here?" : null);

/** @param {Page} page */
export function pointingHint(page) {
  const place = placeOf(page);
  const advice = `You are pointing at the ${place}. Press Ask, or type something like “is this its head?”`;
  return place && h("p.hint", { role: "status" }, advice);
}

/**
 * The line to send. The server works out what the words and the place ask together.
 * @param {Page} page
 * @param {string} text
 */
export function withPlace(page, text) {
  const place = placeOf(page);
  return place ? `${text} (at the ${place} of the card)`.trim() : text;
}
