// The two kinds of screen, as jsPsych plugins. All text is set as text, never as markup.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const paragraphs = (text) => text.split("\n\n").map((part) => element("p", { className: "text", dir: "auto" }, part));

/** Shows buttons, and gives the place of the one that is pressed. */
function choice(parent, labels, className = "") {
  return new Promise((resolve) => {
    const buttons = labels.map((label, place) =>
      element("button", { type: "button", onclick: () => resolve(place) }, label),
    );
    parent.append(element("div", { className: `row ${className}` }, ...buttons));
  });
}

class TextScreen {
  static info = { name: "inkblot-text", parameters: { text: { default: "" }, buttons: { default: [], array: true } } };

  constructor(jsPsych) {
    this.jsPsych = jsPsych;
  }

  trial(display, { text, buttons }) {
    display.replaceChildren(...paragraphs(text));
    choice(display, buttons).then((pressed) => this.jsPsych.finishTrial({ pressed }));
    scrollTo(0, 0);
  }
}

class NamingScreen {
  static info = {
    name: "inkblot-naming",
    parameters: { file: { default: "" }, rotation: { default: 0 }, count: { default: "" } },
  };

  constructor(jsPsych) {
    this.jsPsych = jsPsych;
  }

  trial(display, trial) {
    this.run(display, trial).then((answers) => {
      display.replaceChildren();
      this.jsPsych.finishTrial(answers);
    });
  }

  async run(display, { file, rotation, count }) {
    const angle = (rotation * Math.PI) / 180;
    // A slanted picture keeps its corners, and all have one size, so that size is not confounded with rotation.
    const widths = design.rotations.map((degrees) => Math.SQRT2 * Math.cos((((degrees % 90) - 45) * Math.PI) / 180));
    const scale = 1 / Math.max(...widths);
    const picture = await this.loaded(display, file);
    picture.style.transform = `rotate(${-rotation}deg) scale(${scale})`;
    const [frame, below] = [element("div", { className: "frame" }, picture), element("div")];
    display.replaceChildren(element("p", { className: "count" }, count), frame, below);
    const answers = await this.typed(below);
    const isSeen = !/^(nothing|none)?\W*$/i.test(answers.response) || /[^\0-\x7f]/.test(answers.response);
    if (isSeen && design.mark) Object.assign(answers, await this.marked(frame, below, picture, angle, scale));
    if (isSeen && design.rating) answers.rating = await this.rated(below);
    return answers;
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

  typed(below) {
    const box = element("input", {
      id: "answer",
      maxLength: 300,
      autocomplete: "off",
      autocapitalize: "off",
      dir: "auto",
    });
    const form = element("form", { className: "row" }, box, element("button", {}, "Next"));
    below.replaceChildren(element("p", {}, element("label", { htmlFor: "answer" }, design.question)), form);
    box.focus({ preventScroll: true });
    const start = performance.now();
    return new Promise((resolve) => {
      const end = (isLate) => {
        clearTimeout(timer);
        resolve({ response: box.value.trim(), rt: Math.round(performance.now() - start), timed_out: isLate });
      };
      const timer = design.time_limit && setTimeout(() => end(true), design.time_limit * 1000);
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

  async rated(below) {
    below.replaceChildren(element("p", {}, design.rating));
    const pressed = choice(below, [..."1234567"], "scale");
    below.append(element("p", { className: "ends" }, element("span", {}, "Not at all"), element("span", {}, "Very")));
    // The scale lies where the last button did, so a double click would rate.
    const buttons = [...below.querySelectorAll("button")];
    for (const button of buttons) button.disabled = true;
    setTimeout(() => buttons.forEach((button) => (button.disabled = false)), 300);
    return (await pressed) + 1;
  }
}
