// The picture. Whatever names a legal action in its data-action is lit, and can be picked.

import { isMeant, rove } from "./keys.js";
import { $, isBusy, place } from "./shared.js";
import { hideTip } from "./tips.js";

let movesOf = new Map();
let controls = null;
let menuOwner = null;

// `play` makes a move and `button` draws one. Without them the board is only looked at.
export function drawBoard(picture, moves = [], given = null) {
  const svg = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  // The browser's own tooltips are slow and small.
  for (const title of svg.querySelectorAll("title")) {
    title.parentNode.dataset.tip = title.textContent;
    title.remove();
  }
  [movesOf, controls] = [new Map(), given];
  for (const thing of svg.querySelectorAll("[data-action]")) {
    const names = thing.dataset.action.split(" ");
    const own = moves.filter((move) => names.includes(move.name));
    if (!own.length) continue;
    movesOf.set(thing, own);
    thing.classList.add("legal");
    if (controls) thing.dataset.offers = own.map((move) => move.caption).join("\n");
  }
  for (const thing of svg.querySelectorAll("[data-tip], .legal")) {
    thing.tabIndex = -1;
    thing.role = movesOf.has(thing) ? "button" : "group";
    thing.ariaLabel = (thing.dataset.tip ?? thing.dataset.offers ?? "").split("\n")[0];
  }
  $("board").replaceChildren(svg);
  closeMenu();
  hideTip();
}

export function mark(name, className) {
  for (const [thing, moves] of movesOf) {
    thing.classList.toggle(className, moves.some((move) => move.name === name));
  }
}

export function closeMenu() {
  $("menu").hidden = true;
  $("menu").replaceChildren();
}

function pick(event, beside) {
  const thing = event.target.closest(".legal");
  const moves = movesOf.get(thing);
  if (!moves || !controls || isBusy()) return;
  if (moves.length === 1 && !moves[0].for_good) {
    controls.play(moves[0].name, event);
  } else if (isMeant(event)) {
    menuOwner = thing;
    $("menu").replaceChildren(...moves.map(controls.button));
    place($("menu"), beside);
    $("menu").firstChild.focus();
  }
}

document.addEventListener("click", (event) => {
  if (event.detail < 2 && !$("menu").contains(event.target)) closeMenu();
  pick(event, new DOMRect(event.clientX, event.clientY));
});

$("board").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  pick(event, event.target.getBoundingClientRect());
});

$("menu").addEventListener("keydown", (event) => {
  if (event.key !== "Escape" && event.key !== "Tab") return;
  event.preventDefault();
  closeMenu();
  menuOwner.focus();
});

$("zoom").onclick = () => ($("zoom").ariaPressed = $("table").classList.toggle("zoomed"));

rove($("board"), "g[tabindex]");
rove($("menu"), ".move");
