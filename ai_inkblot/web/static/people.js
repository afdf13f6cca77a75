// Who is at the table, how to invite more, and the host's powers over them.

import { h } from "./dom.js";
import { button, words } from "./widgets.js";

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
    formerPeople(ui),
    doorChoice(ui, "door"),
    screens(ui),
    h("a.button.wide", { href: `/screen/${code}`, target: "_blank" }, "Open a shared screen"),
    ui.isHost &&
      stage === "playing" &&
      button(game.endLabel ?? "End the game, to change settings", ask("End this game? Its points will be lost.", "lobby"), "wide"),
    button("Leave the table", ask("Leave this table?", "leave"), "wide"),
  ]);
}

/** For the host: those who have left and could come back, and those who are kept out. */
function formerPeople(ui) {
  const row = (tag, label, command) => (person) =>
    h(
      "li",
      { key: `${tag} ${person.id}` },
      h("span.grow", h("b", words(person.name)), " ", h("span.tag", tag)),
      button(label, () => ui.send({ do: command, person: person.id }), "quiet.small", { "aria-label": `${label}: ${person.name}` }),
    );
  const rows = [...ui.state.left.map(row("may come back", "Remove", "remove")), ...ui.state.removed.map(row("removed", "Let back", "let_back"))];
  return rows.length > 0 && h("ul.roster", { key: "former" }, rows);
}

/** For the host: every shared screen that is showing the table. */
function screens(ui) {
  const row = ({ number, opened_by: name }) =>
    h(
      "li",
      { key: number },
      h("span.grow", h("b", `Screen ${number}`), name && h("span.hint", "In ", words(name), "’s browser")),
      button("Close", () => ui.send({ do: "answer_screen", number, agree: false }), "quiet.small", { "aria-label": `Close screen ${number}` }),
    );
  const rows = ui.state.screens.filter((screen) => screen.is_let_in).map(row);
  return rows.length > 0 && h("section", h("h3.eyebrow", "Shared screens"), h("ul.roster", rows));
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
