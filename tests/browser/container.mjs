// For docker/check.

import { test } from "node:test";

import { browse } from "./site.mjs";

test("the server at SITE serves a race to a browser", async (t) => {
  const page = await browse(t);
  await page.enter(`${process.env.SITE}/play`, "Visitor");
  await page.shows("Ready [Enter]");
  await page.keyboard.press("Enter");
  await page.shows("km/h");
  await page.shows("Continue [Enter]");
});
