// What a phone on the table must not give away. It shows only after a tap, and hides again by itself.

import { clearToast, redraw } from "../page.js";

const LOOK_MS = 8000;
const GUESS_MS = 20000; // The Lab Fire chooses while the card is up.
let shown = null;
let timer;

// Someone is standing close by as an approach begins or ends, so that hides it too.
const moment = ({ state, play }, what) =>
  `${what} ${state.match} ${play.round} ${play.phase} ${play.approach?.number} ${play.encounters.length}`;

export const isShown = (ui, what) => shown === moment(ui, what);

/** `what` is "card" or "answer". */
export function toggle(ui, what) {
  if (isShown(ui, what)) return hide();
  clearTimeout(timer);
  clearToast();
  shown = moment(ui, what);
  timer = setTimeout(hide, ui.play.phase === "guess" ? GUESS_MS : LOOK_MS);
  redraw();
}

function hide() {
  clearTimeout(timer);
  shown = null;
  redraw();
}

document.addEventListener("visibilitychange", hide);
addEventListener("pagehide", hide);
