// Where the answers go. Each host has:
//   query            the parameters of the address that the participant came by
//   sitting          set by a host that itself tells one taking of the study from the next
//   arrive(id)       their list, if the host counts people, and the trials that it holds of theirs, if it can say
//   holds(id)        those trials alone, if it can say
//   open()           if it must be called before anything can be saved
//   save(trials)     resolves once they are stored; null if there is nowhere to save
//   takesEachTrial   whether it is given each trial as it comes, or all of them at the end
//   end()            if it has to be told that the participant has finished

const script = (src) =>
  new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror })));

const jsonLines = (trials) => trials.map((trial) => `${JSON.stringify(trial)}\n`).join("");

const plainHost = {
  query: Object.fromEntries(new URLSearchParams(location.search)),
  arrive: async () => ({}),
  save: null,
  takesEachTrial: false,
};

function collectingHost() {
  async function post(path, body, status) {
    const reply = await fetch(path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      // A browser has only six connections to a server, so those that hang must be given up.
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    // Not any success will do: a network's sign-in page answers every request with 200.
    if (reply.status !== status) throw new Error(reply.statusText);
    return reply;
  }
  const arrive = async (participant) => (await post("arrive", { participant }, 200)).json();
  return {
    ...plainHost,
    arrive,
    holds: async (participant) => (await arrive(participant)).held,
    save: (trials) => Promise.all(trials.map((trial) => post("trial", trial, 204))),
    takesEachTrial: true,
  };
}

async function jatosHost() {
  if (!window.jatos) await script("jatos.js");
  await new Promise((resolve) => jatos.onLoad(resolve));
  // A worker keeps one id over all their runs, but each run has a result of its own.
  const sitting = String(jatos.studyResultId);
  return {
    ...plainHost,
    query: jatos.urlQueryParameters ?? {},
    sitting,
    arrive: async () => ({ list: await inTime(placeInBatch(sitting)).catch(() => Number(sitting)) }),
    save: (trials) => jatos.appendResultData(jsonLines(trials)),
    takesEachTrial: true,
    end: () => jatos.endStudyAjax(),
  };
}

/** Results are numbered across a whole server, so arrivals are counted in the batch's session, which needs a socket. */
async function placeInBatch(sitting) {
  for (let tries = 1; ; tries++) {
    const arrivals = jatos.batchSession.get("arrivals") ?? [];
    if (arrivals.includes(sitting)) return arrivals.indexOf(sitting);
    try {
      await jatos.batchSession.set("arrivals", [...arrivals, sitting]);
      return arrivals.length;
    } catch (error) {
      // JATOS refuses a change if someone else made one first.
      if (tries === 5) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100 + 300 * Math.random()));
    }
  }
}

/** Pavlovia puts these two scripts beside every experiment. Its plugin saves jsPsych's data at the end. */
function pavloviaHost() {
  /** The plugin ends its trial whether or not it worked, and tells of a failure only through the callback. */
  const command = (runner, parameters) =>
    new Promise((resolve, errorCallback) =>
      runner.run([{ type: jsPsychPavlovia, errorCallback, ...parameters }]).then(resolve, errorCallback),
    );
  let stage;
  return {
    ...plainHost,
    async open() {
      await script("lib/vendors/jquery-2.2.0.min.js");
      await script("lib/jspsych-7-pavlovia-2022.1.1.js");
      await command(jsPsych, { command: "init" });
    },
    // Each try has a jsPsych of its own, so that one which hangs cannot end a later one.
    save(trials) {
      stage?.remove();
      stage = document.body.appendChild(element("div", { hidden: true }));
      const runner = initJsPsych({ display_element: stage, override_safe_mode: true, use_webaudio: false });
      for (const trial of trials) runner.data.get().push(trial);
      return command(runner, { command: "finish" });
    },
  };
}

function findHost() {
  if (design.is_collected) return collectingHost();
  if (window.jatos || location.pathname.includes("/publix/")) return jatosHost();
  return /(^|\.)pavlovia\.org$/.test(location.hostname) || "pavlovia" in plainHost.query ? pavloviaHost() : plainHost;
}
