// A round being played: the card on one side, and the talk on the other.

import { h } from "../dom.js";
import { button, clock, words } from "../widgets.js";
import { roundCard } from "./card.js";
import { scores, seatOffers } from "./scores.js";
import { currentTask, move } from "./tasks.js";

export function heading(ui, number, detail, category) {
  return h(
    "div.heading",
    h(
      "h2.grow",
      h("span.eyebrow", `Round ${number}`, detail && ` · ${detail}`),
      " ",
      h("span.category", words(category)),
    ),
    clock(ui, ui.play.clock),
  );
}

export function answerMark({ yes, hedge, dropped_after: droppedAfter }) {
  if (droppedAfter != null) return h("b.answer.open", "Don’t know");
  const word = { probably: ["Probably not", "Probably"], sometimes: ["No", "Sometimes"] }[hedge] ?? ["No", "Yes"];
  return h("b.answer", { class: yes === null ? "open" : yes ? "yes" : "no" }, yes === null ? "…" : word[Number(yes)]);
}

export function round(ui) {
  const { play } = ui;
  const lap = play.lead === null ? `lap ${play.lap} of ${play.laps}` : "last lap";
  const detail = { write: "the category", questions: lap, guess: "guesses", award: "the award" }[play.phase];
  const isDoctor = ui.you && ui.you.seat !== null && ui.you.seat !== play.patient;
  return h(
    "main.inkblot",
    { class: play.phase },
    heading(ui, play.round, detail, play.category),
    h("div.easel", roundCard(ui)),
    h("div.talk", latest(ui), timeOuts(ui), seatOffers(ui), currentTask(ui), questions(ui), scores(ui)),
    isDoctor && ["write", "questions"].includes(play.phase) && h("div.dock", token(ui)),
  );
}

export function timeOuts({ play }) {
  return play.time_out && h("p.banner", { role: "status" }, play.time_out);
}

// It is never disabled: whoever loses the race for it is told so by the table.
function token(ui) {
  const { can, lead } = ui.play;
  const holder = lead === ui.you.seat ? "You have" : [words(ui.state.seats[lead]?.name), " has"];
  const label = ["I know it!", lead !== null && h("span.holder", holder, " the token")];
  return button(label, () => move(ui, "take_token"), "token", { class: !can.includes("take_token") && "taken" });
}

/** The question that was answered, and what was asked if that is not the same. */
export const wordsOf = ({ text, wording }) => [words(wording ?? text), wording && h("span.faint.aside", " (asked as “", words(text), "”)")];

function question(each, key) {
  const asker = h("span.faint.aside", words(each.name), each.corrected && ", corrected");
  return h("li", { key }, h("span.grow", wordsOf(each), " ", asker), answerMark(each));
}

/** The round's questions, and in their places those that got "I don't know". */
export function withUnanswered({ questions: asked, unanswered }) {
  const after = (count) => unanswered.filter((each) => each.dropped_after === count);
  return [...after(0), ...asked.flatMap((each, number) => [{ ...each, number }, ...after(number + 1)])];
}

// On a phone the full list is below the fold, so the last exchange is repeated under the card.
function latest(ui) {
  const { phase, can } = ui.play;
  const asked = withUnanswered(ui.play);
  if (!asked.length || phase === "award" || can.includes("answer")) return null;
  return h("ul.questions.latest", { "aria-hidden": true }, question(asked.at(-1), asked.length));
}

function questions(ui) {
  const { news } = ui.play;
  const asked = withUnanswered(ui.play);
  const last = news.findLast(({ kind }) => kind === "time_out" && news.at(-2)?.kind === kind) ?? news.at(-1);
  const isUnlisted = ["pass", "cant_say", "take_back", "take_token", "correct", "time_out", "hand_over"].includes(last?.kind);
  if (!asked.length && !isUnlisted) return null;
  return h(
    "section.record",
    h("h2.eyebrow", "So far"),
    isUnlisted && h("p.waiting", last.text),
    h("ol.questions", { reversed: true }, asked.map(question).reverse()),
  );
}
