// @ts-check
// Which solo page this is. The server keeps the games, under the key in this browser's cookie.

import { h } from "../dom.js";
import { show, useStylesheet } from "../page.js";
import { task } from "../widgets.js";
import { showMaking, showOwnChallenge } from "./challenge.js";
import { showArrival, showGallery } from "./gallery.js";
import { showGame } from "./game.js";
import { bar, link } from "./parts.js";
import { ask, carryKeyOver, isRefusal } from "./server.js";

/** @type {Promise<unknown> | undefined} */
let styles;

/** @param {string} kind The first part of the page's path. */
export async function showSolo(kind) {
  styles ??= Promise.all([useStylesheet("/static/inkblot/game.css"), useStylesheet("/static/solo/solo.css")]);
  await styles;
  show(() => [bar(), h("main.gallery", h("p.waiting", "Fetching the card…"))]);
  try {
    await carryKeyOver();
    await open(kind);
  } catch (error) {
    if (!isRefusal(error)) throw error; // app.js says so, and tries again.
    const reason = h("p.prompt", { role: "alert" }, /** @type {Error} */ (error).message);
    show(() => [bar(), h("main.gallery", task("refused", [reason, link("/daily", "Play today’s blot", ".primary")]))]);
  }
}

/** @param {string} kind */
async function open(kind) {
  if (kind === "gallery") return showGallery();
  if (kind === "move") return showArrival();
  if (kind === "challenge") return showMaking();
  if (kind === "c") {
    const reply = await ask({ do: "challenge", code: location.pathname.split("/")[2] });
    return reply.own_challenge ? showOwnChallenge(reply.own_challenge) : showGame(reply);
  }
  const query = new URLSearchParams(location.search);
  const fresh = () => ask({ do: kind, day: query.get("date"), category: query.get("category") });
  if (!query.has("game")) return showGame(await fresh());
  const otherwise = (/** @type {unknown} */ error) => (isRefusal(error) ? fresh() : Promise.reject(error));
  return showGame(await ask({ do: "game", id: query.get("game") }).catch(otherwise));
}
