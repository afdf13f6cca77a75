// Who is at the table, how to invite more, and the host's powers over them.

import { h } from "./dom.js";
import { button, words } from "./widgets.js";

const MOST_BANNERS = 2;
const DOORS = [
  ["open", "Come in"],
  ["ask", "Ask me"],
  ["locked", "Locked"],
];

// A handler that gave false would cancel every click inside, on links and choices too.
export function sheet(id, title, content) {
  const close = () => document.getElementById(id).close();
  return h(
    "dialog",
    { key: id, id, "aria-labelledby": `${id}-title`, onclick: (event) => void (event.target.id === id && close()) },
    h("div.sheet", h("div.row", h("h2.grow", { id: `${id}-title` }, title), button("Close", close, "small")), content),
    h("div", { role: "alert" }),
  );
}

export function invitationCard(ui) {
  const { url, is_reachable: isReachable } = ui.invitation;
  const { code } = ui.state;
  return h(
    "section.invitation",
    { "aria-label": "Invitation" },
    h("img.qr", { src: `/api/tables/${code}/qr.svg`, alt: `QR code for ${url}`, width: 200, height: 200 }),
    h(
      "div.address",
      h("p.eyebrow", "Table code"),
      h("p.code.huge", code),
      h("p.hint", "Scan, or open ", h("a", { href: url, target: "_blank" }, url.replace(/^\w+:\/\//, ""))),
    ),
    !isReachable && h("p.hint.full", "Phones can join once the server is started with ", h("code", "--lan"), "."),
  );
}

/** For the host: whether people with the code may sit down. */
export function doorChoice(ui, name) {
  const option = ([door, label]) => {
    const onchange = () => ui.send({ do: "set_door", door });
    return h("label", h("input", { type: "radio", name, checked: ui.state.door === door, onchange }), h("span", label));
  };
  return ui.isHost && h("fieldset.setting", h("legend", "Newcomers"), h("div.choices", DOORS.map(option)));
}

export function personRow(ui, game, person) {
  const { stage, seats } = ui.state;
  const isYou = person.id === ui.you?.id;
  const isSeated = stage === "lobby" ? seats.some((seat) => seat.name === person.name) : person.seat !== null;
  const tags = [isYou && "you", person.is_host && "host", !isSeated && (person.is_resting ? "sitting out" : "watching"), person.is_away && "away"];
  const power = (label, command, question) =>
    button(
      label,
      () => (!question || confirm(question)) && ui.send({ do: command, person: person.id }),
      "quiet.small",
      {
        key: command,
        "aria-label": `${label}: ${person.name}`,
      },
    );
  return h(
    "li",
    { key: person.id },
    h(
      "span.grow",
      h("b", words(person.name)),
      tags.filter(Boolean).map((tag) => [" ", h("span.tag", tag)]),
    ),
    h(
      "span.powers",
      (ui.isHost || isYou) && stage === "playing" && isSeated && game.hasStandIns && power("Hand to AI", "hand_over"),
      ui.isHost && !isYou && power("Make host", "make_host"),
      ui.isHost && !isYou && power("Remove", "remove", `Remove ${person.name} from the table?`),
    ),
  );
}

export function peopleSheet(ui, game) {
  const { code, people, stage } = ui.state;
  const ask = (question, command) => async () => {
    if (confirm(question) && (await ui.send({ do: command }))) document.getElementById("people").close();
  };
  return sheet("people", "This table", [
    stage !== "lobby" && [
      invitationCard(ui),
      h(
        "ul.roster",
        people.map((person) => personRow(ui, game, person)),
      ),
    ],
    doorChoice(ui, "door"),
    h("a.button.wide", { href: `/screen/${code}#${ui.state.screen_pass}`, target: "_blank" }, "Open a shared screen"),
    ui.isHost &&
      stage === "playing" &&
      button(game.endLabel ?? "End the game, to change settings", ask("End this game? Its points will be lost.", "lobby"), "wide"),
    button("Leave the table", ask("Leave this table?", "leave"), "wide"),
  ]);
}

/** So that a game never waits for someone who has gone without anyone knowing what to do. */
export function absences(ui, game) {
  if (!game.hasStandIns) return null;
  const isAwaited = (person) => game.isAwaited(ui, person.seat);
  const missing = ui.state.people.filter(
    (each) => each.is_away && each.seat !== null && (ui.isHost || isAwaited(each)),
  );
  missing.sort((one, other) => isAwaited(other) - isAwaited(one));
  return missing
    .slice(0, MOST_BANNERS)
    .map((person) =>
      h(
        "p.banner",
        { key: person.id },
        h("span.grow", words(person.name), " is away.", person.is_host && " Someone else will be the host shortly."),
        ui.isHost && button("Hand the seat to an AI", () => ui.send({ do: "hand_over", person: person.id }), "small"),
      ),
    );
}

/** For the host: people who ask to come in, or for their place from another browser. */
export function comebacks(ui) {
  const banner = ({ name, number, is_new: isNew }) => {
    const answer = (agree) => () => ui.send({ do: "answer_comeback", name, number, agree });
    return h(
      "p.banner",
      { key: `back ${name} ${number}` },
      isNew
        ? h("span.grow", words(name), " asks to join, with the number ", h("b", number), ".")
        : h("span.grow", "Is ", words(name), " back on a screen that shows ", h("b", number), "?"),
      button("Let in", answer(true), "small.primary"),
      button("Refuse", answer(false), "small"),
    );
  };
  return ui.state.comebacks.slice(0, MOST_BANNERS).map(banner);
}

export function dealMeIn(ui) {
  return ui.you?.is_resting && button("Deal me in", () => ui.send({ do: "sit" }), "wide");
}

/** What comes after the last round of any game. */
export function rematch(ui) {
  const host = ui.state.people.find((each) => each.is_host);
  if (!ui.isHost) return h("p.waiting", words(host.name), " can start a rematch.");
  return h(
    "div.pair",
    button("Rematch", () => ui.send({ do: "start" }), "primary"),
    button("Change settings", () => ui.send({ do: "lobby" })),
  );
}
