// What this page's player may do now, in each phase and role.

import { h } from "../dom.js";
import { clearToast, toast } from "../page.js";
import { button, counted, listed, task, textForm, words } from "../widgets.js";
import { guessOffer, submitLine } from "./asking.js";
import { chosenTurn, turnButtons } from "./card.js";
import { placeQuestion, pointingHint } from "./pointing.js";
import { cubes } from "./scores.js";

const CUBES = 3;
const ANSWER_FIELD = { maxlength: 60, autocapitalize: "none" };
const DRAFT_MS = 250;
const shared = { timer: null, text: null };
let suggested = { round: null, about: null, questions: [] };

/** The round goes with each move, so that a slow tap cannot land in the next one. */
export const move = (ui, action, fields) => ui.act({ action, round: ui.play.round, ...fields });

const nameOf = (ui, seat) => ui.state.seats[seat].name;
const pending = (play) => play.questions.find((each) => each.yes === null);

/** The moment, in a sentence. */
export function prompt(ui) {
  const { play } = ui;
  const [can, patient] = [(action) => play.can.includes(action), nameOf(ui, play.patient)];
  const awaited = listed(play.waiting_for.map((seat) => nameOf(ui, seat)));
  if (can("write")) return "You are the Patient. What do you see?";
  if (can("answer")) return `${pending(play).name} asks:`;
  if (can("award")) return "Tap to give 3 cubes to the closest guesses.";
  if (can("guess"))
    return `${play.lead === ui.you.seat ? "You have the token!" : "Time to guess."} What does ${patient} see?`;
  if (can("ask") && play.news.at(-1)?.kind === "cant_say")
    return `${patient} ${ui.state.seats[play.patient].is_ai ? "doesn’t know" : "can’t say"}. Ask something else, for free.`;
  if (can("ask")) return `Your turn to ask ${patient}.`;
  if (!play.is_ai_awake && play.waiting_for.some((seat) => ui.state.seats[seat].is_ai))
    return "The AI players are waking up…";
  if (play.phase === "write") return `${patient} is looking for something in the ink…`;
  if (play.phase === "award") return `${patient} is giving out the cubes…`;
  if (play.phase === "guess") return `Waiting for ${awaited} to guess…`;
  if (pending(play)) return `${patient} is answering…`;
  if (play.lead !== null && !play.guessed.includes(play.lead)) return `${awaited} took the token and is guessing…`;
  return `${awaited} is thinking of a question…`;
}

/** While a timer runs, the table is told what this player has so far, and plays that if time runs out. */
function shareDrafts(ui) {
  const { can, clock, round } = ui.play ?? {};
  const name = { write: "secret", guess: "guess", award: "cubes" }[["write", "guess", "award"].find((each) => can?.includes(each))];
  const draft = { action: "draft", round, [name]: ui.drafts.get(name), turn: chosenTurn(ui), drops: ui.drops };
  if (clock && name && JSON.stringify(draft) !== shared.text) {
    shared.text = JSON.stringify(draft);
    ui.consult(draft).catch(() => (shared.text = null));
  }
}

export function currentTask(ui) {
  shared.timer ??= setInterval(shareDrafts, DRAFT_MS, ui);
  const { play, you } = ui;
  const can = (action) => play.can.includes(action);
  const isAwaited = play.waiting_for.includes(you?.seat);
  const said = h("p.prompt", { class: !isAwaited && "waiting" }, prompt(ui));
  if (can("write")) return task("write", [said, writing(ui)]);
  if (play.phase === "award") return task("award", [secretLine(ui), said, awarding(ui)]);
  const takeBack = can("take_back") && rewording(ui);
  if (can("guess")) return task("guess", [takeBack, said, guessing(ui)], { isUrgent: play.lead === you.seat });
  if (you?.seat === play.patient) return task("answer", [said, answering(ui), secretLine(ui), correcting(ui)]);
  const guess = play.own_guess && h("p.secret", "Your guess: ", h("b", words(play.own_guess)));
  const mayAsk = you && you.seat !== null && play.phase === "questions";
  return task(mayAsk ? "ask" : "wait", [takeBack, (mayAsk && guessOffer(ui)) || said, mayAsk && asking(ui), guess]);
}

function rewording(ui) {
  const { wording } = ui.play.questions.at(-1);
  return h(
    "div.offer",
    h("p", words(nameOf(ui, ui.play.patient)), " took your question as “", h("b", words(wording)), "”"),
    button("Not what I meant: take it back", () => move(ui, "take_back"), "small"),
  );
}

function secretLine({ play }) {
  const label = play.phase === "award" ? "The answer: " : "Your secret: ";
  return h("p.secret", label, h("b", words(play.secret)));
}

function writing(ui) {
  const { category } = ui.play;
  async function onsubmit(text) {
    if (ui.drafts.get("doubted") !== text) {
      const { fits } = await ui.consult({ action: "write", text }).catch(() => ({}));
      if (fits === false) return ui.drafts.set("doubted", text);
    }
    return move(ui, "write", { text, turn: chosenTurn(ui) });
  }
  const isDoubted = ui.drafts.get("doubted") === ui.drafts.get("secret", "");
  const oninput = ({ target }) => (ui.drafts.set("secret", target.value), ui.redraw());
  const field = { ...ANSWER_FIELD, name: "secret", label: "What you see", placeholder: "Your secret answer", oninput };
  return [
    textForm(ui, { ...field, submit: isDoubted ? "Keep it" : "Write", onsubmit }),
    h(
      "p.hint",
      { role: "status", class: isDoubted && "warning" },
      isDoubted
        ? `That may not fit “${category}”, and the Doctors will rely on the category. You decide.`
        : "Drag or tap the card to turn it. It may be all of the blot, or a part.",
    ),
    turnButtons(ui),
  ];
}

function asking(ui) {
  const isTurn = ui.play.can.includes("ask");
  const ask = (text) => move(ui, "ask", { text });
  const pick = (text) => (isTurn ? ask(text) : (ui.drafts.set("question", text), ui.redraw()));
  return [
    textForm(ui, {
      name: "question",
      label: "Your question",
      placeholder: placeQuestion(ui) ?? (isTurn ? "Ask, or tap the card" : "Get a question ready"),
      maxlength: 160, // A tap adds its place, and a question has 200 at most.
      submit: "Ask",
      isReady: isTurn,
      onsubmit: (text) => submitLine(ui, text),
    }),
    pointingHint(ui),
    h(
      "div.chips.suggestions",
      { role: "group", "aria-label": "Suggested questions" },
      button("Pass", () => move(ui, "pass"), "small.pass", { class: !isTurn && "idle" }),
      suggestions(ui).map((text) => button(text, () => pick(text), "chip", { key: text })),
      !ui.play.is_ai_awake && h("p.hint", "The AI is waking up, so a question may take a moment."),
    ),
  ];
}

function suggestions(ui) {
  const { round, questions } = ui.play;
  const thisRound = `${ui.state.match} ${round}`;
  const about = JSON.stringify(questions.filter((each) => each.yes !== null));
  if (suggested.round !== thisRound) suggested = { round: thisRound, questions: [] };
  if (suggested.about !== about) {
    const asked = Object.assign(suggested, { about });
    ui.consult({ action: "suggest", round }).then(
      (result) => asked.about === about && (Object.assign(asked, result), ui.redraw()),
      () => setTimeout(() => (asked.about = null), 2000),
    );
  }
  return [...new Set([...ui.play.offers, ...suggested.questions])].filter((text) => !questions.some((each) => each.text === text));
}

function answering(ui) {
  const question = pending(ui.play);
  const asked = ui.play.questions.length;
  const answer = (yes) => () => move(ui, "answer", { yes, asked });
  if (!question) return null;
  return [
    h("p.asked", words(question.text)),
    h(
      "div.pair",
      { key: asked },
      button("Yes", answer(true), "verdict.yes"),
      button("No", answer(false), "verdict.no"),
    ),
    button("Can’t say", () => move(ui, "cant_say", { asked }), "quiet.small"),
  ];
}

function correcting(ui) {
  const last = ui.play.questions.findLast((each) => each.yes !== null);
  if (!ui.play.can.includes("correct")) return null;
  const label = `Change your last answer to ${last.yes ? "no" : "yes"}`;
  return button(label, () => move(ui, "correct", { yes: !last.yes }), "quiet.small");
}

function guessing(ui) {
  // The draft is not cleared, since a corrected answer hands the guess back.
  const onsubmit = (text) => void move(ui, "guess", { text });
  const field = { ...ANSWER_FIELD, name: "guess", label: "Your guess", placeholder: "Your secret guess" };
  return [textForm(ui, { ...field, submit: "Guess", onsubmit }), h("p.hint", "Close guesses score too.")];
}

function awarding(ui) {
  const { guesses, can } = ui.play;
  if (!can.includes("award"))
    return h(
      "ul.slips",
      guesses.map((text) => h("li", h("p.slip", words(text)))),
    );
  const dealt = ui.drafts.get(
    "cubes",
    guesses.map(() => 0),
  );
  const left = CUBES - dealt.reduce((sum, count) => sum + count);
  function deal(position, change) {
    if (change > left) return toast("All 3 cubes are out; take one back with − to move it.");
    clearToast();
    ui.drafts.set(
      "cubes",
      dealt.map((count, index) => count + (index === position) * change),
    );
    ui.redraw();
  }
  const slip = (text, position) =>
    h(
      "li",
      button([h("span.grow", words(text)), cubes(dealt[position], { fresh: CUBES })], () => deal(position, 1), "slip", {
        "data-repeats": true,
        "aria-label": `Give a cube to ${text}, which has ${dealt[position]}`,
      }),
      button("−", () => dealt[position] && deal(position, -1), "less", {
        "data-repeats": true,
        "aria-label": `Take a cube from ${text}`,
        class: !dealt[position] && "idle",
      }),
    );
  const label = left ? [cubes(left, { fresh: left }), ` ${counted(left, "cube")} to give`] : "Give the cubes";
  return [
    h("ul.slips", guesses.map(slip)),
    button(label, () => move(ui, "award", { cubes: dealt }), "primary", {
      class: left > 0 && "resting",
      "aria-live": "polite",
    }),
  ];
}
