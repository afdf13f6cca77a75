// What the browser keeps. A tab has its own key, so two tabs can be two people; the last key also outlives the tab.

const ANSWER_MS = 200;
const channel = globalThis.BroadcastChannel && new BroadcastChannel("ai-inkblot");

function store(name) {
  const fallback = new Map(); // Storage may be switched off, or full.
  return {
    get(key) {
      try {
        return fallback.has(key) ? fallback.get(key) : JSON.parse(window[name].getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        if (value === null) window[name].removeItem(key);
        else window[name].setItem(key, JSON.stringify(value));
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const tab = store("sessionStorage");
export const browser = store("localStorage");

export function keepPlace(code, place) {
  tab.set(`place ${code}`, place);
  browser.set(`place ${code}`, place);
  browser.set("last table", code);
  browser.set("name", place.name);
}

export function forgetPlace(code) {
  const [own, last] = [tab.get(`place ${code}`), browser.get(`place ${code}`)];
  if (!own || own.key === last?.key) browser.set(`place ${code}`, null);
  tab.set(`place ${code}`, null);
}

/** By name, the keys of the places that this browser has left. Each brings its seat back. */
export const formerKeys = (code) => new Map(browser.get(`former ${code}`) ?? []);

export function keepFormerKey(code, name, key) {
  const others = [...formerKeys(code)].filter(([other]) => other !== name);
  const kept = key ? [...others, [name, key]] : others;
  browser.set(`former ${code}`, kept.length ? kept : null);
}

export function isOpenElsewhere(key) {
  return new Promise((answer) => {
    channel?.addEventListener("message", ({ data }) => data.holding === key && answer(true));
    channel?.postMessage({ seeking: key });
    setTimeout(answer, ANSWER_MS, false);
  });
}

export function holdOpen(key) {
  channel?.addEventListener("message", ({ data }) => data.seeking === key && channel.postMessage({ holding: key }));
}

/** Half-done things, such as a typed guess, which a reload brings back. They last as long as `scope` does. */
export function drafts(scope, shelf = "drafts") {
  const saved = tab.get(shelf);
  const values = saved?.scope === scope ? saved.values : {};
  return {
    get: (name, otherwise) => values[name] ?? otherwise,
    set: (name, value) => tab.set(shelf, { scope, values: Object.assign(values, { [name]: value }) }),
  };
}
