// The one page: what it shows, where the focus goes, and how it speaks.

import { patch } from "./dom.js";
import { fitScreen } from "./fit.js";
import "./taps.js";

const TOAST_MS = 7000;
const TYPING_MS = 1500;
const page = document.getElementById("page");
let view = () => [];
let task = null;
let typedAt = -Infinity;
let toastTimer;
let wantsAwake = false;
let wakeLock = null;

export function show(next) {
  view = next;
  redraw();
}

export function redraw() {
  const wasFocused = document.activeElement;
  patch(page, view());
  fitScreen();
  const next = page.querySelector("[data-task]");
  const isNewTask = next && next !== task;
  task = next;
  if (page.querySelector("dialog[open]")) return;
  if (isNewTask || !wasFocused.isConnected) moveFocus(isNewTask, wasFocused.isConnected);
}

// A `data-task` element holds what there is to do now. Focus goes there only if it has nowhere else to be.
function moveFocus(isNewTask, isKept) {
  if (!task || (isKept && document.activeElement !== document.body && task.dataset.task !== "urgent")) return;
  const field = isNewTask && task.querySelector("input[type=text]");
  // The rest of a half-typed question must not spill into a guess, nor a phone's keyboard cover the card.
  const mayType = performance.now() - typedAt > TYPING_MS && matchMedia("(pointer: fine)").matches;
  if (field && (mayType || task.dataset.task === "urgent")) field.focus();
  else task.focus({ preventScroll: true });
}

/** Shown for a while, and read out at once. */
export function toast(text) {
  const holder = document.querySelector("dialog[open] [role=alert]") ?? document.getElementById("toast");
  clearToast();
  holder.append(Object.assign(document.createElement("p"), { className: "toast", textContent: text }));
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  clearTimeout(toastTimer);
  document.querySelectorAll(".toast").forEach((each) => each.remove());
}

/** For screen readers only. */
export function speak(text) {
  const log = document.getElementById("spoken");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > 12) log.firstChild.remove();
}

/** Browsers allow it only over HTTPS or on the server's own computer, and let go whenever the page is hidden. */
export function keepAwake(isWanted = wantsAwake) {
  wantsAwake = isWanted;
  if (isWanted && !document.hidden) wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

export function useStylesheet(href) {
  return new Promise((done) => {
    const link = { rel: "stylesheet", href, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}

document.addEventListener("visibilitychange", () => keepAwake());
document.addEventListener("input", () => (typedAt = performance.now()));
document.addEventListener("submit", () => (typedAt = -Infinity));
setInterval(() => page.querySelector(".clock") && redraw(), 500);
