// @ts-check
// One solo game on the page: a daily blot, a practice card, a challenge, or stumping the AI.

import { h } from "../dom.js";
import { blot } from "../inkblot/card.js";
import { exhibitCard } from "../inkblot/exhibits.js";
import { askWhere, pointed } from "../inkblot/pointing.js";
import { redraw, show, speak } from "../page.js";
import { drafts } from "../storage.js";
import { button, counted, words } from "../widgets.js";
import { asDoctor, help, isFirstLookDue } from "./asking.js";
import { ending, showing } from "./ending.js";
import { ANGLES, bar, link, pictureAt, TITLES } from "./parts.js";
import { ask, attempt, isRefusal, persistently, today } from "./server.js";
import { asPatient } from "./stump.js";

/** @typedef {import("./server.js").Json} Json */
/** @typedef {typeof ui} Ui */

const ui = {
  /** @type {Json} */
  game: {},
  /** @type {import("../inkblot/exhibits.js").Exhibit[] | null} Null until the drawings of a finished game have come. */
  exhibits: null,
  drafts: drafts("", "no drafts"),
  picture: pictureAt,
  redraw,
  /** @param {string} action */
  can: (action) => /** @type {boolean} */ (ui.game.can.includes(action)),
  /** @param {string} action @returns {Promise<boolean>} Whether it was played. */
  move: async (action, fields = {}) =>
    (await ui.send({ do: "move", seen: ui.game.moves, move: { action, ...fields } })) && !ui.game.did_you_mean,
  /** @param {Json} message @returns {Promise<boolean>} */
  send: (message) => ui.replace(() => ask({ id: ui.game.id, ...message })),
  /** @param {() => Promise<Json>} job @returns {Promise<boolean>} */
  replace: (job) => attempt(() => job().then(showGame, catchUp)),
};

/**
 * After a refusal, another window may have moved. After silence the page stays as it is, so a retry is the same move.
 * @param {unknown} error
 */
async function catchUp(error) {
  if (isRefusal(error)) await ask({ do: "game", id: ui.game.id }).then(showGame, () => null);
  throw error;
}

/** @param {Json} game */
export function showGame(game) {
  if (game.id !== ui.game.id) {
    ui.drafts = drafts(game.id, "solo drafts");
    ui.exhibits = null;
  }
  ui.game = game;
  document.title = `${TITLES[game.kind]} · Inkblot`;
  history.replaceState(null, "", addressOf(game));
  const last = game.steps.at(-1);
  if (last) speak(game.result ?? `${last.text} ${last.reply ?? ""}`);
  if (game.is_over && !ui.exhibits) fetchExhibits(game.id);
  show(screen);
}

/** @param {Json} game Today's blot has no date in its address, so that a reload tomorrow brings tomorrow's. */
function addressOf(game) {
  if (game.kind === "daily") return game.day === game.today || !location.search ? "/daily" : `/daily?date=${game.day}`;
  return game.kind === "challenge" ? `/c/${game.code}` : `/${game.kind}?game=${game.id}`;
}

/** @param {string} id */
async function fetchExhibits(id) {
  const exhibits = await persistently(`solo/${id}/exhibits`).catch(() => null);
  if (ui.game.id === id) ui.exhibits = exhibits;
  redraw();
}

/** A tab that was left open overnight, and a home screen's app, come back without a reload. */
function turnToToday() {
  const { game } = ui;
  const isUnderWay = game.moves > 0 && !game.is_over;
  const isStale = location.pathname === "/daily" && !location.search && game.today !== today();
  if (!document.hidden && isStale && !isUnderWay) ui.send({ do: "daily" });
}

function screen() {
  const { game } = ui;
  const title = h("span.eyebrow", game.day ? `Daily · ${game.day}` : TITLES[game.kind]);
  const task = game.is_over ? ending(ui) : game.kind === "stump" ? asPatient(ui) : asDoctor(ui);
  return [
    bar(),
    h(
      "main.solo",
      h("div.heading", h("h2.grow", title, " ", h("span.category", game.category)), !game.is_over && standing(game)),
      h("div.easel", game.is_over ? exhibitCard(ui, showing(ui)) : card()),
      h("div.talk", waitingDay(game), task, steps(), ui.can("guess") && help(ui)),
    ),
  ];
}

/** @param {Json} game */
function standing(game) {
  const guesses = `${game.guesses_left} guess${game.guesses_left === 1 ? "" : "es"}`;
  return h(
    "div.standing",
    game.kind !== "stump" && h("p.tally", h("b", `Score ${game.score}`), game.par && ` · par ${game.par}`),
    h("p.left", `${counted(game.questions_left, "question")} · ${guesses}`),
  );
}

function card() {
  const { game } = ui;
  const canPoint = ui.can("ask") && !isFirstLookDue(ui);
  const props = { onclick: canPoint && ((/** @type {any} */ tap) => askWhere(ui, tap)) };
  const mark = /** @type {any} */ (canPoint && pointed(ui));
  if (game.is_hinted) return blot(ui, `${game.id}/hint.jpg`, 0, "The inkblot, with the thing outlined", props, mark);
  const angle = game.kind === "stump" ? ui.drafts.get("angle", ANGLES[game.turn]) : ANGLES[game.turn];
  return blot(ui, `${game.id}/ink.jpg`, angle, "The inkblot", props, mark);
}

/** @param {Json} game */
function waitingDay({ waiting_day: day, today: todaysDate }) {
  if (!day) return null;
  if (day === todaysDate) return link("/daily", "Today’s blot is waiting", ".small.reminder");
  return link(`/daily?date=${day}`, "Finish yesterday’s, to keep your streak", ".small.reminder");
}

function steps() {
  const answered = ui.game.steps.map((/** @type {Json} */ step, /** @type {number} */ key) => step.reply && row(step, key));
  return h("ol.questions.steps", answered.reverse());
}

/** @param {Json} step @param {number} key */
function row(step, key) {
  const style = step.is_guess ? `warmth ${step.reply}` : step.is_free ? "open" : step.yes ? "yes" : "no";
  return h(
    "li",
    { key },
    h(
      "span.grow",
      { class: step.is_free && "faint" },
      step.is_guess ? h("b", words(step.text)) : words(step.text),
      step.typed && h("span.hint", "You asked: ", words(step.typed)),
    ),
    h("b.answer", { class: style }, step.reply),
    ui.game.can_mark && step.number && markButton(step),
  );
}

/** @param {Json} step */
function markButton({ number, text }) {
  const mark = () => ui.send({ do: "mark_wrong", number });
  const isMarked = ui.game.learned.some((/** @type {Json} */ lesson) => lesson.question === text);
  if (isMarked) return h("span.faint.aside.marked", "marked");
  return button("Wrong?", mark, "quiet.small", { "aria-label": `Mark the answer to “${text}” wrong` });
}

document.addEventListener("visibilitychange", turnToToday);
