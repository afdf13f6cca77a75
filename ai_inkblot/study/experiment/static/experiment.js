// The experiment from consent to completion code. design.js holds the researcher's choices.

const ID_NAMES = ["participant", "prolific_pid", "workerid", "sona_id", "survey_code", "subject", "pid", "id"];

/** A participant's trials. People in a row share an order and differ in rotation, so the two are not confounded. */
function trialsOf(list) {
  const [count, turns] = [design.images.length, design.rotations.length];
  const row = Math.floor(list / turns);
  // Williams's Latin square: each image comes in each place, and straight after each other image, equally often.
  const order = design.images.map((_, place) => ((place % 2 ? (place + 1) / 2 : count - place / 2) + row) % count);
  if (count % 2 && Math.floor(row / count) % 2) order.reverse();
  return order.map((number, place) => {
    const { name, file, turn } = design.images[number];
    return { trial: place + 1, image: name, file, rotation: design.rotations[(turn + list) % turns] };
  });
}

/** Without an id in the address one is made up and put there, so that a reload is the same person. */
function participantIn(query) {
  const given = Object.fromEntries(
    Object.entries(query).map(([name, value]) => [name.toLowerCase(), String(value).trim()]),
  );
  const id = ID_NAMES.map((name) => given[name]).find((value) => value && value !== "ID" && !value.startsWith("{{"));
  if (id) return id.slice(0, 200);
  const made = [...crypto.getRandomValues(new Uint8Array(6))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  const address = new URL(location);
  address.searchParams.set("participant", `p${made}`);
  history.replaceState(null, "", address);
  return `p${made}`;
}

/** For a host that does not count people: the number that an id ends in, or else one drawn from the id. */
function listOf(participant) {
  const number = /^\D*(\d{1,6})$/.exec(participant);
  if (number) return Number(number[1]);
  jsPsych.randomization.setSeed(`${design.seed} ${participant}`);
  return jsPsych.randomization.randomInt(0, 999999);
}

/** The trials so far. They are kept in the browser too, so a reload or a lost connection loses none. */
class Answers {
  constructor(participant, host) {
    this.key = `ai-inkblot ${design.id} ${participant}`;
    this.host = host;
    this.sending = Promise.resolve();
    Object.assign(this, { trials: [], sent: 0, list: null });
    try {
      Object.assign(this, JSON.parse(localStorage.getItem(this.key)));
    } catch {} // Some browsers allow no storage.
  }

  keep() {
    try {
      localStorage.setItem(this.key, JSON.stringify({ trials: this.trials, sent: this.sent, list: this.list }));
    } catch {}
  }

  add(trial) {
    this.trials.push(trial);
    this.keep();
    if (this.host.save) this.send();
  }

  markSent() {
    this.sent = this.trials.length;
    this.keep();
  }

  /** Resolves to whether the host has them all. */
  send() {
    return (this.sending = this.sending.then(async () => {
      try {
        for (; this.sent < this.trials.length; this.sent++, this.keep()) await this.host.save(this.trials[this.sent]);
        return true;
      } catch {
        return false;
      }
    }));
  }

  link(participant) {
    const file = new Blob(
      this.trials.map((trial) => `${JSON.stringify(trial)}\n`),
      { type: "application/json" },
    );
    return element("a", { href: URL.createObjectURL(file), download: `${participant}.jsonl` }, "Download your answers");
  }
}

async function finish(display, host, answers, participant) {
  display.replaceChildren(element("p", {}, "Saving your answers…"));
  const code = [
    element("p", {}, "Thank you. Your completion code is"),
    element("p", { className: "code" }, design.code),
  ];
  const handOver = element("p", {}, answers.link(participant), " and send the file to the researcher.");
  while (host.save && !(await answers.send())) {
    const fault = element(
      "p",
      { className: "fault" },
      "Some answers are not saved yet. Check your connection and try again, or:",
    );
    display.replaceChildren(fault, handOver, ...code);
    await choice(display, ["Try again"]);
  }
  display.replaceChildren(...(host.save || host.last.length ? [] : [handOver]), ...code);
  host.end?.();
}

async function run() {
  const host = await findHost();
  const participant = participantIn(host.query);
  const answers = new Answers(participant, host);
  const page = document.body.appendChild(element("div", { className: "jspsych-content" }));
  if (!answers.trials.length) {
    page.append(...paragraphs(design.consent));
    if (await choice(page, ["I agree", "I do not agree"])) {
      return page.replaceChildren(element("p", {}, "Nothing was recorded. You can close this page."));
    }
    page.replaceChildren();
  }
  // Only now, so that someone who declines takes no row of the square.
  const { list, done = [] } = await host.arrive(participant);
  answers.list ??= /^\d+$/.test(host.query.list) ? Number(host.query.list) : (list ?? listOf(participant));
  for (const trial of answers.trials) jsPsych.data.get().push(trial);
  const earlier = new Set([...done, ...answers.trials.map(({ trial }) => trial)]);
  const trials = trialsOf(answers.list).filter(({ trial }) => !earlier.has(trial));
  const naming = trials.map(({ trial, image, file, rotation }, place) => {
    const data = {
      inkblot_format: design.version,
      experiment: design.id,
      participant,
      list: answers.list,
      trial,
      image,
      rotation,
    };
    return {
      ...{
        type: NamingScreen,
        file,
        rotation,
        data,
        count: `${trial} of ${design.images.length}`,
        post_trial_gap: 200,
      },
      on_start: () => trials[place + 1] && (new Image().src = trials[place + 1].file),
      on_finish: ({ trial_type, trial_index, time_elapsed, internal_node_id, ...own }) => answers.add(own),
    };
  });
  const limit = design.time_limit ? `\n\nYou have ${design.time_limit} seconds for each picture.` : "";
  const instructions = {
    type: TextScreen,
    text: design.instructions + limit,
    buttons: [earlier.size ? "Go on" : "Start"],
  };
  const upload = host.last.map((trial) => ({ ...trial, on_finish: () => answers.markSent() }));
  const timeline = [
    ...(trials.length ? [instructions, ...naming] : []),
    ...(trials.length || !answers.sent ? upload : []),
  ];
  if (timeline.length) await jsPsych.run([...host.first, ...timeline]);
  document.body.replaceChildren(page);
  await finish(page, host, answers, participant);
}

window.jsPsych = initJsPsych({ override_safe_mode: true, use_webaudio: false });
run().catch((error) => {
  document.body.replaceChildren(
    element(
      "p",
      { className: "fault jspsych-content" },
      "The study could not be reached. Check your connection and reload the page.",
    ),
  );
  console.error(error);
});
