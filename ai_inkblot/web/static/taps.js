// @ts-check
// A double tap is one tap, on every page. Its second half would undo the first, or hit whatever has just appeared there.
// So everything acts on `click`, and this drops the second one. A control that counts taps has `data-repeats`.

import { tab } from "./storage.js";

const DOUBLE_TAP_MS = 450;
const NEAR_PIXELS = 32;

/** The last tap that counted. The tab keeps it, since that tap may have loaded this page. */
let first = tab.get("last tap") ?? { at: 0, x: 0, y: 0 };
/** @type {EventTarget | null} */
let firstTarget = null;
let isSecondTouch = false;

/** @param {MouseEvent} event */
const tapOf = (event) => ({ at: performance.timeOrigin + event.timeStamp, x: event.clientX, y: event.clientY });

/** @param {EventTarget | null} target */
const counterAt = (target) => (target instanceof Element ? target.closest("[data-repeats]") : null);

/**
 * A browser counts a mouse's clicks in `detail`, which is 0 for a key. Touches have to be timed.
 * @param {MouseEvent} event
 */
const isSecond = (event) => event.detail > 1 || (event.detail === 1 && isSecondTouch);

/** @param {PointerEvent} event */
function timeTouch(event) {
  const { at, x, y } = tapOf(event);
  const isSoon = Math.abs(at - first.at) < DOUBLE_TAP_MS;
  isSecondTouch = event.pointerType !== "mouse" && isSoon && Math.hypot(x - first.x, y - first.y) < NEAR_PIXELS;
}

/**
 * A press moves the focus and opens lists. Twice on the same text, it may still select a word.
 * @param {MouseEvent} event
 */
function dropSecondPress(event) {
  const isSelecting = event.target === firstTarget && !(event.target instanceof HTMLSelectElement);
  if (isSecond(event) && !isSelecting) event.preventDefault();
}

/** @param {MouseEvent} event */
function dropSecondClick(event) {
  const counter = counterAt(event.target);
  const isCounted = counter !== null && counter === counterAt(firstTarget);
  if (isSecond(event) && !isCounted) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.detail > 0) {
    first = tapOf(event);
    firstTarget = counter ?? event.target;
    tab.set("last tap", first);
  }
}

addEventListener("pointerdown", timeTouch, { capture: true });
addEventListener("mousedown", dropSecondPress, { capture: true });
addEventListener("click", dropSecondClick, { capture: true });
