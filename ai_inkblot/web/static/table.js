// A table of any game: the connection, the bar at the top, and the `ui` object that the game's screen is drawn from.

import { banners } from "./banners.js";
import { h } from "./dom.js";
import { showNotice } from "./door.js";
import { Link, request } from "./link.js";
import { lobby } from "./lobby.js";
import { clearToast, keepAwake, redraw, show, speak, toast, useStylesheet } from "./page.js";
import { peopleSheet, sheet } from "./people.js";
import { drafts, forgetPlace, holdOpen, keepFormerKey } from "./storage.js";
import { button } from "./widgets.js";

const CONNECTING_MS = 500;

export async function showTable(code, key, invitation) {
  const folder = `/static/${invitation.game.name}`;
  const [game] = await Promise.all([import(`${folder}/game.js`), useStylesheet(`${folder}/game.css`)]);
  const { title } = invitation.game;
  const inFlight = new Set();
  let clockError = 0;
  let lostBecause = null;
  let said = null; // The ids of the news that has been read out.

  /** Resolves to whether it worked. If not, the reason has been shown. A double tap counts once. */
  async function attempt(name, job) {
    if (inFlight.has(name)) return false;
    inFlight.add(name);
    clearToast();
    const isDone = await job().then(
      () => true,
      (error) => (toast(error.message), false),
    );
    inFlight.delete(name);
    redraw();
    return isDone;
  }

  const ui = {
    invitation,
    isScreen: key === null,
    drops: 0, // Of the connection. The server may have forgotten what it was told before one.
    redraw,
    now: () => Date.now() / 1000 + clockError,
    send: (message) => attempt(JSON.stringify(message), () => link.send(message)),
    act: (move) => ui.send({ do: "act", move }),
    consult: (move) => link.send({ do: "consult", move }),
    configure: (settings) => ui.send({ do: "configure", settings }),
    picture: (name) => `/api/tables/${code}/pictures/${name}`,
    upload: (file) => attempt("upload", () => ui.readUpload(file)),
    /** What the game made of the host's file. With a `file`, that takes the place of the last. */
    readUpload(file, encoding = "") {
      const options = { ...(file && { method: "POST", body: file }), headers: { authorization: `Bearer ${key}` } };
      return request(`tables/${code}/upload?${new URLSearchParams({ name: file?.name ?? "", encoding })}`, options);
    },
  };

  function receive(state) {
    const before = ui.state;
    Object.assign(ui, { state, play: state.play, you: state.you, isHost: Boolean(state.you?.is_host) });
    [clockError, lostBecause] = [state.now - Date.now() / 1000, null];
    const scope = (each) => `${code} ${each?.match} ${each?.play?.round}`;
    if (scope(before) !== scope(state)) ui.drafts = drafts(scope(state));
    if (before && ui.isHost && !before.you.is_host) toast("You are now the host.");
    if (ui.isHost && before?.door === "open" && state.door === "ask" && headCount(state) < headCount(before)) {
      toast("So that they cannot come straight back, newcomers now wait for you. You can change that under Table.");
    }
    if (state.you && !before) keepFormerKey(code, state.you.name, null);
    keepAwake(state.stage === "playing");
    if (!ui.isHost) ui.uploaded = null;
    const news = [...comingsAndGoings(state), ...(state.play ? game.news(ui) : [])];
    news.filter(([id]) => said && !said.has(id)).forEach(([, text]) => speak(text));
    said = new Set(news.map(([id]) => id));
    show(view);
    const place = (each) => `${each?.match} ${each?.play?.round} ${each?.play?.phase}`;
    if (place(before) !== place(state)) scrollTo(0, 0);
  }

  function view() {
    const { state } = ui;
    const open = (id) => () => document.getElementById(id).showModal();
    return [
      h(
        "header.bar",
        h("h1.wordmark", state.game.title),
        ui.isScreen && state.play && h("p.joining", "Join at ", h("b", invitation.url.replace(/^\w+:\/\//, ""))),
        button("Rules", open("rules"), "quiet"),
        !ui.isScreen && button(["Table ", h("b.code", code)], open("people"), "quiet"),
      ),
      banners(ui, game, lostBecause ?? state.trouble),
      state.play ? game.screen(ui) : lobby(ui, game),
      sheet("rules", `How to play ${state.game.title}`, game.rules(ui)),
      !ui.isScreen && peopleSheet(ui, game),
    ];
  }

  const startAgain = () => (forgetPlace(code), location.reload());
  setTimeout(() => !ui.state && !lostBecause && showNotice("Connecting…", title), CONNECTING_MS);
  const on = {
    state: receive,
    lost({ why, reason }) {
      lostBecause = reason ?? "Reconnecting… Your place is kept.";
      ui.drops += 1;
      if (why === "unconfirmed") showNotice(lostBecause, title, key && button("Join under another name", startAgain));
      else if (ui.state) redraw();
      else showNotice(lostBecause, title);
    },
    closed({ why, reason }) {
      lostBecause = reason;
      if (why !== "replaced" && key) forgetPlace(code);
      if (why !== "replaced" && ui.you) keepFormerKey(code, ui.you.name, key);
      keepAwake(false);
      showNotice(reason, title, why === "left" && button("Come back", () => location.reload()));
    },
  };
  const link = new Link(code, key, on);
  if (key) holdOpen(key);
  document.documentElement.classList.toggle("shared", ui.isScreen);
  document.title = `${title} · ${code}`;
}

const headCount = ({ people, left, screens }) => people.length + left.length + screens.length;

function comingsAndGoings({ people, stage, seats }) {
  const joined = people.map(({ id, name }) => [`joined ${id}`, `${name} joined the table.`]);
  const added = stage === "lobby" ? seats.filter((seat) => seat.is_ai) : [];
  return [...joined, ...added.map(({ name }) => [`ai ${name}`, `${name}, an AI player, has a seat.`])];
}
