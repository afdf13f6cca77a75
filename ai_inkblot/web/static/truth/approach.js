// One approach, from either side: confirming, asking, answering, marking, and what came of it.

import { h } from "../dom.js";
import { browser } from "../storage.js";
import { button, task, textForm, words } from "../widgets.js";
import { move, nameOf, wayOut } from "./parts.js";
import { isShown, toggle } from "./secrets.js";

const letter = (index) => String.fromCharCode(65 + index);

export function prompt(ui) {
  const { is_asker: isAsker, is_confirmed: isConfirmed, is_spoken: isSpoken, question, answer, other } = ui.play.approach;
  const name = `\u2068${nameOf(ui, other)}\u2069`;
  if (!isConfirmed) return isAsker ? `Waiting for ${name} to confirm…` : `${name} approaches you.`;
  if (answer !== null) return isAsker ? `Is ${name} right?` : `Waiting for ${name} to mark it…`;
  if (question) return isAsker ? `You ask ${name}:` : `${name} asks:`;
  if (!isSpoken) return "Drawing a question…";
  return isAsker ? `Ask ${name} a question aloud, and mark the answer.` : `Answer ${name}'s question aloud.`;
}

export function approach(ui) {
  const { approach: now, can } = ui.play;
  const offer = (action, label, kind, fields) => can.includes(action) && button(label, () => move(ui, action, fields), kind);
  const isDeclining = !now.is_asker && !now.is_confirmed;
  return h(
    "section.slip",
    task(`${now.number} ${can} ${now.answer}`, [
      h("p.prompt", prompt(ui)),
      now.question && h("p.asked", words(now.question)),
      can.includes("answer") ? answering(ui, now) : now.is_asker && now.answer === null && choices(now),
      now.answer !== null && h("p.given", h("span.eyebrow", now.is_asker ? "They say" : "You said"), words(now.answer)),
      now.key && covered(ui, now.key),
      now.is_a_match !== null && h("p.hint", `That ${now.is_a_match ? "matches" : "does not match"} the bank. You decide.`),
      offer("confirm", "Confirm", "primary"),
      can.includes("mark") &&
        h("div.pair.verdicts", offer("mark", "Right", "verdict.yes", { right: true }), offer("mark", "Wrong", "verdict.no", { right: false })),
      now.is_spoken && offer("draw", "Draw a question from the bank", ""),
      offer("call_off", isDeclining ? "We have not met" : "Call it off", "quiet"),
      ui.play.mark_by && wayOut(ui, ui.play.mark_by, "If no mark comes, you may call it off in", button("Call it off", () => move(ui, "call_off"))),
    ]),
  );
}

/** The latest of the seat's approaches, until it is put away. */
export function outcome(ui) {
  const last = ui.play.encounters.at(-1);
  const [shelf, slip] = [`read ${ui.you.id}`, `${ui.state.match} ${ui.play.round} ${last?.number}`];
  if (!last || browser.get(shelf) === slip) return null;
  const putAway = () => (browser.set(shelf, slip), ui.redraw());
  const result = isShown(ui, "card")
    ? h("p.asked", { class: last.news }, last.outcome)
    : button("See what came of it", () => toggle(ui, "card"));
  return h(
    "section.slip",
    task(`outcome ${last.number}`, [
      h("p.prompt", last.text),
      last.outcome && result,
      button("Got it", putAway, "primary"),
    ]),
  );
}

function answering(ui, now) {
  const say = (text) => move(ui, "answer", { text });
  const option = (text, index) => button([h("b", letter(index)), " ", words(text)], () => say(text), "option");
  const field = { name: `answer ${now.number}`, label: "Your answer", submit: "Answer", maxlength: 300, onsubmit: say };
  return [now.choices.length ? now.choices.map(option) : textForm(ui, field), now.is_spoken && h("p.hint", "Or just say it.")];
}

function choices(now) {
  return now.choices.length > 0 && h("ol.options", now.choices.map((text, index) => h("li", h("b", letter(index)), " ", words(text))));
}

/** The two stand side by side. */
function covered(ui, key) {
  const isUp = isShown(ui, "answer");
  return button(isUp ? rightAnswer(key) : "Show the right answer", () => toggle(ui, "answer"), "cover", { "aria-pressed": isUp });
}

export function rightAnswer({ answers: [first, ...others], note }) {
  return h(
    "span.key",
    h("span.eyebrow", "The right answer"),
    h("b", words(first)),
    others.length > 0 && h("span.faint", " or ", words(others.join("; "))),
    note && h("span.hint", words(note)),
  );
}
