// Where the answers go. Each host has:
//   query          the parameters of the address that the participant came by
//   arrive(id)     their row of the Latin square, if the host counts people, and the trials that it has of theirs
//   save(trial)    resolves once the trial is stored; null if the host takes nothing before the end
//   first, last    jsPsych trials of its own
//   end()          if it has to be told that the participant has finished

const script = (src) =>
  new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror })));

const plainHost = {
  query: Object.fromEntries(new URLSearchParams(location.search)),
  arrive: async () => ({}),
  save: null,
  first: [],
  last: [],
};

function collectingHost() {
  async function post(path, body) {
    const reply = await fetch(path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(reply.statusText);
    return reply;
  }
  return {
    ...plainHost,
    arrive: async (participant) => (await post("arrive", { participant })).json(),
    save: (trial) => post("trial", trial),
  };
}

async function jatosHost() {
  if (!window.jatos) await script("jatos.js");
  await new Promise((resolve) => jatos.onLoad(resolve));
  return {
    ...plainHost,
    query: { id: `jatos-${jatos.workerId}`, ...jatos.urlQueryParameters },
    arrive: async () => ({ list: Number(jatos.studyResultId) }),
    save: (trial) => jatos.appendResultData(`${JSON.stringify(trial)}\n`),
    end: () => jatos.endStudyAjax(),
  };
}

/** Pavlovia puts these two scripts beside every experiment. Its plugin saves jsPsych's data at the end. */
async function pavloviaHost() {
  await script("lib/vendors/jquery-2.2.0.min.js");
  await script("lib/jspsych-7-pavlovia-2022.1.1.js");
  return {
    ...plainHost,
    first: [{ type: jsPsychPavlovia, command: "init" }],
    last: [{ type: jsPsychPavlovia, command: "finish" }],
  };
}

function findHost() {
  if (design.is_collected) return collectingHost();
  if (window.jatos || location.pathname.includes("/publix/")) return jatosHost();
  return /(^|\.)pavlovia\.org$/.test(location.hostname) || "pavlovia" in plainHost.query ? pavloviaHost() : plainHost;
}
