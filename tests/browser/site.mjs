// A real server with its pages, and a real browser to visit them.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const puppeteer = createRequire(`${root}build/`)("puppeteer-core");

export async function until(condition, what) {
  for (const end = Date.now() + 120_000; !(await condition()); await sleep(50)) {
    if (Date.now() > end) throw new Error(`gave up waiting for ${await what()}`);
  }
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await until(() => probe.listening, () => "a port");
  const { port } = probe.address();
  probe.close();
  return port;
}

// It ends with the test.
export function start(t, program, words, env = {}) {
  const child = spawn(program, words, { env: { ...process.env, ...env } });
  child.log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (bytes) => (child.log += bytes));
  t.after(() => child.kill("SIGKILL"));
  return child;
}

// Its track is a straight road, so that holding one key finishes a race.
export async function serve(t, ...more) {
  const folder = mkdtempSync(`${tmpdir()}/hookline-`);
  writeFileSync(`${folder}/strip.toml`, `width = 24
start = { point = "a", ahead = 90 }
finish = { point = "b" }
points = [{ name = "a", at = [0, 0] }, { name = "b", at = [400, 0] }, { at = [500, 0] }]
`);
  const hookline = `${root}build/bin/hookline`;
  const server = start(t, hookline, ["serve", "--bind", "127.0.0.1", "--port", "0", "--web-bind", "127.0.0.1",
    "--web-port", "0", "--data", `${folder}/data`, "--track", `${folder}/strip.toml`, "--mode", "race",
    "--load-time", "120", "--ready-time", "120", ...more]);
  t.after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  await until(() => server.log.includes("listening on"), () => server.log);
  return {
    folder,
    server,
    url: server.log.match(/serving the web at (\S+)/)[1],
    hookline: (...words) => execFileSync(hookline, words, { encoding: "utf8" }),
    recordings: () => readdirSync(`${folder}/data/recordings`),
    addBot: (name, ...words) => start(t, `${root}build/bin/hookline-bot`,
      ["--connect", server.log.match(/listening on (\S+)/)[1], "--keys", `${folder}/keys`, "--name", name, ...words]),
  };
}

// BROWSER=firefox takes that one instead. Neither can reach beyond this machine.
export async function browse(t, viewport = { width: 640, height: 360 }) {
  const isFirefox = process.env.BROWSER === "firefox";
  const browser = await puppeteer.launch({
    acceptInsecureCerts: true,
    defaultViewport: viewport,
    ...(isFirefox
      ? { browser: "firefox", executablePath: "/usr/bin/firefox-esr", headless: false,
          extraPrefsFirefox: { "webgl.force-enabled": true, "network.dns.forceResolve": "127.0.0.1" } }
      : { executablePath: "/usr/bin/chromium",
          args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
            ...(process.getuid() === 0 ? ["--no-sandbox"] : [])] }),
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.on("pageerror", (error) => t.diagnostic(error.stack));
  page.on("console", (line) => t.diagnostic(line.text()));
  const words = () => page.evaluate(() => document.querySelector("canvas").ariaLabel + document.body.innerText);
  return Object.assign(page, {
    words,
    shows: (wanted) => until(async () => (await words()).includes(wanted), async () => `${wanted} in ${await words()}`),
    picture: (name) => process.env.HOOKLINE_PICTURES && page.screenshot({ path: `${process.env.HOOKLINE_PICTURES}/${name}.png` }),
    async enter(url, name) {
      await page.goto(url);
      await page.type("#name", name);
      await page.click("#go");
    },
  });
}
