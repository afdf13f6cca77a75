// The Truth's screen, as table.js wants it.

import { h } from "../dom.js";
import { prompt } from "./approach.js";
import { betweenRounds, steps } from "./reveal.js";
import { round } from "./round.js";

export { settings } from "./settings.js";
export const endLabel = "Abandon the day";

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
    ...play.departures.flatMap((text) => said(text, text)),
    ...play.encounters.flatMap((each) => said(`ended ${each.number}`, each.text)),
    ...(play.approach ? said(`${play.approach.number} ${prompt(ui)}`, prompt(ui)) : []),
  ];
}
