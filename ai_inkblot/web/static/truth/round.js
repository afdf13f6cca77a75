// A round in play, and the Lab Fire's guess. Whatever tells of a card is drawn only while the card is face up.

import { h } from "../dom.js";
import { toast } from "../page.js";
import { button, clock, counted, task, words } from "../widgets.js";
import { approach, outcome } from "./approach.js";
import { heading, move, nameOf, standings, timed, wayOut } from "./parts.js";
import { isShown, toggle } from "./secrets.js";

const moment = ({ play }) => `${play.approach?.number} ${play.encounters.length}`;
const isFaceUp = (ui) => isShown(ui, "card");
let drawnAt = null;

export function round(ui) {
  const { play } = ui;
  const isGuess = play.phase === "guess";
  const timer = !isGuess && clock(ui, play);
  if (drawnAt !== (drawnAt = moment(ui))) scrollTo(0, 0); // An approach must not arrive out of sight.
  return h(
    "main.truth",
    { class: play.approach && "meeting" },
    h(
      "div.side",
      heading(ui, isGuess ? "Time is up" : "The hunt", !ui.isScreen && timer),
      ui.isScreen && h("p.wall", timer),
      !play.approach && play.departures.map((text) => h("p.left", { role: "status" }, text)),
      play.card && card(ui),
      isGuess ? guess(ui) : play.card ? (play.approach ? approach(ui) : (outcome(ui) ?? picker(ui))) : watching(ui),
      ui.isScreen && standings(ui),
    ),
    h(
      "div.side",
      isFaceUp(ui) && notes(play),
      sightings(ui),
      !ui.isScreen && standings(ui),
      ui.isHost && !isGuess && button("End the round now", () => confirm("Stop the clock for everyone?") && move(ui, "time_up"), "quiet"),
    ),
  );
}

function card(ui) {
  const { kind, name, aim } = ui.play.card;
  const [title, text] = isFaceUp(ui) ? [name, aim] : ["Your card", "Tap to look. It hides again by itself."];
  return h(
    "button.role",
    { type: "button", onclick: () => toggle(ui, "card"), class: isFaceUp(ui) ? kind : "down", "aria-pressed": isFaceUp(ui) },
    h("i"),
    h("span.grow", h("b", title), " ", h("span", text)),
  );
}

const isBarred = (ui, seat) => ui.play.phase === "approaches" && ui.play.bars.some((bar) => bar.seat === seat && ui.now() < bar.until);

// A name that alone could not be tapped would show who took The Truth. So under the house rule, none can be until the card is up.
function picker(ui) {
  const { house_rule: houseRule } = ui.play;
  const isCovered = houseRule && !isFaceUp(ui);
  function pick(seat) {
    if (isCovered) toast("Tap your card first, where nobody can see it. Then tap a name.");
    else if (!isBarred(ui, seat)) move(ui, "approach", { player: seat });
  }
  const prompt = isCovered ? "Tap your card, and then whom you approach." : "Whom do you approach?";
  return task("pick", [h("p.prompt", prompt), others(ui, pick), houseRule && h("p.hint", houseRule)]);
}

function guess(ui) {
  const { play } = ui;
  const accuse = (seat) => confirm(`Name ${nameOf(ui, seat)}? You have one guess.`) && move(ui, "accuse", { player: seat });
  if (play.can.includes("accuse") && isFaceUp(ui)) {
    return task("accuse", [h("p.prompt", "You are the Lab Fire. Who holds The Truth?"), others(ui, accuse)]);
  }
  const skip = () => confirm("Score the round with no guess?") && move(ui, "no_guess");
  return task("guess", [
    h("p.waiting", "Waiting for the guess…"),
    play.card && !isFaceUp(ui) && h("p.prompt", "Everyone, tap your card to see whether the guess is yours."),
    wayOut(
      ui,
      play.guess_by,
      `If no guess comes, ${ui.isHost ? "you" : "the host"} may go on in`,
      ui.isHost ? button("Go on without the guess", skip) : h("p.hint", "The host may now go on without the guess."),
    ),
  ]);
}

/** A player who is busy looks it, but may be tapped, so that the table says why. */
function others(ui, onpick) {
  const { play, state } = ui;
  const option = ({ seat, approaches, latest, is_busy: isBusy }) => {
    const isKeptAway = isFaceUp(ui) && isBarred(ui, seat);
    const secret = isKeptAway ? "house rule" : isFaceUp(ui) && seat === play.lab_fire && "Lab Fire";
    const habit = approaches ? `asked ${approaches}×, ${ago(ui, latest)}` : "has asked nobody";
    return h(
      "li",
      { key: seat },
      button(
        [
          h("b", words(nameOf(ui, seat))),
          state.seats[seat].is_ai && [" ", h("span.faint.aside", "AI")],
          secret && [" ", h("span.tag.known", secret)],
          h("span.hint", isKeptAway ? "took The Truth from you" : isBusy ? "in an approach" : habit),
        ],
        () => onpick(seat),
        "player",
        { class: (isBusy || isKeptAway) && "closed", "data-seat": seat },
      ),
    );
  };
  return h("ul.players", play.players.filter((each) => each.seat !== ui.you.seat).map(option));
}

function ago(ui, at) {
  const seconds = Math.max(0, Math.min(ui.now(), ui.play.ends_at) - at);
  return seconds < 60 ? "just now" : `${Math.floor(seconds / 60)} min ago`;
}

function watching(ui) {
  const { why_unseated: why, is_resting: isResting } = ui.play;
  if (ui.isScreen) return null;
  return task("watching", [
    h("p.waiting", isResting ? "You are sitting out." : (why ?? "You will be dealt in when the next round starts.")),
    isResting && button("Deal me in next round", () => move(ui, "sit_in")),
  ]);
}

function notes({ encounters, inherited }) {
  const row = (each) => h("li", { key: each.number }, h("span", each.text, " ", h("b", { class: each.news }, each.outcome)));
  const rows = [...inherited.map((text) => h("li", h("b.gain", text))), ...encounters.map(row).reverse()];
  return rows.length > 0 && h("section.log", h("h2.eyebrow", "What only you know"), h("ol", rows));
}

function sightings(ui) {
  const { under_way: underWay, sightings: ended, players } = ui.play;
  const total = players.reduce((sum, each) => sum + each.approaches, 0);
  const open = ({ asker, target }) =>
    h("li", { key: `open ${asker}` }, timed("now", words(nameOf(ui, asker)), " is approaching ", words(nameOf(ui, target)), "…"));
  const row = ({ number, when, text }) => h("li", { key: number }, timed(when, text));
  return h(
    "section.log.seen",
    h("h2.eyebrow", "What everyone sees"),
    total === 0 ? h("p.waiting", "Nobody has approached anyone yet.") : h("ol", underWay.map(open), ended.map(row).reverse()),
    total > underWay.length + ended.length && h("p.hint", `And ${counted(total - underWay.length - ended.length, "earlier one")}.`),
  );
}
