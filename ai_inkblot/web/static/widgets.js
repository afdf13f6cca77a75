// Controls that every game uses. `ui` is the object that table.js gives to a game's screen.

import { h } from "./dom.js";
import { redraw } from "./page.js";

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A player's own words, isolated so that right-to-left text cannot reorder the sentence around it. */
export const words = (text) => h("bdi", text);

/** `kind` is "", or any of "primary", "quiet", "small" and "wide" joined by dots. */
export function button(label, onclick, kind = "", props = {}) {
  return h(kind ? `button.${kind}` : "button", { type: "button", onclick, ...props }, label);
}

/** What there is to do now. When `key` changes it takes the focus, if that is free or the task is urgent. */
export function task(key, children, { isUrgent = false } = {}) {
  const props = { key, "data-task": isUrgent ? "urgent" : "", tabindex: -1, role: "group", "aria-label": "Now" };
  return h("div.task", props, children);
}

/** A line of text and its button. The text is kept as the draft `name` until `onsubmit(text)` resolves to true. */
export function textForm(ui, { name, label, submit, onsubmit, isLabelSeen = false, isReady = true, extra, ...input }) {
  const id = `field-${name.replaceAll(" ", "-")}`;
  async function send(event) {
    event.preventDefault();
    const text = ui.drafts.get(name, "");
    if ((await onsubmit(text)) && ui.drafts.get(name) === text) ui.drafts.set(name, "");
    redraw();
  }
  return h(
    "form.line",
    { key: name, onsubmit: send },
    h(isLabelSeen ? "label" : "label.unseen", { for: id }, label),
    h("input", {
      id,
      type: "text",
      dir: "auto",
      autocomplete: "off",
      enterkeyhint: "send",
      text: ui.drafts.get(name, ""),
      oninput: (event) => ui.drafts.set(name, event.target.value),
      ...input,
    }),
    h("button.primary", { class: !isReady && "resting" }, submit),
    extra,
  );
}

/** One of the lobby's settings, as a row of choices. `options` are [value, label] pairs. */
export function choice(ui, name, legend, options, hint) {
  const option = ([value, label]) =>
    h(
      "label",
      h("input", {
        type: "radio",
        name,
        checked: ui.state.settings[name] === value,
        onchange: () => ui.configure({ [name]: value }),
      }),
      h("span", label),
    );
  return h(
    "fieldset.setting",
    { key: name, disabled: !ui.isHost },
    h("legend", legend),
    h("div.choices", options.map(option)),
    hint && h("p.hint", hint),
  );
}

/** The same, as a drop-down list. */
export function select(ui, name, label, options) {
  const onchange = (event) => ui.configure({ [name]: options[event.target.selectedIndex][0] });
  const chosen = Math.max(
    0,
    options.findIndex(([value]) => value === ui.state.settings[name]),
  );
  return h(
    "div.setting",
    { key: name },
    h("label", { for: `setting-${name}` }, label),
    h(
      "select",
      { id: `setting-${name}`, disabled: !ui.isHost, onchange },
      options.map(([value, text], index) => h("option", { key: value, selected: index === chosen }, text)),
    ),
  );
}

/** The host's file, which goes to the game's `read_upload`. `preview` draws what its `describe_upload` gives. */
export function upload(ui, label, accept, otherwise, preview = () => null) {
  async function read(file, encoding) {
    const kept = { ...ui.uploaded, refusal: null, isBusy: false };
    ui.uploaded = { ...kept, isBusy: true };
    ui.uploaded = await ui.readUpload(file, encoding).then(
      (content) => ({ content, file, encoding, readings: encoding ? kept.readings : content.readings }),
      (error) => ({ ...kept, refusal: error.message }),
    );
    redraw();
  }
  async function onchange({ target }) {
    if (target.files[0]) await read(target.files[0]);
    target.value = "";
  }
  const { content, refusal, isBusy } = ui.uploaded ?? {};
  if (ui.isHost && ui.state.upload && !content && !refusal && !isBusy) read();
  return h(
    "div.setting",
    { key: "upload" },
    h("label", { for: "setting-upload" }, label),
    h(
      "p.row",
      h("span.grow", words(ui.state.upload ?? otherwise)),
      ui.isHost && ui.state.upload && button("Remove", () => ((ui.uploaded = { content }), ui.send({ do: "drop_upload" })), "small"),
    ),
    ui.isHost && h("input", { id: "setting-upload", type: "file", accept, onchange }),
    h("div", { role: "alert" }, refusal && h("p.refusal", "That file was not taken. ", refusal)),
    ui.isHost && ui.state.upload && ui.uploaded?.readings?.length > 0 && encodings(ui.uploaded, read),
    ui.isHost && ui.state.upload && content && preview(content, ui.state.upload),
  );
}

/** For a file that is not Unicode: some of its words in each encoding that fits. Choosing one reads the file again. */
function encodings({ file, encoding, readings }, read) {
  const taken = encoding ?? readings[0][0];
  const option = ([name, sample]) => h("option", { key: name, value: name, selected: name === taken }, `${sample} (${name})`);
  const cure = file ? "If these words look wrong, choose another." : "To change it, upload the file again.";
  return h(
    "div.setting",
    { key: "encoding" },
    h("label", { for: "setting-encoding" }, "Encoding"),
    h("select", { id: "setting-encoding", disabled: !file, onchange: ({ target }) => read(file, target.value) }, readings.map(option)),
    h("p.hint", `The file is not Unicode, so its accents and symbols are in doubt. ${cure} Saving it as UTF-8 always works.`),
  );
}

/** Counts down to `ends_at`, in the server's seconds. */
export function clock(ui, deadline) {
  if (!deadline) return null;
  const left = Math.max(0, Math.ceil(deadline.ends_at - ui.now()));
  const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  const two = (number) => String(number).padStart(2, "0");
  const text = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
  return h("span.clock", { role: "timer", "aria-label": `${text} left`, class: left <= 10 && "short" }, text);
}
