// The screens. A trial is a jsPsych plugin. All text is set as text, never as markup.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const paragraphs = (text) => text.split("\n\n").map((part) => element("p", { className: "text", dir: "auto" }, part));

/** Half an emoji, where a text was cut short, would make a server refuse the whole trial. */
const wholeCharacters = (text) => text.replace(/\p{Surrogate}/gu, "");

// Where on the page the row of buttons lay that was pressed last.
let pressedRow = null;

function notePressed(row) {
  const { top, bottom } = row.getBoundingClientRect();
  pressedRow = { top: top + scrollY, bottom: bottom + scrollY };
}

/** Shows buttons, and gives the place of the one that is pressed. */
function choice(parent, labels, className = "") {
  return new Promise((resolve) => {
    const press = (place) => {
      notePressed(row);
      resolve(place);
    };
    const buttons = labels.map((label, place) =>
      element("button", { type: "button", onclick: () => press(place) }, label),
    );
    const row = parent.appendChild(element("div", { className: `row ${className}` }, ...buttons));
    // They never lie where the last ones did, so the second half of a double click hits nothing, however slow it is.
    const { top, bottom } = row.getBoundingClientRect();
    if (pressedRow && top + scrollY < pressedRow.bottom && bottom + scrollY > pressedRow.top) {
      row.style.paddingTop = `${pressedRow.bottom - top - scrollY + 4}px`;
    }
  });
}

const nextFrame = () => new Promise(requestAnimationFrame);

/** Shows a thing for the whole number of frames that is nearest to the time, and gives the milliseconds that it stayed. */
async function flash(frame, thing, seconds) {
  const start = await nextFrame();
  frame.replaceChildren(thing);
  let [before, now] = [start, start];
  do [before, now] = [now, await nextFrame()];
  while (now - start + (now - before) / 2 < seconds * 1000);
  thing.remove();
  return Math.round(now - start);
}

class NamingScreen {
  static info = {
    name: "inkblot-naming",
    parameters: { file: { default: "" }, rotation: { default: 0 }, check: { default: "" }, count: { default: "" } },
  };

  constructor(jsPsych) {
    this.jsPsych = jsPsych;
  }

  trial(display, trial) {
    pressedRow = null;
    (trial.check ? this.checked(display, trial) : this.run(display, trial)).then((answers) => {
      display.replaceChildren();
      this.jsPsych.finishTrial(answers);
    });
  }

  /** An attention check looks like any trial, with its request in the picture's place and no time limit. */
  checked(display, { check, count }) {
    const request = element("p", { className: "check" }, `To show that you are reading, type the word “${check}”.`);
    const [frame, below] = [element("div", { className: "frame" }, request), element("div")];
    display.replaceChildren(element("p", { className: "count" }, count), frame, below);
    return this.typed(below, "Your answer", null);
  }

  /** Each step is noted in `progress`, so that after a reload only what is still open is asked. */
  async run(display, { file, rotation, count, progress }) {
    const angle = (rotation * Math.PI) / 180;
    // A slanted picture keeps its corners, and all have one size, so that size is not confounded with rotation.
    const widths = design.rotations.map((degrees) => Math.SQRT2 * Math.cos((((degrees % 90) - 45) * Math.PI) / 180));
    const scale = 1 / Math.max(...widths);
    const picture = await this.loaded(display, file);
    picture.style.transform = `rotate(${-rotation}deg) scale(${scale})`;
    const [frame, below] = [element("div", { className: "frame" }), element("div")];
    display.replaceChildren(element("p", { className: "count" }, count), frame, below);
    const answers = { ...progress.before, reloaded: progress.before !== null };
    if (!answers.reloaded) {
      if (design.fixation) await flash(frame, element("div", { className: "cross" }), design.fixation);
      answers.shown_px = Math.round(frame.getBoundingClientRect().width * scale);
      answers.pixel_ratio = +devicePixelRatio.toFixed(3);
      progress.note(answers);
      if (design.exposure) answers.exposure_ms = await flash(frame, picture, design.exposure);
      progress.note(answers);
    }
    // A picture that is shown briefly is never shown a second time.
    if (!design.exposure) frame.append(picture);
    if (!("response" in answers)) Object.assign(answers, await this.typed(below, design.question, design.time_limit));
    progress.note(answers);
    const isSeen = !/^(nothing|none)?\W*$/i.test(answers.response) || /[^\0-\x7f]/.test(answers.response);
    if (isSeen && design.mark) answers.place ??= await this.marked(frame, below, picture, angle, scale);
    progress.note(answers);
    if (isSeen && design.rating) answers.rating = await this.rated(below, answers.response);
    const { place, ...given } = answers;
    return { ...given, ...place };
  }

  /** The clock starts only once the picture can be shown. */
  async loaded(display, file) {
    for (;;) {
      const picture = element("img", { src: file, alt: "An ambiguous picture", draggable: false });
      if (
        await picture.decode().then(
          () => true,
          () => false,
        )
      )
        return picture;
      display.replaceChildren(element("p", { className: "fault" }, "The picture did not load. Check your connection."));
      await choice(display, ["Try again"]);
    }
  }

  typed(below, question, limit) {
    const box = element("input", {
      id: "answer",
      maxLength: 300,
      autocomplete: "off",
      autocapitalize: "off",
      dir: "auto",
    });
    const form = element("form", { className: "row" }, box, element("button", {}, "Next"));
    below.replaceChildren(element("p", {}, element("label", { htmlFor: "answer" }, question)), form);
    box.focus({ preventScroll: true });
    const start = performance.now();
    return new Promise((resolve) => {
      const end = (isLate) => {
        clearTimeout(timer);
        notePressed(form);
        const response = wholeCharacters(box.value.trim());
        resolve({ response, rt: Math.round(performance.now() - start), timed_out: isLate });
      };
      const timer = limit && setTimeout(() => end(true), limit * 1000);
      form.onsubmit = (event) => {
        event.preventDefault();
        // A second press of Enter, meant for the last picture, must not pass this one by.
        if (box.value.trim() || performance.now() - start > 1000) end(false);
      };
    });
  }

  /** The place is in shares of the picture as it is in its file, whichever way it was turned. */
  async marked(frame, below, picture, angle, scale) {
    const dot = element("div", { className: "dot" });
    let place = {};
    below.replaceChildren(element("p", {}, "Where do you see it? Click or tap the place."));
    const pressed = choice(below, ["Next", "All of it"]);
    const next = Object.assign(below.querySelector("button"), { disabled: true });
    frame.classList.add("marking");
    frame.onclick = ({ clientX, clientY }) => {
      const { left, top, width } = frame.getBoundingClientRect();
      const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / width - 0.5];
      const longest = Math.max(picture.naturalWidth, picture.naturalHeight);
      const share = (offset, side) => +Math.min(1, Math.max(0, 0.5 + (offset * longest) / side / scale)).toFixed(3);
      place = {
        mark_x: share(x * Math.cos(angle) - y * Math.sin(angle), picture.naturalWidth),
        mark_y: share(x * Math.sin(angle) + y * Math.cos(angle), picture.naturalHeight),
      };
      Object.assign(dot.style, { left: `${(x + 0.5) * 100}%`, top: `${(y + 0.5) * 100}%` });
      frame.append(dot);
      next.disabled = false;
    };
    const isWhole = (await pressed) === 1;
    frame.onclick = null;
    frame.classList.remove("marking");
    if (isWhole) dot.remove();
    return isWhole ? {} : place;
  }

  async rated(below, response) {
    const said = element("p", { className: "said", dir: "auto" }, `“${response}”`);
    below.replaceChildren(said, element("p", {}, design.rating));
    const pressed = choice(below, [..."1234567"], "scale");
    below.append(element("p", { className: "ends" }, element("span", {}, "Not at all"), element("span", {}, "Very")));
    // A phone's keyboard moves the page as it closes, which could still carry the scale under a second tap.
    const buttons = [...below.querySelectorAll("button")];
    for (const button of buttons) button.disabled = true;
    setTimeout(() => buttons.forEach((button) => (button.disabled = false)), 300);
    return (await pressed) + 1;
  }
}
