// The seats and their cubes, and how a watcher gets one.

import { request } from "../banners.js";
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

const seatLabel = ({ play, state }, seat) => [words(state.seats[seat].name), "’s seat, with ", counted(play.scores[seat], "cube")];

export function seatOffers(ui) {
  const { play, state, you } = ui;
  if (!you || you.seat !== null || play.is_last) return null;
  const sit = (seat) => () => ui.send({ do: "sit", seat });
  if (play.held !== null) return h("div.offers", button("Take your seat back", sit(play.held), "small.primary"));
  const claim = play.claims.find((each) => each.person === you.id);
  if (claim?.is_agreed) return h("p.offers.waiting", `You take over from ${state.seats[claim.seat].name} when this round ends.`);
  if (claim?.is_agreed === null) return h("p.offers.waiting", `You have asked the host for ${state.seats[claim.seat].name}’s seat.`);
  const aiSeats = [...state.seats.keys()].filter((seat) => state.seats[seat].is_ai);
  const free = aiSeats.filter((seat) => !play.kept_for[seat]);
  const offer = (seat) => button(["Ask for ", seatLabel(ui, seat)], sit(seat), "small", { key: seat });
  const offerKept = (seat) => button(["Ask for the seat kept for ", words(play.kept_for[seat])], sit(seat), "small.quiet", { key: seat });
  const advice = aiSeats.length ? "You are watching. The host can give you a seat between rounds." : "You are watching until a seat is free.";
  return h(
    "div.offers",
    h("p.hint", claim ? "The host said no to that seat." : advice),
    h("div.chips", free.length ? free.map(offer) : aiSeats.map(offerKept)),
  );
}

/** For the host: the watchers who ask for a seat. */
export function requests(ui) {
  const { play, state } = ui;
  const banner = ({ person, seat }) => {
    const { name } = state.people.find((each) => each.id === person);
    const kept = play.kept_for[seat] && [", which is kept for ", words(play.kept_for[seat])];
    const answer = (agree) => ui.act({ action: "answer_claim", person, seat, agree });
    return request(`claim ${person} ${seat}`, [words(name), " asks for ", seatLabel(ui, seat), kept, "."], "Agree", answer);
  };
  return ui.isHost && !play.is_last && !play.winners ? play.claims.filter((each) => each.is_agreed === null).map(banner) : [];
}
