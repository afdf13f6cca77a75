// @ts-check
// A finished game: the reveal, the result, and what to send to a friend.

import { h } from "../dom.js";
import { exhibitButtons, exhibitCaption } from "../inkblot/exhibits.js";
import { browser } from "../storage.js";
import { task, textForm, words } from "../widgets.js";
import { seer } from "./asking.js";
import { ANGLES, barChart, copyable, friendList, lessonList, link, statistics } from "./parts.js";

/** @typedef {import("./game.js").Ui} Ui */
/** @typedef {import("./server.js").Json} Json */

/** @param {Ui} ui */
export const showing = ({ game, exhibits }) => ({ ink: `${game.id}/ink.jpg`, turn: game.turn, exhibits: exhibits ?? [] });

/** @param {Ui} ui */
export function ending(ui) {
  const { game } = ui;
  const forget = (/** @type {number} */ number) => ui.send({ do: "forget", number });
  return task("over", [
    h("h2.result", { class: game.is_won && "won" }, game.result),
    game.kind === "stump" ? stumpEnding(ui) : puzzleEnding(ui),
    game.learned.length > 0 && h("section", h("h3.eyebrow", "What it has learned from you"), lessonList(game.learned, forget)),
  ]);
}

/** @param {Ui} ui */
function puzzleEnding(ui) {
  const { game } = ui;
  const crowd = game.crowd.map((/** @type {[string, number]} */ [label, count]) => ({ label, count }));
  return [
    game.is_won && h("p.tally", h("b", game.verdict)),
    h("p.sighting", seer(game), " saw ", h("b", words(game.theirs)), "."),
    exhibitCaption(showing(ui)),
    exhibitButtons(ui, showing(ui)),
    game.first_look && sideBySide(ui),
    barChart("What others saw first", crowd),
    game.kind === "challenge" && friends(ui),
    copyable(game.share, "Copy result", "Copied. It gives nothing away."),
    h("div.pair", link("/practice", "Another one", ".primary"), link("/challenge", "Challenge a friend")),
    h("div.pair", saver(ui, "result", "Save the result"), saver(ui, "answer", "Save with the answer")),
    game.is_for_the_streak ? statistics(game.statistics) : h("p.hint", "Only today’s blot makes a streak."),
    barChart("Your scores against par", game.statistics.histogram, game.bar),
  ];
}

/** @param {Ui} ui */
function stumpEnding(ui) {
  const { game } = ui;
  const isCounted = game.outcome !== "abandoned";
  return [
    isCounted && h("p.sighting", "Your word: ", h("b", words(game.yours))),
    game.is_won && h("p", "Its last guess: ", h("b", words(game.theirs))),
    exhibitCaption(showing(ui)),
    exhibitButtons(ui, showing(ui)),
    game.review.length > 0 &&
      h("section.review", h("h3.eyebrow", "Where it went wrong"), game.review.map((/** @type {string} */ text) => h("p", text))),
    h("div.pair", link("/stump", "Another one", ".primary"), isCounted && saver(ui, "answer", "Save as a picture")),
    statistics(game.statistics),
  ];
}

/** @param {Ui} ui The first look beside the answer. One that has no drawing is shown as the bare ink. */
function sideBySide(ui) {
  const { game } = ui;
  /** @param {string} role */
  const drawn = (role) => ui.exhibits?.find((each) => each.role === role);
  /** @param {{ picture: string } | undefined} exhibit @param {unknown} who @param {string} what */
  function figure(exhibit, who, what) {
    const style = { "--angle": `${exhibit ? 0 : ANGLES[game.turn]}deg` };
    const image = h("img", { src: ui.picture(exhibit?.picture ?? `${game.id}/ink.jpg`), alt: "" });
    return h("figure", h("div.card", { style }, image), h("figcaption", h("span.eyebrow", who), h("b", words(what))));
  }
  if (game.is_first_look_right) return h("p", "That was your first look too: ", h("b", words(game.first_look)));
  return h("div.pair.compared", figure(drawn("first"), "You first saw", game.first_look), figure(drawn("answer"), "It was", game.theirs));
}

/** @param {Ui} ui */
function friends(ui) {
  const { game } = ui;
  /** @param {string} name */
  function onsubmit(name) {
    browser.set("name", name);
    return ui.send({ do: "sign", name });
  }
  if (!game.name && ui.drafts.get("name", null) === null) ui.drafts.set("name", browser.get("name") ?? "");
  const form = { name: "name", label: "Your name, for your friends to see", isLabelSeen: true, maxlength: 20 };
  return [
    game.name ? h("p.hint", "Your friends see this result as ", words(game.name), "’s.") : textForm(ui, { ...form, submit: "Sign", onsubmit, extra: null }),
    game.friends.length > 0 && h("section", h("h3.eyebrow", "How others did"), friendList(game.friends)),
  ];
}

/** @param {Ui} ui @param {string} name @param {string} label */
function saver(ui, name, label) {
  return h("a.button.quiet.small", { href: ui.picture(`${ui.game.id}/${name}.jpg`), download: "inkblot.jpg" }, label);
}
