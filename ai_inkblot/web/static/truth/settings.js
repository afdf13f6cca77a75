// What the host chooses, in the lobby or between rounds.

import { h } from "../dom.js";
import { counted, select, upload, words } from "../widgets.js";
import { duration } from "./parts.js";

const LENGTHS = [1, 2, 5, 10, 15, 20, 30, 45, 60, 90, 120].map((minutes) => [minutes * 60, duration(minutes * 60)]);
const ROUNDS = Array.from({ length: 12 }, (_, index) => [index + 1, counted(index + 1, "round")]);
const WAITS = [30, 60, 120, 300, 600, 900].map((seconds) => [seconds, `For ${duration(seconds)}`]);

export function settings(ui) {
  const isAlone = ui.state.seats.filter((seat) => seat && !seat.is_ai).length === 1;
  return [
    h(
      "div.pair",
      select(ui, "seconds", "Round length", [[null, `${isAlone ? "4 min" : "1 hour"} (usual)`], ...LENGTHS]),
      select(ui, "rounds", "The day", [[null, "Until ended"], ...ROUNDS]),
    ),
    h(
      "div.setting",
      select(ui, "house_rule", "House rule", [[null, "Off"], ...WAITS, ["round", "Until the round ends"]]),
      h("p.hint", "When it is on, you may not approach whoever has just taken The Truth from you."),
    ),
    upload(ui, "Questions", ".csv,.tsv,.xlsx,.txt,.md", "The bank on Inkblot's rules", preview),
    ui.isHost && h("p.hint", "Your own: CSV or xlsx with the columns question and answer, or text with Q: and A: lines."),
  ];
}

function preview({ questions, rows, skipped, remarks }, name) {
  const entry = ({ text, answers, choices }, index) =>
    h(
      "li",
      h(
        "div.grow",
        h("span.hint", rows[index]),
        h("p", words(text)),
        h("p", h("b", words(answers.join(" or ")))),
        choices.length > 0 && h("p.hint", "Choices: ", words(choices.join(" · "))),
      ),
    );
  return [
    h("p", h("b", `${counted(questions.length, "question")} read`), " from ", words(name), skipped.length ? ". Skipped:" : ". Nothing was skipped."),
    skipped.length > 0 && h("ul.bank.skipped", skipped.map((text) => h("li.hint", words(text)))),
    remarks.length > 0 && [h("p", "Check:"), h("ul.bank.skipped", remarks.map((text) => h("li.hint", words(text))))],
    h("details.log", { open: true }, h("summary", "Each question and its answer"), h("ol.bank", { tabindex: 0 }, questions.map(entry))),
  ];
}
