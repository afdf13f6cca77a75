// The card. The Patient turns it by dragging it round, by tapping it, or with the buttons.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { askWhere, pointed } from "./pointing.js";

const TAP_PIXELS = 8;
const RETRY_MS = 3000;
const SIDES = ["the way it was dealt", "turned a quarter left", "upside down", "turned a quarter right"];
let drag = null;
let wasDragged = false; // A drag with a mouse ends in a click, which must not turn the card again.

/** The rules count quarter turns counter-clockwise, and CSS counts degrees clockwise. */
export const chosenTurn = (ui) => (((-ui.drafts.get("angle", 0) / 90) % 4) + 4) % 4;

export function blot(ui, picture, angle, alt, props = {}, mark = null) {
  const onerror = ({ target }) => setTimeout(() => target.isConnected && (target.src = ui.picture(picture)), RETRY_MS);
  const image = h("img", { key: picture, src: ui.picture(picture), alt, draggable: "false", onerror });
  return h("div.card", { key: picture, style: { "--angle": `${angle}deg` }, ...props }, image, mark);
}

export function roundCard(ui) {
  const { picture, turn, can, round } = ui.play;
  const angle = ui.drafts.get("angle", 0);
  const alt = (side) => `The inkblot of round ${round}, ${SIDES[side]}`;
  if (!can.includes("write")) {
    const isDoctor = ui.play.phase === "questions" && (ui.you?.seat ?? ui.play.patient) !== ui.play.patient;
    const onclick = isDoctor && ((event) => askWhere(ui, event));
    return blot(ui, picture, chosenTurn(ui) === turn ? angle : [0, -90, 180, 90][turn], alt(turn), { onclick }, isDoctor && pointed(ui));
  }
  return blot(ui, picture, angle + (drag?.swept ?? 0), alt(chosenTurn(ui)), {
    class: ["turnable", drag && "dragged"],
    onpointerdown: (event) => grab(event),
    onpointermove: (event) => drag?.id === event.pointerId && sweep(ui, event),
    onpointerup: () => drag && turnBy(ui, wasDragged ? 90 * Math.round(drag.swept / 90) : 0),
    // Chrome would take a quick drag for a fling, and spend the next tap on stopping it.
    ontouchmove: (event) => void (wasDragged && event.preventDefault()),
    onclick: () => void (wasDragged || turnBy(ui, 90)),
    onpointercancel: () => turnBy(ui, 0),
  });
}

export function turnButtons(ui) {
  return h(
    "div.pair",
    button([h("span", { "aria-hidden": true }, "↺ "), "Turn left"], () => turnBy(ui, -90), "small", { "data-repeats": true }),
    button(["Turn right", h("span", { "aria-hidden": true }, " ↻")], () => turnBy(ui, 90), "small", { "data-repeats": true }),
  );
}

function turnBy(ui, degrees) {
  drag = null;
  ui.drafts.set("angle", ui.drafts.get("angle", 0) + degrees);
  ui.redraw();
}

function grab(event) {
  if (!event.isPrimary || event.button) return;
  const box = event.currentTarget.getBoundingClientRect();
  const centre = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  drag = { id: event.pointerId, centre, from: event, bearing: bearing(centre, event), swept: 0 };
  wasDragged = false;
  event.currentTarget.setPointerCapture(event.pointerId);
}

function sweep(ui, event) {
  const now = bearing(drag.centre, event);
  drag.swept += ((now - drag.bearing + 540) % 360) - 180;
  drag.bearing = now;
  wasDragged ||= Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY) > TAP_PIXELS;
  ui.redraw();
}

function bearing(centre, event) {
  return (Math.atan2(event.clientY - centre.y, event.clientX - centre.x) * 180) / Math.PI;
}
