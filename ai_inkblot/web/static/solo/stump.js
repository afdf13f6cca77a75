// @ts-check
// The player as Patient: they lock a word in, and the AI asks.

import { h } from "../dom.js";
import { chosenTurn, turnButtons } from "../inkblot/card.js";
import { button, task, textForm, words } from "../widgets.js";
import { CATEGORIES } from "./parts.js";
import { upload } from "./server.js";

/** @typedef {import("./game.js").Ui} Ui */

const SENT_PIXELS = 1200;

/** @param {Ui} ui */
export function asPatient(ui) {
  if (ui.can("begin")) return lockIn(ui);
  return ui.can("write") ? tellIt(ui) : reply(ui);
}

/** @param {Ui} ui */
function lockIn(ui) {
  const onsubmit = (/** @type {string} */ word) => ui.move("begin", { turn: chosenTurn(ui), word });
  return task("begin", [
    h("p.prompt", `Find something here that fits “${ui.game.category}”.`),
    turnButtons(ui),
    textForm(ui, { name: "word", label: "Your word", placeholder: "I see…", maxlength: 60, submit: "Lock it in", onsubmit, extra: null }),
    h("p.hint", "The AI cannot see your word. You win if it cannot guess it."),
    button("Another card", () => ui.send({ do: "stump" }), "quiet.small"),
    ownPicture(ui),
  ]);
}

/** @param {Ui} ui For a game that was begun with no word locked in. */
function tellIt(ui) {
  const onsubmit = (/** @type {string} */ text) => ui.move("write", { text });
  return task("write", [
    h("p.prompt", "You win! What did you see?"),
    textForm(ui, { name: "seen", label: "What you saw", maxlength: 60, submit: "Tell it", onsubmit, extra: null }),
  ]);
}

/** @param {Ui} ui */
function reply(ui) {
  const { game } = ui;
  const { text, is_guess: isGuess } = game.steps.at(-1);
  /** @param {boolean} yes */
  const say = (yes) => () => (isGuess ? ui.move("judge", { warmth: yes ? "right" : "wrong" }) : ui.move("answer", { yes }));
  const abandon = () => confirm("Abandon this game? It will not count.") && ui.move("give_up");
  return task("answer", [
    h("p.asked", isGuess ? ["Its guess: ", h("b", words(text)), ". Is that it?"] : text),
    h("div.pair", button("Yes", say(true), "verdict.yes"), button("No", say(false), "verdict.no")),
    h(
      "div.chips",
      !isGuess && button("Can’t say", () => ui.move("cant_say"), "quiet.small", { key: "can't say" }),
      ui.can("undo") && button("Undo", () => ui.move("undo"), "quiet.small", { key: "undo" }),
      button("Abandon", abandon, "quiet.small", { key: "abandon" }),
    ),
    h("p.hint", game.word && ["Your word is ", h("b", words(game.word)), ". "], "It is wondering about ", words(game.wondering), "."),
  ]);
}

/** @param {File} file A phone's photo is shrunk here, so that it is small enough to send. @returns {Promise<Blob>} */
async function shrunk(file) {
  const photo = await createImageBitmap(file).catch(() => null);
  if (!photo) return file;
  const scale = Math.min(1, SENT_PIXELS / Math.max(photo.width, photo.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: photo.width * scale, height: photo.height * scale });
  canvas.getContext("2d")?.drawImage(photo, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob((blob) => done(blob ?? file), file.type === "image/jpeg" ? file.type : "image/png"));
}

/** @param {Ui} ui */
function ownPicture(ui) {
  /** @param {{ target: HTMLInputElement }} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    if (file) await ui.replace(async () => upload(await shrunk(file), ui.drafts.get("category", "")));
    target.value = "";
  }
  const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => ui.drafts.set("category", target.value);
  const options = ["", ...CATEGORIES].map((value) =>
    h("option", { value, selected: value === ui.drafts.get("category", "") }, value || "Whichever category suits it"),
  );
  return h(
    "details",
    h("summary", "Use your own picture"),
    h(
      "div.setting",
      h("select", { "aria-label": "Its category", onchange: choose }, options),
      h("input", { type: "file", accept: "image/*", "aria-label": "Your picture", onchange }),
    ),
  );
}
