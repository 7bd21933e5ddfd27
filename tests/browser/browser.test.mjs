import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { browse, freePort, root, serve, start, until } from "./site.mjs";

const PHONE = { width: 740, height: 340, isMobile: true, hasTouch: true };
const textOf = (page, selector) => page.$eval(selector, (element) => element.innerText);

test("an invitation leads to a race with a native client, through a reload", async (t) => {
  const site = await serve(t, "--min-players", "2", "--fill-to", "3");
  const page = await browse(t);
  site.addBot("<b>Native</b>");
  await page.enter(`${site.url}/play#room=main`, "さくら");
  await page.shows(`${site.url}/play#room=main`);
  await page.shows("Ready [Enter]");
  await page.picture("browser-lobby");
  await page.keyboard.press("Enter");
  await page.shows("Hold [W] to drive");
  await page.reload();
  await page.shows("Hold [W] to drive");
  assert.match(site.server.log, /"さくら" is back in the race/);
  await page.keyboard.down("w");
  await page.picture("browser-race");
  await page.shows("Continue [Enter]");
  assert.match(await page.words(), /さくら\n0:\d\d/);
  const [recording] = site.recordings();
  site.hookline("replay", "verify", `${site.folder}/data/recordings/${recording}`);

  await page.goto(site.url);
  await page.picture("page-front");
  await page.type("input[name=player]", "native");
  await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
  assert.equal(await textOf(page, "h2"), "<b>Native</b>");
  assert.doesNotMatch(await textOf(page, "time"), /Z$|Invalid/);
  await page.setViewport({ width: 360, height: 900 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  await page.picture("page-player");
  await page.setViewport({ width: 640, height: 360 });

  await page.goto(`${site.url}/play#replay=${recording}&tick=500`);
  await page.shows("Free view");
  assert.match(await page.words(), /\n0:(0[5-9]|[1-9]\d)\.\d+\n/);
});

test("a browser follows its race through a fleet, after a drain and after a death", async (t) => {
  const place = async () => ["--advertise", "127.0.0.1", "--web-port", `${await freePort()}`];
  const first = await serve(t, ...(await place()));
  const others = [];
  for (const data of [`${first.folder}/second`, `${first.folder}/third`]) {
    cpSync(`${first.folder}/data/server.key`, `${data}/server.key`);
    others.push(await serve(t, ...(await place()), "--data", data, "--database", `${first.folder}/data/hookline.db`));
  }
  const page = await browse(t);
  await page.enter(`${first.url}/play#room=main`, "Nomad");
  await page.shows("Ready [Enter]");
  await page.keyboard.press("Enter");
  await page.shows("Hold [W] to drive");
  first.server.kill("SIGTERM");
  const heirs = () => others.filter((site) => site.server.log.includes('"Nomad" is back in the race'));
  await until(() => heirs().length === 1, () => first.server.log);
  heirs()[0].server.kill("SIGKILL");
  await until(() => heirs().length === 2, () => others.map((site) => site.server.log).join(""));
  await page.keyboard.down("w");
  await page.shows("Continue [Enter]");
  assert.match(await page.words(), /Nomad\n0:\d\d/);
});

test("a phone is raced by touch, and a hidden tab keeps its seat", { skip: process.env.BROWSER }, async (t) => {
  const site = await serve(t);
  const page = await browse(t, PHONE);
  await page.enter(`${site.url}/play`, "Thumb");
  await page.shows("Ready [Enter]");
  await page.touchscreen.tap(220, 318);
  await page.shows("[←] [→]: steer");
  await page.shows("Steer with");
  await page.touchscreen.touchStart(130, 285);
  await page.picture("browser-phone");
  await page.touchscreen.touchEnd();

  const other = await page.browser().newPage();
  await other.goto(site.url);
  assert.ok(await page.evaluate(() => document.hidden));
  await until(async () => (await textOf(other, "#live")).includes("Thumb"), () => "the standings");
  await page.shows("Finished!");
  assert.doesNotMatch(site.server.log, /is gone/);
});

test("behind a proxy with HTTPS, a link watches a race, and keys move to another browser", { skip: process.env.BROWSER }, async (t) => {
  const site = await serve(t, "--trusted-proxies", "127.0.0.1", "--track", "meadow");
  const url = `https://localhost:${await freePort()}`;
  const local = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n";
  writeFileSync(`${site.folder}/Caddyfile`, local + readFileSync(`${root}docker/Caddyfile`));
  const caddy = start(t, "caddy", ["run", "--config", `${site.folder}/Caddyfile`],
    { SITE: url, UPSTREAM: new URL(site.url).host, XDG_DATA_HOME: site.folder, XDG_CONFIG_HOME: site.folder });
  await until(() => caddy.log.includes("certificate obtained"), () => caddy.log);

  const page = await browse(t);
  await page.goto(url);
  await page.focus("#live a");
  site.addBot("Racer");
  await until(async () => (await textOf(page, "#live")).includes("Watch"), () => "the race");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Join");
  await page.enter(await page.$eval("a[href*=watch]", (link) => link.href), "Fan");
  await page.shows("choose the car to watch");

  await page.goto(`${url}/play`);
  await (await page.createCDPSession()).send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: site.folder });
  await page.click("#export");
  await until(() => existsSync(`${site.folder}/hookline-keys.json`), () => "the keys");
  const second = await browse(t);
  await second.goto(`${site.url}/play`);
  await (await second.$("#import")).uploadFile(`${site.folder}/hookline-keys.json`);
  await second.shows("The keys are loaded");
  await second.enter(`${site.url}/play`, "Fan");
  const logins = () => [...site.server.log.matchAll(/"Fan" logged in .* key (\w+)/g)].map((found) => found[1]);
  await until(() => logins().length === 2, () => site.server.log);
  assert.equal(logins()[0], logins()[1]);
});
