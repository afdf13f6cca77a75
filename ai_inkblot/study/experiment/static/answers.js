// @ts-check
// One participant's trials, kept in the browser and sent until the host has them.

/**
 * @typedef {{trial: number, run: string}} Trial A trial is known by its number and the page load that finished it.
 *
 * @typedef {object} Host See hosts.js.
 * @property {((trials: Trial[]) => Promise<unknown>) | null} save
 * @property {boolean} takesEachTrial
 */

const PATIENCE_MS = 10_000;

/**
 * Fails if the host takes too long, so that a request that hangs can be made again.
 * @template T
 * @param {Promise<T>} request
 * @returns {Promise<T>}
 */
function inTime(request) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The host did not reply.")), PATIENCE_MS);
    request.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Some browsers allow no storage. There a reload forgets whatever the host does not have. */
const storage = {
  /** @param {string} key */
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  },

  /**
   * @param {string} key
   * @param {unknown} value
   */
  write(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  },
};

/** @param {Trial} trial */
const nameOf = ({ trial, run }) => `${trial} ${run}`;

// biome-ignore lint/correctness/noUnusedVariables: experiment.js uses it.
class Answers {
  /**
   * @param {string} key
   * @param {Host} host
   */
  constructor(key, host) {
    const kept = storage.read(key) ?? {};
    this.key = key;
    this.host = host;
    /** @type {number | null} */
    this.list = kept.list ?? null;
    /** @type {Trial[]} */
    this.trials = kept.trials ?? [];
    /** @type {{trial: number} | null} The trial on the screen, as far as it has got. */
    this.begun = kept.begun ?? null;
    /** @type {Set<string>} */
    this.saved = new Set(kept.saved);
    /** @type {Set<string>} */
    this.onTheWay = new Set();
    this.hasFailed = false;
    this.onchange = () => {};
  }

  get unsaved() {
    return this.trials.filter((trial) => !this.saved.has(nameOf(trial)));
  }

  keep() {
    storage.write(this.key, { list: this.list, trials: this.trials, begun: this.begun, saved: [...this.saved] });
  }

  /** @param {{trial: number}} soFar */
  begin(soFar) {
    this.begun = soFar;
    this.keep();
  }

  /** @param {Trial} trial */
  add(trial) {
    this.trials.push(trial);
    this.begun = null;
    this.keep();
    if (this.host.takesEachTrial) this.send();
  }

  /**
   * What a host says that it holds counts for more than what it once said that it took.
   * @param {Trial[]} held
   */
  believe(held) {
    this.saved = new Set(held.map(nameOf));
    this.keep();
  }

  /** Sends now, again at intervals, and as soon as the network is back. A host that takes whole files is asked less. */
  keepSending() {
    this.send();
    setInterval(() => this.send(), this.host.takesEachTrial ? 4_000 : 30_000);
    addEventListener("online", () => this.send());
  }

  /** No trial waits for one that is on its way. One that arrives twice is counted once. */
  send() {
    const waiting = this.unsaved.filter((trial) => !this.onTheWay.has(nameOf(trial)));
    if (waiting.length) this.deliver(waiting);
  }

  /** @param {Trial[]} trials */
  async deliver(trials) {
    const { save } = this.host;
    if (!save) return;
    const names = trials.map(nameOf);
    for (const name of names) this.onTheWay.add(name);
    // A reply that comes after we gave up on it counts too, or a slow line could never finish.
    const saving = async () => {
      await save(trials);
      for (const name of names) this.saved.add(name);
      if (!this.unsaved.length) this.hasFailed = false;
      this.keep();
      this.onchange();
    };
    try {
      await inTime(saving());
    } catch {
      this.hasFailed = true;
      this.onchange();
    }
    for (const name of names) this.onTheWay.delete(name);
  }
}
