// Tooltips, for the pointer and the keyboard alike.

import { termsIn } from "./glossary.js";
import { $, make, place } from "./shared.js";

export function hideTip() {
  $("tip").hidden = true;
  $("tip").replaceChildren();
}

function showTip(target) {
  hideTip();
  const thing = target.closest?.("[data-tip], [data-offers]");
  if (!thing || (!$("menu").hidden && !$("menu").contains(thing))) return;
  const lines = (thing.dataset.tip ?? "").split("\n").filter(Boolean);
  const offers = target.closest("[data-offers]")?.dataset.offers.split("\n") ?? [];
  const terms = termsIn(lines.join("\n")).filter(({ name }) => name !== lines[0]);
  if (lines.length + offers.length + terms.length < (thing.matches(".move") ? 2 : 1)) return;
  $("tip").replaceChildren(
    ...lines.map((line, row) => make(row ? "p" : "h3", {}, line)),
    ...terms.map(({ name, rules }) => make("p", { className: "term" }, `${name}: ${rules}`)),
    ...offers.map((offer) => make("p", { className: "offer" }, offer)),
  );
  thing.setAttribute("aria-describedby", "tip");
  place($("tip"), (thing.closest("aside") ? besideTheBoard(thing) : thing.getBoundingClientRect()));
}

// So that a move's tooltip hides no other move.
function besideTheBoard(thing) {
  const [own, side] = [thing, thing.closest("aside")].map((part) => part.getBoundingClientRect());
  return new DOMRect(side.x, own.y, side.width, own.height);
}

document.addEventListener("mouseover", (event) => showTip(event.target));
document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && showTip(target));
document.addEventListener("focusout", hideTip);
document.addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
