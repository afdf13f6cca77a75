// @ts-check
// Making a challenge: see something, name it and point at it. Then the link, and how friends did.

import { h } from "../dom.js";
import { blot, chosenTurn, turnButtons } from "../inkblot/card.js";
import { redraw, show } from "../page.js";
import { browser, drafts } from "../storage.js";
import { button, task, textForm, words } from "../widgets.js";
import { ANGLES, bar, copyable, friendList, link, pictureAt } from "./parts.js";
import { ask, attempt } from "./server.js";

/** @typedef {import("./server.js").Json} Json */
/** @typedef {[number, number, number, number]} Box Left, top, right and bottom, as shares of the card as it lies. */

const REACH = 0.22; // From a tap to the edge of its box.
const KINDS = { whole: "All of it", part: "One part", pair: "Each side" };
const ui = { drafts: drafts("challenge", "challenge drafts"), picture: pictureAt, redraw };

/** @type {Json} What the AI needs next, as the server last said. */
let step = { needs: "word" };
/** @type {Json} */
let draft = {};

export async function showMaking() {
  if (!ui.drafts.get("face", null)) await dealCard();
  show(screen);
}

/** @param {Json} made */
export function showOwnChallenge(made) {
  history.replaceState(null, "", `/c/${made.code}`);
  const refresh = () => attempt(async () => showOwnChallenge((await ask({ do: "challenge", code: made.code })).own_challenge));
  const told = [
    h("p.sighting", "You see ", h("b", words(made.seen)), "."),
    h("p", `Its category is ${made.category}, and par is ${made.par}. The link does not show the word.`),
    copyable(made.link, "Copy link"),
    h("details", h("summary", "For a friend at a terminal"), h("p.share", `ai-inkblot challenge ${made.code}`)),
    h("h3.eyebrow", "How your friends did"),
    made.friends.length ? friendList(made.friends) : h("p.hint", "Nobody has finished it yet. It is in your gallery, for later."),
    h("div.pair", button("Look again", refresh), link("/challenge", "Make another")),
  ];
  show(() => page("Your challenge", blot(ui, `cards/${made.face}`, ANGLES[made.turn], "The inkblot"), task("made", told)));
}

async function dealCard() {
  const { face } = await ask({ do: "new_card" });
  for (const [name, value] of Object.entries({ face, angle: 0, kind: "whole", tap: null, word: "" })) ui.drafts.set(name, value);
}

/** @param {Json} changes To the draft, which are kept only if the server takes them. */
function goOn(changes) {
  return attempt(async () => {
    step = await ask({ do: "make_challenge", draft: { ...draft, ...changes } });
    draft = { ...draft, ...changes };
    if (step.needs) return;
    ui.drafts.set("face", null);
    showOwnChallenge(step);
  });
}

/** @param {string} title @param {unknown} card @param {unknown} talk */
function page(title, card, talk) {
  return [bar(), h("main.solo", h("div.heading", h("h2", title)), h("div.easel", card), h("div.talk", talk))];
}

function screen() {
  const props = { onclick: step.needs === "word" && point };
  const card = blot(ui, `cards/${ui.drafts.get("face")}`, ui.drafts.get("angle", 0), "The inkblot", props);
  const marks = boxes().map(([left, top, right, bottom]) =>
    h("i.box", { style: { inset: [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ") } }),
  );
  const talk = step.needs === "word" ? naming() : step.needs === "category" ? categorising() : answering();
  return page("Challenge a friend", [card, marks], talk);
}

/** @param {MouseEvent & { currentTarget: Element }} tap */
function point({ currentTarget, clientX, clientY }) {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  ui.drafts.set("tap", [(clientX - left) / width, (clientY - top) / height]);
  if (ui.drafts.get("kind", "whole") === "whole") ui.drafts.set("kind", "part");
  redraw();
}

/** @returns {Box[]} None for the whole blot. The first of a pair is its left one. */
function boxes() {
  const kind = ui.drafts.get("kind", "whole");
  if (kind === "whole") return [];
  const [across, down] = ui.drafts.get("tap", null) ?? [kind === "pair" ? 0.25 : 0.5, 0.5];
  const x = kind === "pair" ? Math.min(across, 1 - across) : across;
  const [left, right] = [Math.max(0, x - REACH), Math.min(kind === "pair" ? 0.5 : 1, x + REACH)];
  const [top, bottom] = [Math.max(0, down - REACH), Math.min(1, down + REACH)];
  if (kind === "part") return [[left, top, right, bottom]];
  return [
    [left, top, right, bottom],
    [1 - right, top, 1 - left, bottom],
  ];
}

function naming() {
  /** @param {string} word */
  async function onsubmit(word) {
    const [box] = boxes();
    const place = box ? `${ui.drafts.get("kind")}:${box.map((edge) => edge.toFixed(3))}` : "whole";
    const name = browser.get("name") ?? "";
    await goOn({ face: ui.drafts.get("face"), word, turn: chosenTurn(ui), place, name, category: null, answers: {} });
  }
  /** @param {[string, string]} choice */
  function option([kind, label]) {
    function onchange() {
      ui.drafts.set("kind", kind);
      redraw();
    }
    return h("label", h("input", { type: "radio", name: "kind", checked: ui.drafts.get("kind", "whole") === kind, onchange }), h("span", label));
  }
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => browser.set("name", target.value);
  const signature = { type: "text", "aria-label": "Your name", placeholder: "Your name (optional)", maxlength: 20 };
  return task("word", [
    h("p.prompt", "What do you see? If it is only a part, tap it."),
    h("fieldset", h("legend.unseen", "Where it is"), h("div.choices", Object.entries(KINDS).map(option))),
    textForm(ui, { name: "word", label: "What you see", placeholder: "I see…", maxlength: 60, submit: "Get a link", onsubmit, extra: null }),
    h("input", { ...signature, text: browser.get("name") ?? "", oninput }),
    turnButtons(ui),
    button("Another card", () => attempt(dealCard), "quiet.small"),
    h("details", h("summary", "Have you been sent a code?"), codeForm()),
  ]);
}

function codeForm() {
  const onsubmit = (/** @type {string} */ text) => {
    const code = text.trim().split(/[\s/]/).at(-1);
    if (code) location.assign(`/c/${encodeURIComponent(code)}`);
  };
  return textForm(ui, { name: "code", label: "Your friend’s code", submit: "Play", onsubmit, extra: null });
}

function startAgain() {
  step = { needs: "word" };
  redraw();
}

function categorising() {
  const chip = (/** @type {string} */ category) => button(category, () => goOn({ category }), "chip");
  return task("category", [
    h("p.prompt", "The AI does not know “", words(step.word), "”, so it will ask you about it. What kind of thing is it?"),
    h("div.chips", step.categories.map(chip)),
    button("Change my word", startAgain, "quiet.small"),
  ]);
}

function answering() {
  /** @param {boolean | null} yes */
  const say = (yes) => () => goOn({ answers: { ...draft.answers, [step.question]: yes } });
  const earlier = Object.entries(draft.answers);
  const undo = () => goOn(earlier.length ? { answers: Object.fromEntries(earlier.slice(0, -1)) } : { category: null });
  return task("answer", [
    h("p.eyebrow", words(step.word), ` · ${step.number} of ${step.of}`),
    h("p.asked", { "aria-live": "polite" }, step.question),
    h("div.pair", button("Yes", say(true), "verdict.yes"), button("No", say(false), "verdict.no")),
    h("div.chips", button("Can’t say", say(null), "quiet.small"), button("Undo", undo, "quiet.small")),
  ]);
}
