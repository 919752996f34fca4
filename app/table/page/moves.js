// The legal moves as buttons, group by group.

import { mark } from "./board.js";
import { rove } from "./keys.js";
import { $, make } from "./shared.js";

const LAYOUTS = ["rows", "columns", "three-lines", "two-lines", "one-line"];

export function moveButton(move, play) {
  const cost = move.cost && `Costs ${move.cost}.`;
  const detail = [cost && make("b", {}, `${cost} `), move.effect].filter(Boolean);
  const button = make("button", { className: "move", value: move.name }, make("span", {}, move.caption));
  if (detail.length) button.append(make("small", {}, ...detail));
  const effect = move.rules.includes(move.effect) ? "" : move.effect;
  const [name, ...card] = move.rules.split("\n");
  button.dataset.tip = [move.caption, cost, effect, move.caption.includes(name) ? "" : name, ...card].join("\n");
  button.ariaDisabled = !play;
  button.onclick = (event) => play?.(move.name, event);
  button.onmouseenter = button.onfocus = () => mark(move.name, "pointed");
  button.onmouseleave = button.onblur = () => mark(null, "pointed");
  return button;
}

export function drawMoves(moves, play) {
  const [early, late] = [[], []];
  moves.forEach((move, row) => {
    const startsGroup = move.group && move.group !== moves[row - 1]?.group;
    if (startsGroup && !move.last) early.push(make("h2", {}, move.group));
    (move.last ? late : early).push(moveButton(move, play));
  });
  $("early").replaceChildren(...early);
  $("late").replaceChildren(...late);
  $("early").scrollTop = 0;
}

// Shows as much of each move's text as leaves every move in view.
export function fitMoves() {
  for (const layout of LAYOUTS) {
    $("moves").dataset.layout = layout;
    if ($("early").scrollHeight <= $("early").clientHeight) break;
  }
}

export const buttonOf = (name) => [...$("moves").querySelectorAll(".move")].find((b) => b.value === name);

export function pointOut(name) {
  mark(name, "chosen");
  $("moves").querySelector(".chosen")?.classList.remove("chosen");
  buttonOf(name)?.classList.add("chosen");
  buttonOf(name)?.scrollIntoView({ block: "nearest" });
}

rove($("moves"), ".move");
addEventListener("resize", fitMoves);
