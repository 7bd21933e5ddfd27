// The page around the game: it reads the link, keeps the game's few files, and starts it.

import load from "./game.js";

const KEPT_FOLDERS = ["/data", "/data/player-keys-1"];
const KEPT_FILE = /^\/data\/(play\.toml|player-keys-1\/[1-4]\.key)$/;

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const link = new URLSearchParams(location.hash.slice(1));
const recording = link.get("replay");

/** @returns {Record<string, string>} */
const keptFiles = () => JSON.parse(localStorage.getItem("hookline-files") ?? "{}");

/** @type {Promise<unknown> | undefined} */
let font;

// The C++ reads these, and calls them.
const page = {
  server: new URL(".", location.href).href.replace(/^http/, "ws").slice(0, -1),
  room: link.get("room") ?? link.get("watch") ?? "",
  watches: link.has("watch"),
  replay: recording ? "/replay.hlr" : "",
  tick: Math.max(Math.floor(Number(link.get("tick"))) || 0, 0) >>> 0,
  name: "",
  players: 1,
  game: 0,
  /** @param {string} words */
  fail(words) {
    element("door").hidden = false;
    element("go").hidden = true;
    element("status").textContent = `Sorry: ${words}.`;
  },
  /** @param {string} words */
  describe(words) {
    element("canvas").ariaLabel = words;
  },
  /** @param {string} words */
  copy(words) {
    const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: words }));
    field.select();
    document.execCommand("copy"); // the newer way needs HTTPS
    field.remove();
  },
  fetchFont() {
    font ??= download("east-asian.ttc", "/share/east-asian.ttc").catch(console.warn);
  },
  // A hidden tab gets no animation frames, but it does get the server's messages.
  wake() {
    if (document.hidden && page.game) loading.then((game) => game._hookline_frame(page.game));
  },
};
const loading = load({ canvas: element("canvas"), page });

/** @param {string} url @param {string} path */
async function download(url, path) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error("the server no longer has that file");
  (await loading).FS.writeFile(path, new Uint8Array(await answer.arrayBuffer()));
}

/** @param {import("./game.js").Game} game */
function keepFiles(game) {
  const paths = KEPT_FOLDERS.flatMap((folder) => game.FS.readdir(folder).map((name) => `${folder}/${name}`));
  const files = paths.filter((path) => KEPT_FILE.test(path)).map((path) => [path, game.FS.readFile(path, { encoding: "utf8" })]);
  // A key that is there already stays, whatever another tab has made meanwhile.
  const keys = Object.entries(keptFiles()).filter(([path]) => path.endsWith(".key"));
  localStorage.setItem("hookline-files", JSON.stringify(Object.fromEntries([...files, ...keys])));
}

async function start() {
  element("go").disabled = true;
  element("status").textContent = "Loading…";
  const game = await loading;
  for (const folder of KEPT_FOLDERS) game.FS.mkdirTree(folder);
  for (const [path, contents] of Object.entries(keptFiles())) game.FS.writeFile(path, contents);
  if (recording) await download(`recordings/${encodeURIComponent(recording)}`, page.replay);
  page.name = element("name").value;
  page.players = Number(element("players").value);
  element("door").hidden = true;
  element("canvas").focus();
  game.callMain();
  keepFiles(game);
  setInterval(() => keepFiles(game), 2000);
  setInterval(page.wake, 500); // for when no message comes
  addEventListener("pagehide", () => keepFiles(game));
}

async function importKeys() {
  const files = Object.entries(JSON.parse((await element("import").files?.[0].text()) ?? ""));
  const keys = files.filter(([path]) => path.endsWith(".key"));
  if (keys.length === 0 || !keys.every(([, text]) => /^hookline-secret-key-1 [0-9a-f]{64}\n$/.test(text)) ||
      !files.every(([path, text]) => KEPT_FILE.test(path) && typeof text === "string")) {
    throw new Error("not a file of keys");
  }
  if (Object.keys(keptFiles()).length > 0 && !confirm("This replaces the keys that this browser has now.")) return;
  localStorage.setItem("hookline-files", JSON.stringify(Object.fromEntries(files)));
  element("status").textContent = "The keys are loaded.";
}

const startOrFail = () => start().catch((error) => page.fail(error.message));

element("name").value = localStorage.getItem("hookline-name") ?? "";
element("players").value = sessionStorage.getItem("hookline-players") ?? "1";
element("export").addEventListener("click", (event) => {
  element("export").setAttribute("href", URL.createObjectURL(new Blob([JSON.stringify(keptFiles())])));
  if (Object.keys(keptFiles()).length > 0) return;
  event.preventDefault();
  element("status").textContent = "There are no keys until you have played.";
});
element("import").addEventListener("change", () =>
  importKeys().catch(() => (element("status").textContent = "That file does not hold Hookline's keys.")));
element("door").addEventListener("submit", (event) => {
  event.preventDefault();
  localStorage.setItem("hookline-name", element("name").value);
  sessionStorage.setItem("hookline-players", element("players").value);
  startOrFail();
});
addEventListener("hashchange", () => location.reload());

// One who reloads in a race must be back in it at once.
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (recording || (visit.type === "reload" && sessionStorage.getItem("hookline-players"))) startOrFail();
