// The daily blot, practice cards and stumping the AI. The server keeps the games, under this browser's key.

import { h } from "../dom.js";
import { blot, chosenTurn, turnButtons } from "../inkblot/card.js";
import { exhibitButtons, exhibitCaption, exhibitCard } from "../inkblot/exhibits.js";
import { askWhere, placeQuestion, pointed, pointingHint, stopPointing, withPlace } from "../inkblot/pointing.js";
import { request } from "../link.js";
import { clearToast, redraw, show, speak, toast, useStylesheet } from "../page.js";
import { browser, drafts } from "../storage.js";
import { button, counted, task, textForm, words } from "../widgets.js";

const TITLES = { daily: "The daily blot", practice: "Another one", stump: "Stump the AI", gallery: "Your gallery" };
const CATEGORIES =
  "animal,sea creature,fantasy creature,person,body part,plant,food,clothing,vehicle,household object,building,instrument,tool,toy,nature,symbol";
const SENT_PIXELS = 1200;
const ui = { redraw, picture: (name) => `/api/solo/${name}` };
let game;
let isBusy = false;

const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);
const can = (action) => game.can.includes(action);
const showing = () => ({ ink: `${game.id}/ink.jpg`, turn: game.turn, exhibits: game.exhibits });
const link = (href, label, kind = "") => h(`a.button${kind}`, { href }, label);

function call(path, body) {
  const random = () => [...crypto.getRandomValues(new Uint32Array(6))].map((part) => part.toString(36)).join("-");
  if (!browser.get("solo key")) browser.set("solo key", random());
  return request(path, { method: "POST", body, headers: { authorization: `Bearer ${browser.get("solo key")}` } });
}

const ask = (message) => call("solo", JSON.stringify({ today: today(), ...message }));

function receive(next) {
  if (next.id !== game?.id) ui.drafts = drafts(next.id, "solo drafts");
  game = next;
  if (game.kind !== "daily") history.replaceState(null, "", `/${game.kind}?game=${game.id}`);
  else if (!game.is_over) history.replaceState(null, "", `/daily?date=${game.day}`); // It outlasts midnight.
  else if (game.day === today()) history.replaceState(null, "", "/daily");
  const last = game.steps.at(-1);
  if (last) speak(game.result ?? `${last.text} ${last.reply ?? ""}`);
  show(screen);
}

/** Resolves to whether it worked. If not, the reason has been shown. */
async function attempt(job) {
  if (isBusy) return false;
  isBusy = true;
  clearToast();
  try {
    receive(await job());
    return true;
  } catch (error) {
    toast(error.kind === "NamedGuessError" ? "That is a guess: type just the thing, and press Guess." : error.message);
    await ask({ do: "game", id: game.id }).then(receive, () => {});
    return false;
  } finally {
    isBusy = false;
  }
}

const move = (action, fields) =>
  attempt(() => ask({ do: "move", id: game.id, seen: game.moves, move: { action, ...fields } }));

export async function showSolo(kind) {
  await Promise.all([useStylesheet("/static/inkblot/game.css"), useStylesheet("/static/solo/solo.css")]);
  document.title = `${TITLES[kind]} · Inkblot`;
  const query = new URLSearchParams(location.search);
  if (kind === "gallery") {
    const record = await ask({ do: "gallery" });
    return show(() => [bar(), gallery(record)]);
  }
  const fresh = () => ask({ do: kind, day: query.get("date") });
  receive(await (query.has("game") ? ask({ do: "game", id: query.get("game") }).catch(fresh) : fresh()));
}

function bar() {
  return h("header.bar", h("h1.wordmark", "Inkblot"), link("/gallery", "Gallery", ".quiet"), link("/", "Home", ".quiet"));
}

function screen() {
  const isStump = game.kind === "stump";
  const isMarked = game.is_hinted;
  const angle = can("begin") ? ui.drafts.get("angle", 0) : 0;
  const alt = isMarked ? "The inkblot, with an outline round what the AI saw" : "The inkblot";
  const onclick = can("ask") && ((event) => askWhere(ui, event));
  const left = `${counted(game.questions_left, "question")} · ${game.guesses_left} guess${game.guesses_left === 1 ? "" : "es"}`;
  return [
    bar(),
    h(
      "main.solo",
      h(
        "div.heading",
        h("h2.grow", h("span.eyebrow", game.day ? `Daily · ${game.day}` : TITLES[game.kind]), " ", h("span.category", game.category)),
        !game.is_over && h("span.left", left),
      ),
      h("div.easel", game.is_over ? exhibitCard(ui, showing()) : blot(ui, `${game.id}/card.jpg?${isMarked}-${game.turn}`, angle, alt, { onclick }, can("ask") && pointed(ui))),
      h("div.talk", game.is_over ? ending() : isStump ? asPatient() : asDoctor(), steps()),
    ),
  ];
}

function asDoctor() {
  const send = (action) => (text) => move(action, { text });
  async function guess() {
    if (await send("guess")(ui.drafts.get("question", ""))) (ui.drafts.set("question", ""), redraw());
  }
  const starters = game.moves ? [] : ["Is it bigger than a person?", "Is it alive?"];
  const said = game.offers
    ? "It doesn’t know, so that was free. Try another."
    : !can("ask")
      ? "No questions left. What is it?"
      : !game.moves && "The AI sees something in all or part of this. Ask yes-or-no questions, then guess what.";
  return task("ask", [
    said && h("p.prompt", said),
    game.is_hinted && h("p.hint", game.hint),
    textForm(ui, {
      name: "question",
      label: "Your question or guess",
      placeholder: can("ask") ? (placeQuestion(ui) ?? "Ask, or name it") : "Name it",
      maxlength: 200,
      submit: can("ask") ? "Ask" : "Guess",
      onsubmit: can("ask") ? (text) => send("ask")(withPlace(ui, text)).finally(() => stopPointing(ui)) : send("guess"),
      extra: can("ask") && button("Guess", guess),
    }),
    can("ask") && pointingHint(ui),
    h(
      "div.chips",
      can("ask") && (game.offers ?? starters).map((text) => button(text, () => send("ask")(text), "chip", { key: text })),
      can("hint") && game.moves > 0 && button(`Hint, for ${game.hint_cost} questions`, () => move("hint"), "quiet.small"),
      game.moves > 0 && button("Give up", () => confirm("Give up, and see the answer?") && move("give_up"), "quiet.small"),
    ),
  ]);
}

function asPatient() {
  if (can("begin")) {
    return task("begin", [
      h("p.prompt", `Find something here that fits “${game.category}”, and keep it to yourself. You win if the AI can’t guess it.`),
      turnButtons(ui),
      button("I see something", () => move("begin", { turn: chosenTurn(ui) }), "primary"),
      ownPicture(),
    ]);
  }
  if (can("write")) {
    const onsubmit = (text) => move("write", { text, place: ui.drafts.get("where", "").trim() || null });
    const where = { type: "text", "aria-label": "Where on the card", placeholder: "Where? (optional)", maxlength: 100 };
    return task("write", [
      h("p.prompt", "You win! What did you see?", game.learns && " It will know next time."),
      textForm(ui, { name: "seen", label: "What you saw", maxlength: 60, submit: "Tell it", onsubmit }),
      h("input", { ...where, oninput: ({ target }) => ui.drafts.set("where", target.value) }),
    ]);
  }
  const { text, is_guess: isGuess } = game.steps.at(-1);
  const reply = (yes) => () => (isGuess ? move("judge", { warmth: yes ? "right" : "wrong" }) : move("answer", { yes }));
  return task("answer", [
    h("p.asked", isGuess ? ["Its guess: ", h("b", words(text)), ". Is that it?"] : text),
    h("div.pair", button("Yes", reply(true), "verdict.yes"), button("No", reply(false), "verdict.no")),
    !isGuess && button("Can’t say", () => move("cant_say"), "quiet.small"),
    h("p.hint", "It is wondering about ", words(game.wondering), "."),
  ]);
}

function ownPicture() {
  // A phone's photo is shrunk here, so that it is small enough to send.
  async function shrunk(file) {
    const photo = await createImageBitmap(file).catch(() => null);
    if (!photo) return file;
    const scale = Math.min(1, SENT_PIXELS / Math.max(photo.width, photo.height));
    const canvas = Object.assign(document.createElement("canvas"), { width: photo.width * scale, height: photo.height * scale });
    canvas.getContext("2d").drawImage(photo, 0, 0, canvas.width, canvas.height);
    return new Promise((done) => canvas.toBlob(done, file.type === "image/jpeg" ? file.type : "image/png"));
  }
  const onchange = ({ target }) => {
    const query = new URLSearchParams({ today: today(), category: document.getElementById("own-category").value });
    if (target.files[0]) attempt(async () => call(`solo/picture?${query}`, await shrunk(target.files[0])));
  };
  const options = CATEGORIES.split(",").map((name) => h("option", name));
  return h(
    "details",
    h("summary", "Use your own picture"),
    h(
      "div.setting",
      h("select", { id: "own-category", "aria-label": "Its category" }, options),
      h("input", { type: "file", accept: "image/*", "aria-label": "Your picture", onchange }),
    ),
  );
}

function steps() {
  const step = ({ text, reply, yes, is_guess: isGuess, is_reworded: isReworded }, key) =>
    reply &&
    h(
      "li",
      { key },
      h("span.grow", isGuess ? h("b", words(text)) : words(text), isReworded && h("span.faint.aside", " reworded")),
      h("b.answer", { class: isGuess ? `warmth ${reply}` : yes ? "yes" : "no" }, reply),
    );
  return h("ol.questions", game.steps.map(step).reverse());
}

function ending() {
  const copy = () =>
    (navigator.clipboard?.writeText(game.share) ?? Promise.reject()).then(
      () => toast("Copied. It gives nothing away."),
      () => toast("Select the result above, and copy it."),
    );
  const isStump = game.kind === "stump";
  return task("over", [
    h("h2.result", { class: game.is_won && "won" }, game.result),
    h("p.sighting", isStump ? "Its last guess: " : "The AI saw ", h("b", words(game.theirs)), "."),
    exhibitCaption(showing()),
    exhibitButtons(ui, showing()),
    game.share && h("p.share", game.share),
    h(
      "div.pair",
      game.share ? button("Copy result", copy) : keepsake(game),
      link(isStump ? "/stump" : "/practice", "Another one", ".primary"),
    ),
    game.share && keepsake(game, ".quiet.small"),
    isStump || game.day === game.begun ? statistics(game.statistics) : h("p.hint", "Only today’s blot makes a streak."),
  ]);
}

function keepsake({ id }, kind = "") {
  return h(`a.button${kind}`, { href: ui.picture(`${id}/keepsake.jpg`), download: "inkblot.jpg" }, "Save as a picture");
}

function statistics({ streak, best_streak: best, solved, played, by_guesses: byGuesses, stumps, stumped }) {
  const figure = (value, label) => h("li", h("b", String(value)), h("span.eyebrow", label));
  return [
    h(
      "ul.figures",
      figure(streak, "streak"),
      figure(best, "best"),
      figure(`${solved}/${played}`, "days"),
      stumps > 0 && figure(`${stumped}/${stumps}`, "stumped"),
    ),
    solved > 0 && h("p.hint", `Solved on the first, second and third guess: ${byGuesses.join(", ")}.`),
  ];
}

function gallery(record) {
  const card = (each) =>
    h(
      "li",
      h("div.card", h("img", { src: ui.picture(`${each.id}/small.jpg`), alt: "An inkblot", loading: "lazy" })),
      h("p.eyebrow", each.day ?? TITLES[each.kind]),
      h("p", "You: ", h("b", words(each.yours))),
      h("p", "AI: ", h("b", words(each.theirs))),
      keepsake(each, ".quiet.small"),
    );
  const onchange = ({ target }) => target.value && location.assign(`/daily?date=${target.value}`);
  return h(
    "main.gallery",
    h("h2", TITLES.gallery),
    statistics(record.statistics),
    h("p.row", h("label.grow", { for: "past" }, "Play a past day"), h("input", { id: "past", type: "date", max: today(), onchange })),
    record.cards.length ? h("ul.cards", record.cards.map(card)) : link("/daily", "Play today’s blot", ".primary.wide"),
  );
}
