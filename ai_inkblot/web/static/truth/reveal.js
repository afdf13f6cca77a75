// Between rounds and at the end of the day: The Truth's path, the standings, and who plays next.

import { h } from "../dom.js";
import { levelChoice } from "../lobby.js";
import { dealMeIn, rematch } from "../people.js";
import { button, counted, task, words } from "../widgets.js";
import { rightAnswer } from "./approach.js";
import { duration, heading, move, standings, timed } from "./parts.js";
import { settings } from "./settings.js";

const STEPS = [
  "Each round, everyone gets a secret card: one The Truth, one Lab Fire, and the rest Scientists.",
  "Approach anyone and ask a question, aloud or from the bank. If they answer rightly, you two swap cards. The Lab Fire never swaps.",
  "Everyone sees who approaches whom. Only those two learn what became of their cards.",
  "When the clock runs out, the Lab Fire has one guess at who holds The Truth, and takes it if right.",
  "The holder scores 1 point if it never left their hand, or else 2. The most points at the end of the day win.",
];

export function steps(ui) {
  return h("ol.steps", [...STEPS, ui.play?.house_rule].filter(Boolean).map((step) => h("li", step)));
}

export function betweenRounds(ui) {
  const { reveal, result, seconds, questions } = ui.play;
  return h(
    "main.truth",
    h(
      "div.side",
      result && h("h2.winner", result),
      ui.play.is_misdeal && h("p.left", "Too many players left, so that round was called off. Nobody scores for it."),
      heading(ui, reveal ? "The Truth's path" : "How it goes"),
      reveal ? path(reveal) : steps(ui),
      !reveal && h("p.hint", `A round lasts ${duration(seconds)}. The bank has ${counted(questions, "question")}.`),
      reveal && !ui.isScreen && everyApproach(ui),
    ),
    h("div.side", standings(ui, (each) => !result && power(ui, each)), result ? [dealMeIn(ui), everyRound(ui), everyQuestion(ui)] : [comingAndGoing(ui), changes(ui)]),
    h("div.dock", task(`between ${ui.play.round} ${Boolean(result)}`, result ? rematch(ui) : onward(ui))),
  );
}

function path({ path: hands, miss, why, score }) {
  const reason = why && h("p.hint", `“${why}”`);
  const hand = ({ name, when, how, is_guess: isGuess }, index) =>
    h(
      "li",
      { class: isGuess && "fire", style: { "--order": Math.min(index, 12) } },
      timed(when, h("b", words(name)), h("p.hint", how), isGuess && reason),
    );
  return [
    h("ol.path", hands.map(hand), miss && h("li.fire.missed", { style: { "--order": Math.min(hands.length, 12) } }, timed("guess", miss, reason))),
    h("p.scored", score),
  ];
}

function everyApproach(ui) {
  const { approaches } = ui.play.reveal;
  const row = ({ when, text, question, answer, why }) =>
    h("li", timed(when, text, question && h("p.hint", words(question), answer && [" “", words(answer), "”"]), why && h("p.hint", h("i", why))));
  return approaches.length > 0 && h("details.log", { key: ui.play.round }, h("summary", "Every approach"), h("ol", approaches.map(row)));
}

function everyRound(ui) {
  const row = (names, index) => h("li", timed(index + 1, names.map((name, place) => [place > 0 && " → ", words(name)])));
  return h("section.log", h("h2.eyebrow", "Round by round"), h("ol", ui.play.paths.map(row)));
}

function everyQuestion({ play: { asked } }) {
  const row = (key) => h("li", h("div.grow", h("p", words(key.text)), rightAnswer(key)));
  return asked.length > 0 && h("details.log", h("summary", "The day's questions and answers"), h("ol", asked.map(row)));
}

function changes(ui) {
  const kept = h("p.hint", "They hold from the next round. Everyone keeps their points.");
  return ui.isHost && h("details.log.changes", h("summary", "Change settings"), h("section.settings", kept, levelChoice(ui), settings(ui)));
}

function power(ui, { seat, name, is_in: isIn, is_ai: isAi }) {
  const label = isAi ? "Remove" : "Sit out";
  const isOffered = ui.isHost && isIn && seat !== ui.you.seat;
  return isOffered && button(label, () => move(ui, "leave", { player: seat }), "quiet.small", { "aria-label": `${label}: ${name}` });
}

function comingAndGoing(ui) {
  const { is_resting: isResting, why_unseated: why } = ui.play;
  if (ui.isScreen) return null;
  return [
    why && !isResting && h("p.waiting", why),
    h(
      "div.row.choosing",
      isResting ? button("Deal me in", () => move(ui, "sit_in"), "primary") : !why && button("Sit out for now", () => move(ui, "sit_out")),
      ui.isHost && button("Add an AI player", () => move(ui, "add_ai")),
    ),
    h("p.hint", "Newcomers can join with the table's code, ", h("b.code", ui.state.code), "."),
  ];
}

function onward(ui) {
  const { round } = ui.play;
  if (!ui.isHost) return h("p.waiting", words(ui.state.people.find((each) => each.is_host).name), ` will deal round ${round + 1}.`);
  const deal = button(`Deal round ${round + 1}`, () => move(ui, "start_round"), "primary");
  return round ? h("div.pair", deal, button("End the day", () => confirm("End the day for everyone?") && move(ui, "end_day"))) : deal;
}
