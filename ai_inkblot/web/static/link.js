// Talking to the server: plain requests, and a socket that finds its way back.

const PING_MS = 10000;
const PATIENCE_MS = 4000;
const LONGEST_RETRY_MS = 3000;
const UNREACHABLE = "The server cannot be reached; check your connection and try again.";
const BLOCKED =
  "The server answers, but its live connection (a WebSocket) does not get through. A proxy, VPN or firewall is " +
  "probably in the way. Try another network; if you run the server, let your proxy pass WebSockets.";
const LOST = "Reconnecting… The server does not answer, so it has stopped or you are offline. Your place is kept.";
const FAILURES_BEFORE_ADVICE = 3;

export async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => Promise.reject(new Error(UNREACHABLE)));
  const content = await response.json().catch(() => ({}));
  const otherwise = response.status === 413 ? "That is too large for the server's proxy; send a smaller file." : UNREACHABLE;
  if (!response.ok) throw Object.assign(new Error(content.error ?? otherwise), { status: response.status, kind: content.kind });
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
  #hasAsked = false; // Only a reload asks the host again to let a screen in.
  #advice;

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
    socket.onopen = () => {
      this.#advice = undefined;
      socket.send(JSON.stringify({ do: "hello", key: this.key, is_retry: this.#hasAsked }));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#ifSilent(PATIENCE_MS, () => socket.readyState === WebSocket.CONNECTING && this.#diagnose());
    this.#ifSilent(2 * PATIENCE_MS, () => this.#drop());
  }

  // If a plain request gets through where the socket does not, something between the two stops WebSockets.
  async #diagnose() {
    const since = performance.now();
    const advice = await request(`tables/${this.code}`, { signal: AbortSignal.timeout?.(PATIENCE_MS) }).then(
      () => (this.#advice === LOST ? undefined : BLOCKED), // A server that has just come back is not blocked.
      (error) => (error.status < 500 ? error.message : LOST),
    );
    if (this.#heardAt < since && !this.#isOver) this.on.lost({ reason: (this.#advice = advice) });
  }

  #receive(message) {
    this.#heardAt = performance.now();
    this.#hasAsked ||= message.why !== "busy";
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
    this.on.lost({ reason: this.#advice, ...farewell });
    if (!farewell.why && this.#failures + 1 >= FAILURES_BEFORE_ADVICE) this.#diagnose();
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
