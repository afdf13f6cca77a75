// Before a game: the invitation, the seats and the host's settings.

import { h } from "./dom.js";
import { dealMeIn, doorChoice, invitationCard, personRow } from "./people.js";
import { button, choice, counted, task, words } from "./widgets.js";

const LEVELS = [
  ["easy", "Easy"],
  ["normal", "Normal"],
  ["hard", "Hard"],
];

export const levelChoice = (ui) => choice(ui, "level", "AI level", LEVELS);

export function lobby(ui, game) {
  const { seats, people, game: about } = ui.state;
  const aiRow = (seat) =>
    h(
      "li",
      { key: `ai ${seat.name}` },
      h("span.grow", h("b", seat.name), " ", h("span.tag", "AI"), game.showsBlurbs && h("span.hint", seat.blurb)),
      ui.isHost &&
        button("Remove", () => ui.send({ do: "remove_ai", name: seat.name }), "quiet.small", {
          "aria-label": `Remove ${seat.name}`,
        }),
    );
  return h(
    "main.lobby",
    invitationCard(ui),
    h(
      "section",
      h("h2", "Players ", h("span.faint", `${seats.length} of ${about.most}`)),
      h(
        "ul.roster",
        people.map((person) => personRow(ui, game, person)),
        seats.filter((seat) => seat.is_ai).map(aiRow),
      ),
      ui.isHost && button("Add an AI player", () => ui.send({ do: "add_ai" }), "wide"),
      dealMeIn(ui),
    ),
    !ui.isScreen &&
      h("section.settings", h("h2", "Settings"), levelChoice(ui), game.settings(ui), doorChoice(ui, "lobby door")),
    h("div.dock", task("lobby", starting(ui))),
  );
}

function starting(ui) {
  const { seats, people, game } = ui.state;
  const short = game.fewest - seats.length;
  if (!ui.isHost) return h("p.waiting", "Waiting for ", words(people.find((each) => each.is_host).name), " to start.");
  return [
    short > 0 && h("p.hint", `${game.title} needs ${counted(short, "more player")}. An AI will do.`),
    button("Start the game", () => ui.send({ do: "start" }), "primary.wide", { class: short > 0 && "resting" }),
  ];
}
