// The picture. Whatever names a legal action in its data-action is lit, and can be clicked.

import { $, make, place } from "./shared.js";

let movesOf = new Map();
let choose = () => {};

export function drawBoard(picture, moves, onChoice) {
  const svg = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  // The browser's own tooltips are slow and small.
  for (const title of svg.querySelectorAll("title")) {
    title.parentNode.dataset.tip = title.textContent;
    title.remove();
  }
  movesOf = new Map();
  choose = onChoice;
  for (const thing of svg.querySelectorAll("[data-action]")) {
    const names = thing.dataset.action.split(" ");
    const own = moves.filter((move) => names.includes(move.name));
    if (own.length) {
      movesOf.set(thing, own);
      thing.classList.add("legal");
    }
  }
  $("board").replaceChildren(svg);
  $("menu").hidden = $("tip").hidden = true;
}

export function mark(name, className) {
  for (const [thing, moves] of movesOf) {
    thing.classList.toggle(className, moves.some((move) => move.name === name));
  }
}

export function moveButton(move) {
  const button = make("button", { className: "move", value: move.name }, move.caption);
  button.dataset.tip = move.rules;
  button.onclick = () => choose?.(move.name);
  button.onmouseenter = button.onfocus = () => mark(move.name, "pointed");
  button.onmouseleave = button.onblur = () => mark(null, "pointed");
  return button;
}

document.addEventListener("click", (event) => {
  const moves = movesOf.get(event.target.closest(".legal"));
  $("menu").hidden = true;
  if (!moves || !choose) return;
  if (moves.length === 1) {
    choose(moves[0].name);
    return;
  }
  $("tip").hidden = true;
  $("menu").replaceChildren(...moves.map(moveButton));
  place($("menu"), new DOMRect(event.clientX, event.clientY));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") $("menu").hidden = true;
});

document.addEventListener("mouseover", (event) => {
  const thing = event.target.closest("[data-tip]");
  $("tip").hidden = true;
  if (!$("menu").hidden) return;
  const lines = thing?.dataset.tip ? thing.dataset.tip.split("\n") : [];
  const moves = (choose && movesOf.get(event.target.closest(".legal"))) || [];
  if (!lines.length && !moves.length) return;
  $("tip").replaceChildren(
    ...lines.map((line, row) => make(row ? "p" : "h3", {}, line)),
    ...moves.map((move) => make("p", { className: "offer" }, move.caption)),
  );
  place($("tip"), (thing ?? event.target).getBoundingClientRect());
});
