// @ts-check
// Marking an AI Patient's answer wrong, seeing what this browser has taught, and undoing it.

import { h } from "../dom.js";
import { toast } from "../page.js";
import { button, words } from "../widgets.js";

/**
 * @typedef {{ number: number, text: string, thing: string, question: string, yes: boolean }} Lesson
 * @typedef {{ text: string, wording: string | null, yes: boolean, is_marked: boolean }} Question
 * @typedef {object} Page
 * @property {{ match: string }} state
 * @property {{ round: number, phase: string, reveal?: { secret: string, questions: Question[] } }} play
 * @property {boolean} isHost
 * @property {(move: object) => Promise<boolean>} act
 * @property {(move: object) => Promise<any>} consult
 * @property {() => void} redraw
 */

/** @type {{ lessons: Lesson[], is_owner: boolean }} */
let notebook = { lessons: [], is_owner: false };
let readAt = ""; // It is read again at each reveal, since another window may have taught something.

/**
 * @param {Page} page
 * @param {number} [undo] The number of a lesson to forget first.
 */
async function read(page, undo) {
  try {
    notebook = await page.consult({ action: "lessons", undo });
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
  }
  page.redraw();
}

/**
 * The lesson that goes against that answer, if there is one.
 * @param {Page} page
 * @param {Question} question
 */
function lessonOn(page, { text, wording, yes }) {
  const thing = page.play.reveal?.secret;
  return notebook.lessons.find((each) => each.thing === thing && each.question === (wording ?? text) && each.yes !== yes);
}

/**
 * @param {Page} page
 * @param {Question & { number: number }} question
 */
async function markWrong(page, question) {
  if (!(await page.act({ action: "wrong", round: page.play.round, number: question.number }))) return;
  await read(page);
  if (!lessonOn(page, question)) toast("Your AI gives the other answer already, so there is nothing new to keep.");
}

/**
 * @param {Page} page
 * @param {Lesson} lesson
 */
async function undo(page, lesson) {
  const { round, reveal } = page.play;
  const number = reveal?.questions.findIndex((each) => each.is_marked && lessonOn(page, each) === lesson) ?? -1;
  await read(page, lesson.number);
  if (number >= 0) await page.act({ action: "not_wrong", round, number });
}

/**
 * @param {Page} page
 * @param {Lesson} lesson
 */
function undoButton(page, lesson) {
  return button("Undo", () => undo(page, lesson), "quiet.small", { "aria-label": `Undo: ${lesson.text}` });
}

/** @param {Page} page */
function whereItHolds(page) {
  if (notebook.is_owner) return "It holds for everyone who plays on this computer.";
  return `It is kept for this browser: for your practice and Stump games, and for ${page.isHost ? "this table" : "tables that you host"}.`;
}

/**
 * What goes under one of the AI Patient's answers.
 * @param {Page} page
 * @param {Question & { number: number }} question
 */
export function marking(page, question) {
  const lesson = lessonOn(page, question);
  if (lesson) {
    const learned = `Learned: the answer is ${lesson.yes ? "yes" : "no"}. ${whereItHolds(page)}`;
    return h("p.row", { role: "status" }, h("span.grow.hint", learned), undoButton(page, lesson));
  }
  return [
    question.is_marked && h("p.hint", "Marked wrong."),
    button("That was wrong", () => markWrong(page, question), "quiet.small"),
  ];
}

/** @param {Page} page */
export function lessonList(page) {
  const moment = `${page.state.match} ${page.play.round} ${page.play.phase}`;
  if (readAt !== moment) {
    readAt = moment;
    read(page);
  }
  /** @param {Lesson} lesson */
  const row = (lesson) => h("div.row", { key: lesson.number }, h("span.grow", words(lesson.text)), undoButton(page, lesson));
  const { lessons } = notebook;
  const summary = h("summary", `What you have taught the AI (${lessons.length})`);
  return lessons.length > 0 && h("details.thinking", summary, lessons.map(row));
}
