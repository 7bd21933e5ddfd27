// Shows times in the visitor's zone, and keeps the rooms fresh without moving focus or scrolling.

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {HTMLElement} live */
async function refresh(live) {
  if (document.hidden) return;
  const page = new DOMParser().parseFromString(await (await fetch(".")).text(), "text/html");
  const fresh = page.getElementById("live");
  if (!fresh || fresh.innerHTML === live.innerHTML) return;
  const focused = live.contains(document.activeElement) ? document.activeElement?.getAttribute("href") : null;
  live.replaceChildren(...fresh.childNodes);
  for (const link of live.querySelectorAll("a")) {
    if (link.getAttribute("href") === focused) link.focus({ preventScroll: true });
  }
}

const live = document.getElementById("live");
if (live) setInterval(() => refresh(live).catch(console.warn), 3000);
