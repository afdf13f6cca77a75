// @ts-check
// The player as Doctor: a first look, then questions and guesses.

import { h } from "../dom.js";
import { placeQuestion, pointingHint, stopPointing, withPlace } from "../inkblot/pointing.js";
import { button, task, textForm, words } from "../widgets.js";

/** @typedef {import("./game.js").Ui} Ui */

/** @param {Ui} ui */
export const isFirstLookDue = (ui) => ui.can("first_look") && !ui.game.moves && !ui.drafts.get("skipped", false);

/** @param {import("./server.js").Json} game */
export const seer = (game) => (game.kind === "challenge" ? words(game.maker || "Your friend") : "The AI");

/** @param {Ui} ui */
export const asDoctor = (ui) => (isFirstLookDue(ui) ? firstLook(ui) : questions(ui));

/** @param {Ui} ui */
function firstLook(ui) {
  function skip() {
    ui.drafts.set("skipped", true);
    ui.redraw();
  }
  const onsubmit = (/** @type {string} */ text) => (text.trim() ? ui.move("first_look", { text }) : skip());
  const extra = button("Skip", skip);
  return task("first look", [
    h("p.prompt", "First, what do you see?"),
    textForm(ui, { name: "first look", label: "What you see first", maxlength: 60, submit: "Go on", onsubmit, extra }),
    didYouMean(ui),
    h("p.hint", "It is not a guess, and costs nothing. At the end you can compare."),
  ]);
}

/** @param {Ui} ui */
function questions(ui) {
  const { game } = ui;
  const canAsk = ui.can("ask");
  /** @type {string[]} */
  const offers = canAsk ? (game.offers ?? []) : [];
  return task("ask", [
    prompt(ui),
    game.is_hinted && h("p.hint", game.hint),
    textForm(ui, {
      name: "question",
      label: "Your question or guess",
      placeholder: canAsk ? (placeQuestion(ui) ?? "Ask, or name it") : "Name it",
      maxlength: 160,
      submit: canAsk ? "Ask" : "Guess",
      onsubmit: (/** @type {string} */ text) => (canAsk ? play(ui, "ask", withPlace(ui, text)) : play(ui, "guess", text)),
      extra: canAsk && button("Guess", () => play(ui, "guess", ui.drafts.get("question", ""))),
    }),
    didYouMean(ui) || takeBack(ui),
    canAsk && pointingHint(ui),
    offers.length > 0 && h("div.chips", offers.map((text) => button(text, () => ui.move("ask", { text }), "chip", { key: text }))),
  ]);
}

/**
 * This goes below the answers, so that on a phone the latest answer is next to the question.
 * @param {Ui} ui
 */
export function help(ui) {
  const { game } = ui;
  const giveUp = () => confirm("Give up, and see the answer?") && ui.move("give_up");
  if (isFirstLookDue(ui)) return null;
  return [
    ui.can("ask") && h("p.hint", "Tap the card to ask about a part of it."),
    h("p.hint", game.scoring, game.par && " Par is what AI players scored on this card."),
    h(
      "div.chips",
      ui.can("hint") && button(`Hint, for ${game.hint_cost} questions`, () => ui.move("hint"), "quiet.small", { key: "hint" }),
      button("Give up", giveUp, "quiet.small", { key: "give up" }),
    ),
  ];
}

/** @param {Ui} ui */
function prompt({ game, can }) {
  if (!can("ask")) return h("p.prompt", "No questions left. What is it?");
  if (game.offers) return h("p.prompt", "It doesn’t know, so that was free. Try another.");
  return !game.steps.length && h("p.prompt", seer(game), " sees something here. Ask yes-or-no questions, then guess.");
}

/**
 * The typed line and the mark on the card stay until they have been played.
 * @param {Ui} ui
 * @param {string} action
 * @param {string} text
 */
async function play(ui, action, text) {
  const typed = ui.drafts.get("question", "");
  const isPlayed = await ui.move(action, { text });
  if (isPlayed && ui.drafts.get("question", "") === typed) ui.drafts.set("question", "");
  if (isPlayed) stopPointing(ui);
  return isPlayed;
}

/** @param {Ui} ui */
function didYouMean(ui) {
  if (!ui.game.did_you_mean) return null;
  const { reason, guess, question } = ui.game.did_you_mean;
  return h(
    "div.offer",
    { role: "alert" },
    h("p", reason, " It cost nothing."),
    guess && button(["Guess “", words(guess), "”"], () => play(ui, "guess", guess), "primary.small"),
    question && button(["Ask “", words(question), "”"], () => play(ui, "ask", question), "small"),
  );
}

/** @param {Ui} ui */
function takeBack(ui) {
  if (!ui.can("take_back")) return null;
  const { text, typed, reply } = ui.game.steps.at(-1);
  async function takeItBack() {
    if ((await ui.move("take_back")) && !ui.drafts.get("question", "")) ui.drafts.set("question", typed);
    ui.redraw();
  }
  return h(
    "div.offer",
    h("p", "It took that as “", words(text), "” and said ", h("b", reply), "."),
    button("Not what I meant: take it back, free", takeItBack, "small"),
  );
}
