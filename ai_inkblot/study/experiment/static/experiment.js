// The experiment from consent to completion code. design.js holds the researcher's choices.

const ID_NAMES = ["participant", "prolific_pid", "workerid", "sona_id", "survey_code", "subject", "pid", "id"];
const SOMEONE_ELSE = "I am someone else";

const trialsOf = (list) => new Lists(design, jsPsych.randomization).trialsOf(list);

const randomName = () =>
  [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function participantIn(query) {
  const given = Object.fromEntries(
    Object.entries(query).map(([name, value]) => [name.toLowerCase(), String(value).trim()]),
  );
  const id = ID_NAMES.map((name) => given[name]).find((value) => value && value !== "ID" && !value.startsWith("{{"));
  return wholeCharacters((id ?? "").slice(0, 180));
}

/** An id that is made up stays in this browser and out of the address, which people pass on. */
function identify(host) {
  const given = participantIn(host.query);
  if (host.sitting) return { participant: given || `jatos-${host.sitting}` };
  const key = `ai-inkblot ${design.id} who ${given}`;
  function makeUp() {
    const participant = given ? `${given}~${randomName()}` : `p${randomName()}`;
    storage.write(key, participant);
    // This outlasts a reload even where there is no storage.
    history.replaceState({ participant }, "");
    return participant;
  }
  return {
    participant: history.state?.participant ?? storage.read(key) ?? (given || makeUp()),
    startAfresh() {
      makeUp();
      location.reload();
    },
  };
}

/** For a host that does not count people: the number that an id ends in, or else one drawn from the id. */
function listOf(participant) {
  const number = /^\D*(\d{1,6})$/.exec(participant);
  if (number) return Number(number[1]);
  jsPsych.randomization.setSeed(`${design.seed} ${participant}`);
  return jsPsych.randomization.randomInt(0, 999999);
}

function handOver(answers, participant, onclick = null) {
  const href = URL.createObjectURL(new Blob([jsonLines(answers.trials)], { type: "application/json" }));
  const link = element("a", { href, download: `${participant}.jsonl`, onclick }, "Download your answers");
  return element("p", {}, link, " and send the file to the researcher.");
}

/** Resolves once the host has every trial. Until then, from the first failure on, the answers can be downloaded. */
async function allSaved(page, host, answers, participant) {
  const retry = element("button", { type: "button", onclick: () => answers.send() }, "Try again");
  const rescue = element(
    "div",
    {},
    element("p", { className: "fault" }, "Some answers are not saved yet. Check your connection."),
    element("p", {}, "Keep this page open, and your completion code will appear once they are saved. If it does not:"),
    handOver(answers, participant),
    element("div", { className: "row" }, retry),
  );
  page.replaceChildren(element("p", {}, "Saving your answers…"));
  if (!host.takesEachTrial) answers.keepSending();
  for (;;) {
    while (answers.unsaved.length) {
      if (answers.hasFailed && !rescue.isConnected) page.replaceChildren(rescue);
      await new Promise((resolve) => (answers.onchange = resolve));
    }
    if (!host.holds) return;
    // Ask, and do not rely on the count: the researcher may have cleared the folder in the meantime.
    const held = await host.holds(participant).catch(() => null);
    if (held) answers.believe(held);
    if (!answers.unsaved.length) return;
    answers.hasFailed = true;
  }
}

async function finish(page, host, answers, participant) {
  const code = [
    element("p", {}, "Thank you. Your completion code is"),
    element("p", { className: "code" }, design.code),
  ];
  if (host.save) {
    await allSaved(page, host, answers, participant);
    page.replaceChildren(...code);
    host.end?.();
    return;
  }
  const promise = element("p", {}, "Your completion code will then appear.");
  await new Promise((resolve) => page.replaceChildren(handOver(answers, participant, resolve), promise));
  promise.replaceWith(...code);
}

/** The jsPsych trials for those of a list that are left. */
function namingTrials(trials, answers, participant) {
  const run = `r${randomName()}`; // The letter keeps a spreadsheet from taking it for a number.
  const total = design.per_person + design.checks.length;
  return trials.map(({ file, ...shown }, place) => ({
    type: NamingScreen,
    file,
    rotation: shown.rotation,
    check: shown.check,
    count: `${shown.trial} of ${total}`,
    progress: {
      before: answers.begun?.trial === shown.trial ? answers.begun.given : null,
      note: (given) => answers.begin({ trial: shown.trial, given }),
    },
    data: {
      inkblot_format: design.version,
      experiment: design.id,
      participant,
      run,
      list: answers.list,
      ...shown,
      procedure: design.procedure,
    },
    post_trial_gap: 200,
    on_start: () => trials[place + 1]?.file && (new Image().src = trials[place + 1].file),
    on_finish: ({ trial_type, trial_index, time_elapsed, internal_node_id, ...own }) => answers.add(own),
  }));
}

function instructionsText() {
  const notes = [
    design.exposure && `Each picture is shown for only ${design.exposure} seconds.`,
    design.fixation && "Look at the cross that comes before each picture.",
    design.time_limit && `You have ${design.time_limit} seconds for each picture.`,
  ];
  return [design.instructions, ...notes.filter(Boolean)].join("\n\n");
}

async function takePart(page, host, answers, { participant, startAfresh }) {
  if (answers.list === null) {
    page.append(...paragraphs(design.consent));
    if (await choice(page, ["I agree", "I do not agree"])) {
      return page.replaceChildren(element("p", {}, "Nothing was recorded. You can close this page."));
    }
    page.replaceChildren();
  }
  // Only now, so that someone who declines takes no list.
  const { list, held } = await host.arrive(participant);
  answers.list ??= /^\d{1,6}$/.test(host.query.list) ? Number(host.query.list) : (list ?? listOf(participant));
  if (held) answers.believe(held);
  answers.keep();
  const earlier = new Set([...(held ?? []), ...answers.trials].map(({ trial }) => trial));
  const trials = trialsOf(answers.list).filter(({ trial }) => !earlier.has(trial));
  for (const trial of answers.trials) jsPsych.data.get().push(trial);
  if (host.open && (trials.length || answers.unsaved.length)) await host.open();
  if (host.takesEachTrial) answers.keepSending();
  document.body.replaceChildren(page);

  // A link or a computer may have been used by another person before.
  const isReturn = earlier.size > 0 || answers.begun !== null;
  const others = isReturn && startAfresh ? [SOMEONE_ELSE] : [];
  if (trials.length) {
    page.replaceChildren(...paragraphs(instructionsText()));
    scrollTo(0, 0);
    if (await choice(page, [isReturn ? "Go on" : "Start", ...others])) return startAfresh();
    await jsPsych.run(namingTrials(trials, answers, participant));
    document.body.replaceChildren(page);
  }
  await finish(page, host, answers, participant);
  if (!trials.length && others.length) choice(page, others).then(startAfresh);
}

function showFault(error, ...more) {
  const fault = "The study could not be reached. Check your connection and reload the page.";
  document.body.replaceChildren(
    element("div", { className: "jspsych-content" }, element("p", { className: "fault" }, fault), ...more),
  );
  console.error(error);
}

async function run() {
  const host = await findHost();
  const who = identify(host);
  const answers = new Answers(`ai-inkblot ${design.id} ${host.sitting ?? ""} ${who.participant}`, host);
  const page = document.body.appendChild(element("div", { className: "jspsych-content" }));
  await takePart(page, host, answers, who).catch((error) =>
    showFault(error, ...(answers.unsaved.length ? [handOver(answers, who.participant)] : [])),
  );
}

window.jsPsych = initJsPsych({ override_safe_mode: true, use_webaudio: false });
run().catch(showFault);
