// @ts-check
// What holds the table up, and the way on. Only the most pressing are shown, so that a phone keeps its controls.

import { h } from "./dom.js";
import { button, clock, words } from "./widgets.js";

const MOST_BANNERS = 2;

/** @typedef {any} Ui The object that table.js makes. */
/** @typedef {any} Game A game's game.js. */
/** @typedef {{ id: number, name: string, seat: number | null, is_host: boolean, is_away: boolean }} Person */

/**
 * @param {Ui} ui
 * @param {Game} game
 * @param {string | null} trouble
 */
export function banners(ui, game, trouble) {
  const { state } = ui;
  const hasStandIns = state.stage === "playing" && game.hasStandIns;
  /** @type {Person[]} */
  const away = hasStandIns ? state.people.filter((/** @type {Person} */ each) => each.is_away && each.seat !== null) : [];
  const awaited = away.filter((person) => game.isAwaited(ui, person.seat));
  const others = away.filter((person) => ui.isHost && !awaited.includes(person));
  const wanted = [
    trouble && h("p.banner", trouble),
    absentHost(ui),
    ...awaited.filter((person) => !person.is_host).map((person) => absence(ui, person)),
    ...state.comebacks.map((/** @type {any} */ asked) => comeback(ui, asked)),
    ...(state.play && game.requests ? game.requests(ui) : []),
    ...state.screens.map((/** @type {any} */ screen) => !screen.is_let_in && waitingScreen(ui, screen.number)),
    ...others.map((person) => absence(ui, person)),
  ];
  return h("div.banners", { role: "status" }, wanted.filter(Boolean).slice(0, MOST_BANNERS));
}

/**
 * Something for the host to say yes or no to.
 * @param {string} key
 * @param {unknown[]} text
 * @param {string} yes
 * @param {(agree: boolean) => unknown} answer
 */
export function request(key, text, yes, answer) {
  const buttons = [button(yes, () => answer(true), "small.primary"), button("Refuse", () => answer(false), "small")];
  return h("p.banner", { key }, h("span.grow", text), buttons);
}

/**
 * @param {Ui} ui
 * @param {{ name: string, number: number, is_new?: boolean }} asked
 */
function comeback(ui, { name, number, is_new: isNew }) {
  const text = isNew
    ? [words(name), " asks to join, with the number ", h("b", number), "."]
    : ["Is ", words(name), " back on a screen that shows ", h("b", number), "?"];
  return request(`back ${name} ${number}`, text, "Let in", (agree) => ui.send({ do: "answer_comeback", name, number, agree }));
}

/**
 * @param {Ui} ui
 * @param {number} number
 */
function waitingScreen(ui, number) {
  const text = ["A shared screen that shows ", h("b", number), " asks to watch."];
  return request(`screen ${number}`, text, "Let in", (agree) => ui.send({ do: "answer_screen", number, agree }));
}

/**
 * @param {Ui} ui
 * @param {Person} person
 */
function absence(ui, person) {
  const handOver = () => ui.send({ do: "hand_over", person: person.id });
  const wayOn = ui.isHost && button("Hand the seat to an AI", handOver, "small");
  return h("p.banner", { key: person.id }, h("span.grow", words(person.name), " is away."), wayOn);
}

/** @param {Ui} ui */
function absentHost(ui) {
  const { take_over_at: endsAt, people } = ui.state;
  if (!endsAt) return null;
  const host = people.find((/** @type {Person} */ each) => each.is_host);
  const isDue = ui.now() >= endsAt;
  const text = h("span.grow", words(host.name), ", the host, is away.", !isDue && " A player can take over in");
  const takeOver = !ui.isScreen && button("Take over as host", () => ui.send({ do: "take_over" }), "small.primary");
  return h("p.banner", { key: "host" }, text, isDue ? takeOver : clock(ui, { ends_at: endsAt }));
}
