// @ts-check
// The reveal: the ink turns into the Patient's drawing, and one can flip back, or see what else it could have been.

import { h } from "../dom.js";

/**
 * @typedef {{ role: "answer" | "first" | "other" | "guess", text: string, turn: number, caption: string, picture: string }} Exhibit
 * @typedef {{ redraw: () => void, picture: (name: string) => string }} Page
 * @typedef {{ ink: string, turn: number, exhibits: Exhibit[] }} Showing `ink` is the bare card, before it is turned.
 */

const GROUPS = { first: "You first saw", other: "It could also have been", guess: "Guesses that fit" };
const SLIDE_MS = 6000;

/** What this page is looking at. It starts afresh with each card. */
let chosen = { ink: "", picture: "", isBare: false };
let played = "";
/** @type {Set<string>} */
const loaded = new Set();

/** @param {Showing} showing */
function current({ ink, exhibits }) {
  if (chosen.ink !== ink) chosen = { ink, picture: "", isBare: false };
  const answer = exhibits.find((each) => each.role === "answer");
  return exhibits.find((each) => each.picture === chosen.picture) ?? answer;
}

/** @param {Page} page */
function flip(page) {
  chosen.isBare = !chosen.isBare;
  page.redraw();
}

/**
 * @param {Page} page
 * @param {Showing} showing
 */
export function exhibitCard(page, showing) {
  const exhibit = current(showing);
  const angle = [0, -90, 180, 90][exhibit?.turn ?? showing.turn];
  const ink = h("img", { src: page.picture(showing.ink), alt: "The inkblot", draggable: "false" });
  const props = { key: showing.ink, style: { "--angle": `${angle}deg` }, onclick: exhibit && (() => flip(page)) };
  return h("div.card.exhibited", props, ink, exhibit && overlay(page, exhibit, angle));
}

/**
 * @param {Page} page
 * @param {Exhibit} exhibit
 * @param {number} cardAngle
 */
function overlay(page, { picture, text }, cardAngle) {
  const onload = () => {
    loaded.add(picture);
    page.redraw();
  };
  const isShown = loaded.has(picture) && !chosen.isBare;
  // The server turns a drawing before it labels it, so the card's own turn is undone here.
  const style = { "--angle": `${-cardAngle}deg` };
  const image = h("img", { src: page.picture(picture), alt: `The ink, shown as ${text}`, draggable: "false", onload });
  return h("div.drawing", { key: picture, class: isShown && "shown", style, "aria-hidden": !isShown }, image);
}

/** @param {Showing} showing */
export function exhibitCaption(showing) {
  const exhibit = current(showing);
  return exhibit && h("p.hint.caption", { "aria-live": "polite" }, exhibit.caption);
}

/**
 * Nobody taps a shared screen, so it goes through the drawings by itself, once, and ends on the answer.
 * @param {Page} page
 * @param {Showing} showing
 */
export function playExhibits(page, { ink, exhibits }) {
  if (played === ink || !exhibits.length) return;
  played = ink;
  [...exhibits.slice(1), exhibits[0]].forEach(({ picture }, number) => {
    const show = () => {
      if (chosen.ink !== ink) return;
      chosen.picture = picture;
      page.redraw();
    };
    setTimeout(show, (number + 1) * SLIDE_MS);
  });
}

/**
 * @param {Page} page
 * @param {Showing} showing
 */
export function exhibitButtons(page, showing) {
  const exhibit = current(showing);
  /** @param {Exhibit} each */
  const chip = (each) => {
    const onclick = () => {
      chosen = { ink: showing.ink, picture: each.picture, isBare: false };
      page.redraw();
    };
    const isPressed = each === exhibit && !chosen.isBare;
    return h("button.chip", { type: "button", key: each.picture, "aria-pressed": isPressed, onclick }, each.text);
  };
  /** @param {string} role */
  const chips = (role) => showing.exhibits.filter((each) => each.role === role).map(chip);
  const flipProps = { type: "button", "aria-pressed": chosen.isBare, onclick: () => flip(page) };
  return h(
    "div.exhibits",
    exhibit && h("div.chips", chips("answer"), h("button.chip.bare", flipProps, "Just the ink")),
    Object.entries(GROUPS).map(
      ([role, title]) => chips(role).length > 0 && h("div.chips", { key: role }, h("span.faint", title), chips(role)),
    ),
  );
}
