// Which page this is: the front door, a table, or a shared screen.

import { showHome, showJoin, showNotice } from "./door.js";
import { request } from "./link.js";
import { browser, forgetPlace, isOpenElsewhere, keepPlace, tab } from "./storage.js";
import { showTable } from "./table.js";

const RETRY_MS = 2000;

async function enter(code, place) {
  if (place) keepPlace(code, place);
  history.replaceState(null, "", place ? `/t/${code}` : `/screen/${code}`);
  await showTable(code, place?.key ?? null, await request(`tables/${code}`));
}

async function start() {
  const [, kind, typed] = location.pathname.split("/");
  if (["daily", "practice", "stump", "gallery", "challenge", "c", "move"].includes(kind)) return (await import("./solo/solo.js")).showSolo(kind);
  if (!typed) return showHome(await request("games"), enter);
  const code = typed.toUpperCase();
  if (kind === "screen") return enter(code, null);
  const [own, last] = [tab.get(`place ${code}`), browser.get(`place ${code}`)];
  if (own) return enter(code, own);
  if (last && !(await isOpenElsewhere(last.key))) return enter(code, last);
  return showJoin(code, await request(`tables/${code}`), last, enter);
}

function begin() {
  start().catch((error) => {
    showNotice(error.message);
    if (error.status === 404) forgetPlace(location.pathname.split("/")[2].toUpperCase());
    else if (error.status !== 400) setTimeout(begin, RETRY_MS);
  });
}

addEventListener("popstate", () => location.reload());
begin();
