// Steps through what the others did since your last move.

import { drawBoard } from "./board.js";
import { linked } from "./glossary.js";
import { $, make } from "./shared.js";

let steps = [];
let at = 0;
let leave;

function go(step) {
  if (step >= steps.length) return leave();
  at = Math.max(0, step);
  drawBoard(steps[at].picture);
  const lines = steps[at].lines.length ? steps[at].lines : ["The table before that move."];
  $("recap-lines").replaceChildren(...lines.map((line) => make("li", {}, ...linked(line, 0))));
  $("recap-count").textContent = `${at + 1} of ${steps.length}`;
}

export function openRecap(given, onLeave) {
  [steps, leave] = [given, onLeave];
  document.body.dataset.mode = "recap";
  go(0);
  $("recap-forward").focus();
}

$("recap-back").onclick = () => go(at - 1);
$("recap-forward").onclick = () => go(at + 1);
$("recap-done").onclick = () => leave();

document.addEventListener("keydown", (event) => {
  if (document.body.dataset.mode !== "recap" || $("cards").open) return;
  ({ ArrowLeft: () => go(at - 1), ArrowRight: () => go(at + 1), Escape: leave })[event.key]?.();
});
