// Talking to the server: plain requests, and a socket that finds its way back.

const PING_MS = 10000;
const PATIENCE_MS = 4000;
const LONGEST_RETRY_MS = 3000;
const UNREACHABLE = "The server cannot be reached; check your connection and try again.";

export async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => Promise.reject(new Error(UNREACHABLE)));
  const content = await response.json().catch(() => ({}));
  if (!response.ok) throw Object.assign(new Error(content.error ?? UNREACHABLE), { status: response.status });
  return content;
}

export const post = (path, content) => request(path, { method: "POST", body: JSON.stringify(content) });

export class Link {
  #socket;
  #waiting = new Map();
  #sent = 0;
  #failures = 0;
  #retry;
  #heardAt = 0;
  #isOver = false;

  /** `on` has `state(message)`, `lost(message)` and `closed(message)`. A shared screen has no key. */
  constructor(code, key, on) {
    Object.assign(this, { code, key, on });
    this.#connect();
    setInterval(() => this.#check(), PING_MS);
    for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, () => this.#check());
  }

  /** Resolves to the result, or rejects with the reason. A move is never kept for later, when it might be stale. */
  send(message) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Error("You are not connected; try again in a moment.");
      this.#waiting.set(++this.#sent, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...message, id: this.#sent }));
      this.#expectAnswer();
    });
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${this.code}/socket`);
    socket.onopen = () => socket.send(JSON.stringify({ do: "hello", key: this.key }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#ifSilent(2 * PATIENCE_MS, () => this.#drop());
  }

  #receive(message) {
    this.#heardAt = performance.now();
    if (message.type === "state") {
      this.#failures = 0;
      this.on.state(message);
    } else if (message.type === "closed") {
      this.#isOver = !["busy", "unconfirmed"].includes(message.why);
      if (this.#isOver) this.on.closed(message);
      this.#drop(message);
    } else {
      const waiter = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if (message.type === "done") waiter?.resolve(message.result);
      else waiter?.reject(new Error(message.reason));
    }
  }

  #drop(farewell = {}) {
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    if (this.#isOver) return;
    this.#waiting.forEach(({ reject }) => reject(new Error("The connection dropped; check whether that was taken.")));
    this.#waiting.clear();
    this.on.lost(farewell);
    this.#retry = setTimeout(() => this.#connect(), Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS));
  }

  // A phone that has slept may hold a socket that looks open and is not.
  #check() {
    if (this.#isOver || document.hidden) return;
    if (!this.#socket) this.#connect();
    else if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify({ do: "ping" }));
      this.#ifSilent(PATIENCE_MS, () => this.#drop());
    }
  }

  #expectAnswer() {
    this.#ifSilent(PATIENCE_MS / 2, () => this.#check());
  }

  #ifSilent(milliseconds, then) {
    const [socket, since] = [this.#socket, performance.now()];
    setTimeout(() => socket === this.#socket && this.#heardAt < since && then(), milliseconds);
  }
}
