// The Truth's screen, as table.js wants it.

import { h } from "../dom.js";
import { counted, select, upload } from "../widgets.js";
import { prompt } from "./approach.js";
import { duration } from "./parts.js";
import { betweenRounds, steps } from "./reveal.js";
import { round } from "./round.js";

const LENGTHS = [1, 2, 5, 10, 15, 20, 30, 45, 60, 90, 120].map((minutes) => [minutes * 60, duration(minutes * 60)]);
const ROUNDS = Array.from({ length: 12 }, (_, index) => [index + 1, counted(index + 1, "round")]);
const WAITS = [30, 60, 120, 300, 600, 900].map((seconds) => [seconds, `For ${duration(seconds)}`]);

export function settings(ui) {
  const isAlone = ui.state.people.length === 1;
  return [
    h(
      "div.pair",
      select(ui, "seconds", "Round length", [[null, `Usual: ${isAlone ? "4 min" : "1 hour"}`], ...LENGTHS]),
      select(ui, "rounds", "The day", [[null, "Until ended"], ...ROUNDS]),
    ),
    h(
      "div.setting",
      select(ui, "house_rule", "House rule", [[null, "Off"], ...WAITS, ["round", "Until the round ends"]]),
      h("p.hint", "When it is on, you may not approach whoever has just taken The Truth from you."),
    ),
    upload(ui, "Questions", ".csv,.tsv,.xlsx,.txt,.md", "The bank on Inkblot's rules"),
    ui.isHost && h("p.hint", "Your own: CSV or xlsx with the columns question and answer, or text with Q: and A: lines."),
  ];
}

export function screen(ui) {
  return ["approaches", "guess"].includes(ui.play.phase) ? round(ui) : betweenRounds(ui);
}

export function rules(ui) {
  return [steps(ui), h("p.hint", "The Truth is by Federico Donner.")];
}

/** [id, sentence] pairs. Others may overhear them, so none names a card until the reveal. */
export function news(ui) {
  const { play } = ui;
  const said = (what, text) => (text ? [[`${play.round} ${what}`, text]] : []);
  if (play.phase === "guess") return said("guess", "Time is up. The Lab Fire guesses.");
  if (play.phase !== "approaches") return [...said("reveal", play.reveal?.score), ...said("over", play.result)];
  return [
    ...said("dealt", `Round ${play.round} is dealt.`),
    ...play.encounters.flatMap((each) => said(`ended ${each.number}`, each.text)),
    ...(play.approach ? said(`${play.approach.number} ${prompt(ui)}`, prompt(ui)) : []),
  ];
}
