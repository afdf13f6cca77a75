// What the round and the reveal both use.

import { h } from "../dom.js";
import { clock, counted, words } from "../widgets.js";

export const nameOf = (ui, seat) => ui.state.seats[seat].name;

/** A tap that arrives late must not count in the next round, or in someone else's approach. */
export const move = (ui, action, fields = {}) =>
  ui.act({ action, round: ui.play.round, approach: ui.play.approach?.number, ...fields });

export function duration(seconds) {
  if (seconds % 3600 === 0) return counted(seconds / 3600, "hour");
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

export function heading(ui, title, aside) {
  const { round, rounds } = ui.play;
  const eyebrow = round ? `Round ${round}${rounds ? ` of ${rounds}` : ""}` : "Before the first deal";
  return h("div.heading", h("h2.grow", h("span.eyebrow", eyebrow), h("span.title", title)), aside);
}

/** A countdown, and then the control that ends the wait. */
export function wayOut(ui, endsAt, text, control) {
  return ui.now() < endsAt ? h("p.row.hint", h("span.grow", text), clock(ui, { ends_at: endsAt })) : control;
}

export function timed(when, ...content) {
  return [h("span.when", when), h("div.grow", content)];
}

/** `power(standing)` gives the control, if any, beside each name. */
export function standings(ui, power = () => null) {
  const { play, state, you } = ui;
  const row = (each) => {
    const isAway = state.people.some((person) => person.seat === each.seat && person.is_away);
    const isResting = state.people.some((person) => person.name === each.name && person.is_resting);
    const tags = [each.name === you?.name && "you", each.is_ai && "AI", isResting ? "sitting out" : !each.is_in && (play.result ? "was out" : "out"), isAway && "away"];
    return h(
      "li",
      { key: each.seat },
      h(
        "span.grow",
        h("b", words(each.name)),
        tags.filter(Boolean).map((tag) => [" ", h("span.faint.aside", tag)]),
        play.reveal?.holder === each.seat && [" ", h("b.won", `+${play.reveal.points}`)],
      ),
      power(each),
      h("b.score", { role: "img", "aria-label": counted(each.points, "point") }, each.points),
    );
  };
  return h("section.standings", h("h2.eyebrow", "The day's standings"), h("ol", play.standings.map(row)));
}
