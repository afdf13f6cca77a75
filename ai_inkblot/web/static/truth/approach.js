// One approach, from either side: confirming, asking, answering, marking, and what came of it.

import { h } from "../dom.js";
import { button, task, textForm, words } from "../widgets.js";
import { move, nameOf } from "./parts.js";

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
      now.key && rightAnswer(now.key),
      now.is_a_match !== null && h("p.hint", `That ${now.is_a_match ? "matches" : "does not match"} the bank. You decide.`),
      offer("confirm", "Confirm", "primary"),
      can.includes("mark") &&
        h("div.pair", offer("mark", "Right", "verdict.yes", { right: true }), offer("mark", "Wrong", "verdict.no", { right: false })),
      now.is_spoken && offer("draw", "Draw a question from the bank", ""),
      offer("call_off", isDeclining ? "We have not met" : "Call it off", "quiet"),
    ]),
  );
}

/** The latest of the seat's approaches, until it is put away. */
export function outcome(ui) {
  const last = ui.play.encounters.at(-1);
  if (!last || ui.drafts.get("read") === last.number) return null;
  const putAway = () => (ui.drafts.set("read", last.number), ui.redraw());
  return h(
    "section.slip",
    task(`outcome ${last.number}`, [
      h("p.prompt", last.text),
      last.outcome && h("p.asked", { class: last.news }, last.outcome),
      last.key && !last.is_asker && [h("p.hint", words(last.key.text)), rightAnswer(last.key)],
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

function rightAnswer({ answers: [first, ...others], note }) {
  return h(
    "p.key",
    h("span.eyebrow", "The right answer"),
    h("b", words(first)),
    others.length > 0 && h("span.faint", " or ", words(others.join("; "))),
    note && h("span.hint", words(note)),
  );
}
