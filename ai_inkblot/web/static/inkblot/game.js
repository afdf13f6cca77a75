// Inkblot's screen, as table.js wants it.

import { h } from "../dom.js";
import { choice, counted, listed, select } from "../widgets.js";
import { ending, reveal } from "./reveal.js";
import { round } from "./round.js";
import { prompt } from "./tasks.js";

export { requests } from "./scores.js";
export const hasStandIns = true;
export const showsBlurbs = true;
export const isAwaited = (ui, seat) => Boolean(ui.play.waiting_for?.includes(seat));

const VARIANTS = [
  ["classic", "Classic"],
  ["cutthroat", "Cut-throat"],
];
const DEALS = [
  ["suited", "Suit the blot"],
  ["random", "Random"],
];
const TIMERS = [
  [0, "Off"],
  [30, "30 s"],
  [60, "1 min"],
  [120, "2 min"],
];

export function settings(ui) {
  const isCutthroat = ui.state.settings.variant === "cutthroat";
  const hint = `After “I know it!”, ${isCutthroat ? "the questions stop at once" : "everyone gets an equal number of turns"}.`;
  const laps = Array.from({ length: 20 }, (_, index) => [index + 1, `Up to ${index + 1} each`]);
  return [
    choice(ui, "variant", "Variant", VARIANTS, hint),
    h(
      "div.pair",
      select(ui, "first", "First Patient", [["", "Automatic"], ...ui.state.seats.map(({ name }) => [name, name])]),
      select(ui, "laps", "Questions", laps),
    ),
    choice(ui, "deal", "Categories", DEALS),
    choice(ui, "turn_seconds", "Turn timer", TIMERS),
  ];
}

export function screen(ui) {
  return ({ reveal, over: ending }[ui.play.phase] ?? round)(ui);
}

export function rules() {
  const steps = [
    "The Patient turns the card any way up and secretly writes what it looks like, within the category.",
    "The Doctors take turns to ask a yes-or-no question, or pass. “Is it a mammal?” is a question. “Is it a bat?” is a guess, and you are asked whether to make it.",
    "A Doctor may press “I know it!” at any moment, and must then guess at once. The lap is finished (not in a cut-throat game), and the others guess.",
    "The Patient shares 3 cubes among the closest guesses, not knowing whose they are. The Doctor who pressed gets 1 more if that guess won any.",
    "The next player is the Patient. 10 cubes win.",
  ];
  return [
    h(
      "ol",
      steps.map((step) => h("li", step)),
    ),
    h("p.hint", "Inkblot was designed by Chris Backe."),
  ];
}

/** [id, sentence] pairs. Each is read out when its id first appears. */
export function news(ui) {
  const { play } = ui;
  if (play.phase === "over") return [["over", `${listed(play.winners.map((seat) => ui.state.seats[seat].name))} won.`]];
  if (play.phase === "reveal") {
    const { patient, what, where, guesses } = play.reveal;
    const won = guesses.map(
      (each) => `${each.name} guessed ${each.text}: ${counted(each.cubes + each.has_bonus, "cube")}.`,
    );
    return [[`reveal ${play.round}`, `${patient} saw ${what}${where}. ${won.join(" ")}`]];
  }
  const shown = `The answer is ${play.secret}. The guesses are ${listed(play.guesses)}.`;
  return [
    [`round ${play.round}`, `Round ${play.round}. The category is ${play.category}.`],
    ...play.news.map(({ number, text }) => [`move ${play.round} ${number}`, text]),
    ...(play.phase === "award" ? [[`guesses ${play.round}`, shown]] : []),
    ...(play.waiting_for.includes(ui.you?.seat) ? [[`prompt ${play.round} ${prompt(ui)}`, prompt(ui)]] : []),
  ];
}
