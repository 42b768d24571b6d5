// What every page of the manual loads.
import "./live.js";
import "./narrow.js";
import "./search.js";

// The site serves its own wheel, and only the browser knows the site's address.
const site = new URL("..", import.meta.url);
for (const code of document.querySelectorAll("main pre.sh code")) {
  const command = code.textContent.replace(/causalmetrics-\S+\.whl/, (wheel) => new URL(wheel, site));
  if (command === code.textContent) continue;
  code.textContent = command;
  code.classList.add("install");
}

// The browser jumps to a link's target before the fonts and the top bar have moved it, which leaves
// it under the bar. So jump again, unless the reader is coming back to a place of their own.
addEventListener("load", async () => {
  await document.fonts.ready;
  if (performance.getEntriesByType("navigation")[0].type !== "navigate") return;
  document.querySelector(":target")?.scrollIntoView();
});
