// @ts-check
// What several solo pages show.

import { h } from "../dom.js";
import { toast } from "../page.js";
import { button, words } from "../widgets.js";
import { isWaiting } from "./server.js";

/** @typedef {import("./server.js").Json} Json */

/** @type {Record<string, string>} */
export const TITLES = { daily: "The daily blot", practice: "Another one", stump: "Stump the AI", challenge: "A challenge" };
/** Degrees clockwise, for each number of quarter turns counter-clockwise. */
export const ANGLES = [0, -90, 180, 90];
export const CATEGORIES = [
  ...["animal", "sea creature", "fantasy creature", "person", "body part", "plant", "food", "clothing", "vehicle"],
  ...["household object", "building", "instrument", "tool", "toy", "nature", "symbol"],
];

/** @param {string} name */
export const pictureAt = (name) => `/api/solo/${name}`;

/** @param {string} href @param {unknown} label */
export const link = (href, label, kind = "") => h(`a.button${kind}`, { href }, label);

export function bar() {
  return [
    h("header.bar", h("h1.wordmark", "Inkblot"), link("/gallery", "Gallery", ".quiet"), link("/", "Home", ".quiet")),
    h("div", { role: "status" }, isWaiting() && h("p.busy", "Waiting for the server…")),
  ];
}

/**
 * A phone offers its own ways to send. Without HTTPS there is no clipboard, so the text is selected instead.
 * @param {string} text
 * @param {string} label
 */
export function copyable(text, label, done = "Copied.") {
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      toast(done);
    } catch {
      getSelection()?.selectAllChildren(document.querySelector(".share") ?? document.body);
      toast(document.execCommand("copy") ? done : "Select the text, and copy it.");
    }
  }
  const send = () => navigator.share({ text }).catch(() => null);
  const canSend = "share" in navigator;
  return [h("p.share", text), h(canSend ? "div.pair" : "div.task", button(label, copy), canSend && button("Send…", send))];
}

/** @param {Json} figures */
export function statistics({ streak, best_streak: best, solved, played, stumps, stumped }) {
  /** @param {unknown} value @param {string} label */
  const figure = (value, label) => h("li", h("b", String(value)), h("span.eyebrow", label));
  return h(
    "ul.figures",
    figure(streak, "streak"),
    figure(best, "best"),
    figure(`${solved}/${played}`, "days"),
    stumps > 0 && figure(`${stumped}/${stumps}`, "stumped"),
  );
}

/**
 * @param {string} title
 * @param {{ label: string, count: number }[]} bars
 * @param {string | null} picked The label of the bar to pick out.
 */
export function barChart(title, bars, picked = null) {
  const most = Math.max(0, ...bars.map((each) => each.count));
  const rows = bars.map(({ label, count }) =>
    h(
      "li",
      { class: label === picked && "picked" },
      h("span", label),
      h("span.track", h("b", { style: { "--share": count / most } }, String(count))),
    ),
  );
  return most > 0 && h("section", { key: title }, h("h3.eyebrow", title), h("ul.bars", rows));
}

/** @param {Json[]} lessons @param {(number: number) => unknown} forget */
export function lessonList(lessons, forget) {
  /** @param {Json} lesson */
  const row = ({ number, text }) =>
    h(
      "li",
      { key: number },
      h("span.grow", words(text)),
      button("Undo", () => forget(number), "quiet.small", { "aria-label": `Undo ${text}` }),
    );
  return h("ul.questions.lessons", lessons.map(row));
}

/** @param {Json[]} friends Their results in a challenge. */
export function friendList(friends) {
  /** @param {Json} friend */
  const row = ({ name, verdict, squares, first_look: firstLook, guesses }) =>
    h(
      "li",
      h("p", h("b", words(name)), `: ${verdict}`),
      h("p", { "aria-hidden": true }, squares),
      firstLook && h("p.hint", "First saw: ", words(firstLook)),
      guesses.length > 0 && h("p.hint", "Guessed: ", words(guesses.join(", "))),
    );
  return h("ul.friends", friends.map(row));
}
