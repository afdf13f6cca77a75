// The end of a round, and the end of the game.

import { h } from "../dom.js";
import { rematch } from "../people.js";
import { button, counted, listed, task, words } from "../widgets.js";
import { blot } from "./card.js";
import { exhibitButtons, exhibitCaption, exhibitCard, playExhibits } from "./exhibits.js";
import { lessonList, marking } from "./lessons.js";
import { answerMark, heading, withUnanswered, wordsOf } from "./round.js";
import { cubes, scores, seatOffers } from "./scores.js";
import { move } from "./tasks.js";

export function reveal(ui) {
  const { reveal: shown } = ui.play;
  const showing = { ink: shown.picture, turn: shown.turn, exhibits: shown.exhibits };
  if (ui.isScreen) playExhibits(ui, showing);
  return h(
    "main.inkblot",
    { class: "reveal" },
    heading(ui, shown.round, "the reveal", shown.category),
    h("div.easel", exhibitCard(ui, showing)),
    h(
      "div.talk",
      h("div", sighting(shown), exhibitCaption(showing)),
      seatOffers(ui),
      verdicts(shown),
      !ui.isScreen && exhibitButtons(ui, showing),
      events(shown),
      !ui.isScreen && thinking(ui, shown),
      !ui.isScreen && lessonList(ui),
      scores(ui),
    ),
    h("div.dock", task("reveal", onward(ui))),
  );
}

export function ending(ui) {
  const { winners, rounds, awards } = ui.play;
  const names = listed(winners.map((seat) => ui.state.seats[seat].name));
  const result =
    winners.length > 1 ? `${names} share the win!` : winners[0] === ui.you?.seat ? "You win!" : `${names} wins!`;
  const recap = (each) =>
    h(
      "li",
      picture(ui, each),
      h("div", h("p.eyebrow", `${each.round} · `, words(each.category)), sighting(each), verdicts(each), events(each)),
    );
  return h(
    "main.ending",
    h("div.result", h("h2.winner", result), scores(ui), honours(awards), !ui.isScreen && lessonList(ui)),
    h("section", { "aria-label": "Every round" }, h("ol.recap", rounds.map(recap))),
    h("div.dock", task("over", rematch(ui))),
  );
}

function honours(awards) {
  const row = ({ title, text }) => h("li", h("b", title), " ", words(text));
  return awards.length > 0 && h("section.awards", h("h2.eyebrow", "Awards"), h("ul", awards.map(row)));
}

const events = (shown) => shown.events.map((text) => h("p.hint", text));

function picture(ui, { drawn, round, what, where }) {
  return blot(ui, drawn, 0, `The inkblot of round ${round}, seen as ${what}${where}`);
}

function sighting({ patient, what, where }) {
  const stop = /[.!?]$/.test(what + where) ? "" : ".";
  return h("p.sighting", words(patient), " saw ", h("b", words(what)), h("span.where", where), stop);
}

function verdicts({ guesses }) {
  const row = ({ name, text, cubes: count, is_lead: isLead, has_bonus: hasBonus }) =>
    h(
      "li",
      h(
        "span.grow",
        h("b", words(text)),
        " ",
        h("span.faint.aside", words(name)),
        isLead && [" ", h("span.tag.role", hasBonus ? "Token +1" : "Token")],
      ),
      h("span", { role: "img", "aria-label": counted(count + hasBonus, "cube") }, cubes(count + hasBonus, { fresh: count + hasBonus, places: 3 + hasBonus })),
    );
  return h("ul.verdicts", [...guesses].sort((one, other) => other.cubes - one.cubes).map(row));
}

function thinking(ui, { round, is_ai: isAi, patient, awarded_by: awarder, why, guesses, ...shown }) {
  const questions = withUnanswered(shown);
  const aside = (name, text) => text && h("p.hint", words(name), ": ", text);
  const hasReasons = why || guesses.some((each) => each.why);
  if (!hasReasons && !questions.length) return null;
  return h(
    "details.thinking",
    { key: round },
    h("summary", hasReasons ? "What the AI was thinking" : "The questions"),
    aside(patient, why),
    questions.map((each) =>
      h(
        "div",
        h("p.row", h("span.grow", wordsOf(each)), answerMark(each)),
        aside(each.name, each.why),
        aside(each.answered_by, each.understood),
        isAi && "number" in each && marking(ui, each),
      ),
    ),
    guesses
      .filter((each) => each.why || each.verdict)
      .map((each) => h("div", h("b", words(each.text)), aside(each.name, each.why), aside(awarder, each.verdict))),
  );
}

function onward(ui) {
  const { reading, is_last: isLast } = ui.play;
  if (reading.includes(ui.you?.id))
    return button(isLast ? "See the result" : "Next round", () => move(ui, "ready"), "primary");
  const names = ui.state.people.filter((each) => reading.includes(each.id)).map((each) => each.name);
  return h(
    "div.row",
    h("p.waiting.grow", names.length ? `Waiting for ${listed(names)}…` : "The game will go on shortly…"),
    ui.isHost && button("Go on now", () => move(ui, "go_on"), "small"),
  );
}
