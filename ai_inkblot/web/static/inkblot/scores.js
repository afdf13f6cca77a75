// The seats and their cubes, and how a watcher gets one.

import { h } from "../dom.js";
import { button, counted, words } from "../widgets.js";

/** `fresh` of them were just won, and the row is filled out to `places` with empty ones. */
export function cubes(count, { fresh = 0, places = count } = {}) {
  const cube = (_, index) => h("i", { class: index >= count ? "empty" : index >= count - fresh && "fresh" });
  return h("span.cubes", { "aria-hidden": true }, Array.from({ length: places }, cube));
}

export function scores(ui) {
  const { play, state } = ui;
  const row = (seat, number) => {
    const won = play.reveal?.points[number] ?? 0;
    const role = number === play.patient ? "Patient" : number === play.lead ? "Token" : null;
    const isAway = state.people.some((each) => each.seat === number && each.is_away);
    const tags = [number === ui.you?.seat && "you", seat.is_ai && "AI", isAway && "away"].filter(Boolean);
    return h(
      "li",
      { key: number, class: play.waiting_for?.includes(number) && "awaited" },
      h(
        "span.grow",
        h("b", words(seat.name)),
        tags.map((tag) => [" ", h("span.faint.aside", tag)]),
        role && [" ", h("span.tag.role", role)],
        won > 0 && [" ", h("b.won", `+${won}`)],
      ),
      cubes(play.scores[number], { fresh: won, places: play.goal }),
      h("b.score", { role: "img", "aria-label": counted(play.scores[number], "cube") }, play.scores[number]),
    );
  };
  const rows = state.seats.map(row);
  if (play.winners) rows.sort((one, other) => play.scores[other.props.key] - play.scores[one.props.key]);
  return h(
    "section.scores",
    h("h2.eyebrow", play.winners ? "Final scores" : `First to ${play.goal} cubes`),
    h("ul", rows),
  );
}

export function seatOffers(ui) {
  const { play, state, you } = ui;
  if (!you || you.seat !== null || play.is_last) return null;
  const claim = play.claims.find((each) => each.person === you.id);
  if (claim) return h("p.offers.waiting", `You take over from ${state.seats[claim.seat].name} when this round ends.`);
  const isFree = (seat, number) =>
    play.open_seats.includes(number) && (number === play.held || !play.claims.some((each) => each.seat === number));
  const label = (seat, number) => (number === play.held ? "Take your seat back" : `Take over from ${seat.name}`);
  const offer = (seat, number) =>
    button(
      label(seat, number),
      () => ui.send({ do: "sit", seat: number }),
      number === play.held ? "small.primary" : "small",
      {
        key: number,
      },
    );
  const offers = state.seats.map((seat, number) => isFree(seat, number) && offer(seat, number)).filter(Boolean);
  const advice = offers.length
    ? "You are watching. A seat comes with its cubes."
    : "You are watching until a seat is free.";
  return h("div.offers", h("p.hint", advice), h("div.chips", offers));
}
