// Before a table: choosing a game, giving a name, or being told why not.

import { h } from "./dom.js";
import { post, request } from "./link.js";
import { clearToast, redraw, show, toast } from "./page.js";
import { browser, drafts, formerKeys } from "./storage.js";
import { button, task, textForm, words } from "./widgets.js";

const ui = { drafts: drafts("door", "door drafts") };
let isBusy = false;

async function attempt(job) {
  if (isBusy) return;
  isBusy = true;
  clearToast();
  await job().catch((error) => toast(error.message));
  isBusy = false;
}

function frame(title, ...content) {
  const blot = h("img.emblem", { src: "/static/emblem.webp", alt: "", width: 720, height: 720 });
  return h("main.door", blot, h("div.welcome", h("h1", title), content));
}

function nameField(submit, onsubmit, extra) {
  if (ui.drafts.get("name") === undefined) ui.drafts.set("name", browser.get("name") ?? "");
  const field = { name: "name", label: "Your name", isLabelSeen: true, maxlength: 20, autocomplete: "nickname" };
  return textForm(ui, { ...field, submit, onsubmit, extra });
}

function wordField() {
  if (ui.drafts.get("word") === undefined) ui.drafts.set("word", browser.get("word") ?? "");
  const oninput = (event) => ui.drafts.set("word", event.target.value);
  const field = { id: "field-word", type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  return h(
    "div.setting.word",
    h("label", { for: field.id }, "The word for opening tables"),
    h("input", { ...field, text: ui.drafts.get("word"), oninput }),
  );
}

export function showHome(games, enter) {
  let game = games[0];
  let last = null;
  const open = (alone) =>
    attempt(async () => {
      const name = ui.drafts.get("name").trim() || (alone ? "Player" : "");
      if (!name) document.getElementById("field-name").focus();
      const { code, key } = await post("tables", { game: game.name, name, alone, word: ui.drafts.get("word", "") });
      if (game.needs_word) browser.set("word", ui.drafts.get("word"));
      history.pushState(null, "", "/");
      await enter(code, { key, name });
    });
  const go = (kind) =>
    attempt(async () => {
      const code = ui.drafts
        .get("code", "")
        .replace(/[^a-z]/gi, "")
        .toUpperCase();
      if (!code) throw new Error("Type the four letters that the host's page shows.");
      await request(`tables/${code}`);
      location.assign(`/${kind}/${code}`);
    });
  const option = (each) =>
    h(
      "label",
      h("input", { type: "radio", name: "game", checked: each === game, onchange: () => ((game = each), redraw()) }),
      h("span", each.title),
    );
  show(() =>
    frame(
      game.title,
      h("p.lede", game.blurb),
      h("a.button.primary", { href: "/daily" }, "Play today’s blot"),
      h("div.pair", h("a.button.small", { href: "/stump" }, "Stump the AI"), h("a.button.small", { href: "/challenge" }, "Challenge a friend")),
      h("a.button.quiet.small", { href: "/gallery" }, "Your gallery"),
      h("p.divider", "or sit at a table"),
      games.length > 1 && h("fieldset", h("legend.unseen", "Game"), h("div.choices", games.map(option))),
      last && h("p", h("a.button.wide", { href: `/t/${last}` }, `Go back to table ${last}`)),
      h(
        "div.opening",
        game.needs_word && wordField(),
        nameField(
          "Open a table",
          () => open(false),
          button("Play alone", () => open(true)),
        ),
      ),
      textForm(ui, {
        name: "code",
        label: "Have a code?",
        isLabelSeen: true,
        submit: "Join",
        onsubmit: () => go("t"),
        extra: button("Use this as a shared screen", () => go("screen"), "quiet.wide"),
        class: "code",
        maxlength: 8,
        autocapitalize: "characters",
        spellcheck: "false",
      }),
    ),
  );
  const code = browser.get("last table");
  if (browser.get(`place ${code}`) || formerKeys(code).size) {
    request(`tables/${code}`).then(
      () => ((last = code), redraw()),
      (error) => error.status === 404 && browser.set(`place ${code}`, null),
    );
  }
}

/** `other` is the place that another tab of this browser holds. */
export function showJoin(code, { game }, other, enter) {
  const former = [...formerKeys(code)];
  const keyOf = (name) => former.find(([each]) => each.toLowerCase() === name.trim().toLowerCase())?.[1];
  const join = (name) => attempt(async () => enter(code, { ...(await post(`tables/${code}/join`, { name, key: keyOf(name) })), name }));
  if (other) ui.drafts.set("name", "");
  show(() =>
    frame(
      game.title,
      h("p.lede", "You are invited to table ", h("b.code", code), "."),
      former.map(([name]) => button(["Come back as ", words(name)], () => join(name), "primary.wide")),
      task("join", nameField("Join", join)),
      other && button(["Go on here as ", words(other.name)], () => attempt(() => enter(code, other)), "wide"),
      h("a.button.quiet.wide", { href: `/screen/${code}` }, "Use this as a shared screen"),
    ),
  );
}

export function showNotice(text, title = "Inkblot", wayOn = null) {
  const back = h("a.button", { href: "/", class: !wayOn && "primary" }, "Back to the start");
  const notice = [h("p.lede", { role: "alert" }, text), wayOn, back];
  show(() => frame(title, task("notice", notice)));
}
