// The log, with a bar beside what is new.

import { linked } from "./glossary.js";
import { rove } from "./keys.js";
import { $, make } from "./shared.js";

export function drawLog(texts, news) {
  const log = $("log");
  const lines = [...log.children];
  let kept = lines.findIndex((line, row) => line.textContent !== texts[row]);
  if (kept < 0) kept = lines.length;
  for (const line of lines.slice(kept)) line.remove();
  for (const text of texts.slice(kept)) log.append(make("li", {}, ...linked(text)));
  [...log.children].forEach((line, row) => line.classList.toggle("new", row >= texts.length - news));
  log.scrollTop = log.scrollHeight;
}

// A hint takes room from the log, which would push the latest lines out of view.
new ResizeObserver(() => ($("log").scrollTop = $("log").scrollHeight)).observe($("log"));

rove($("log"), ".link");
