// @ts-check
// The gallery: every finished game, the player's figures, challenges and lessons, and moving the record elsewhere.

import { h } from "../dom.js";
import { show } from "../page.js";
import { button, counted, task, words } from "../widgets.js";
import { bar, barChart, copyable, lessonList, link, pictureAt, statistics, TITLES } from "./parts.js";
import { ask, attempt, persistently, takeRecord } from "./server.js";

/** @typedef {import("./server.js").Json} Json */

/** @type {Json} */
let record = {};
let movingLink = "";

export async function showGallery() {
  record = await ask({ do: "gallery" });
  show(() => [bar(), gallery()]);
}

/** The page that a moving link opens. It asks first, since the link may be someone else's. */
export function showArrival() {
  async function take() {
    await takeRecord(location.hash.slice(1));
    location.replace("/gallery");
  }
  const choice = task("move", [
    h("h2", "Use that record here?"),
    h("p", "This device will share its streak and gallery with the one that made this link. Games that you have played here join them."),
    h("p.hint", "Go on only if the link is your own. Whoever made it will see your games."),
    h("div.pair", button("Use it here", () => attempt(take), "primary"), link("/gallery", "No, leave it")),
  ]);
  show(() => [bar(), h("main.gallery", choice)]);
}

async function loadMore() {
  const { cards, has_more: hasMore } = await ask({ do: "gallery", number: record.cards.length });
  record = { ...record, cards: [...record.cards, ...cards], has_more: hasMore };
}

/** @param {Json} message */
const change = (message) => attempt(() => ask(message).then(showGallery));

function gallery() {
  const forget = (/** @type {number} */ number) => change({ do: "forget", number });
  return h(
    "main.gallery",
    h("h2", "Your gallery"),
    statistics(record.statistics),
    barChart("Your scores against par", record.statistics.histogram),
    h("div.pair", link("/daily", "Today’s blot", ".primary"), link("/challenge", "Challenge a friend")),
    pastDay(),
    fold("Your challenges", record.challenges, h("ul.questions", record.challenges.map(challenge))),
    fold("What you have taught the AI", record.lessons, lessonList(record.lessons, forget)),
    fold("Your own pictures", record.pictures, h("ul.cards", record.pictures.map(ownPicture))),
    moving(),
    h("ul.cards.played", record.cards.map(card)),
    record.has_more && button("Show more", () => attempt(loadMore)),
  );
}

/** @param {string} title @param {unknown[]} items @param {unknown} content */
const fold = (title, items, content) => items.length > 0 && h("details", { key: title }, h("summary", title), content);

/** A date field reports every digit of a year as a change, so only the button opens the day. */
function pastDay() {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    location.assign(`/daily?date=${new FormData(event.target).get("day")}`);
  }
  const field = { id: "past", name: "day", type: "date", required: true, min: record.first_day, max: record.today };
  return h("form.line", { onsubmit }, h("label", { for: "past" }, "A past day"), h("input.grow", field), h("button", "Play"));
}

/** @param {string} name */
const small = (name) => h("div.card", h("img", { src: pictureAt(name), alt: "An inkblot", loading: "lazy" }));

/** @param {Json} game */
function card(game) {
  const page = game.kind === "challenge" ? "practice" : game.kind; // A game's id is enough to open it, on any of these.
  return h(
    "li",
    h(
      "a",
      { href: `/${page}?game=${game.id}` },
      small(`${game.id}/small.jpg`),
      h("p.eyebrow", game.day ?? TITLES[game.kind]),
      h("p", "You: ", h("b", words(game.yours))),
      h("p", game.kind === "challenge" ? "Friend: " : "AI: ", h("b", words(game.theirs))),
      h("p.hint", game.verdict),
    ),
  );
}

/** @param {Json} made */
function challenge({ code, seen, played }) {
  return h("li", h("a.button.quiet.small", { href: `/c/${code}` }, words(seen)), h("span.faint.grow", counted(played, "result")));
}

/** @param {string} id Of a game on the picture. */
function ownPicture(id) {
  const remove = () => confirm("Remove this picture, and your games on it?") && change({ do: "remove_picture", id });
  return h("li", { key: id }, small(`${id}/small-ink.jpg`), button("Remove", remove, "quiet.small"));
}

function moving() {
  async function fetchLink() {
    movingLink = (await persistently("solo/record")).link;
  }
  const ontoggle = () => movingLink || attempt(fetchLink);
  return h(
    "details",
    { key: "moving", ontoggle },
    h("summary", "Play on another device"),
    movingLink &&
      h(
        "div.task",
        h("p", "Open this link there, or scan it. Keep it to yourself: whoever has it has your record."),
        h("img.moving", { src: "/api/solo/record.svg", alt: "The link, as a QR code" }),
        copyable(movingLink, "Copy link"),
      ),
  );
}
