// Who won and why: each seat's fate, objectives and score, the reader's own first.

import { linked } from "./glossary.js";
import { $, make } from "./shared.js";

const verdict = (met) => make("b", { className: met ? "met" : "missed" }, met ? "✓ met " : "✗ missed ");
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function objective({ name, ways, met }) {
  const way = (clauses, row) => [
    ...(row ? [make("em", {}, "or")] : []),
    make("ul", {}, ...clauses.map(([text, done]) => make("li", {}, verdict(done), capitalised(text)))),
  ];
  return make("div", {}, make("p", {}, `${name}: `, verdict(met)), ...ways.flatMap(way));
}

// Allies with the same objectives have them shown once.
function standing({ player, own, result, fate, objectives }, row, results) {
  const same = (other) => JSON.stringify(other.objectives) === JSON.stringify(objectives);
  const shown = results.findIndex(same) === row ? objectives : [];
  const head = make("h3", {}, `${player}${own ? " (you)" : ""} `, make("span", { className: result }, result));
  return make("article", {}, head, make("p", {}, ...linked(fate, 0)), ...shown.map(objective));
}

function scores(results) {
  const scored = results.filter(({ score }) => score.length);
  if (!scored.length) return [];
  const sum = (score) => score.reduce((total, [, points]) => total + points, 0);
  const row = (head, cells, tag = "td") =>
    make("tr", {}, make("th", {}, head), ...cells.map((cell) => make(tag, {}, cell)));
  const sources = new Set(scored.flatMap(({ score }) => score.map(([source]) => source)));
  const from = (source) => scored.map(({ score }) => sum(score.filter(([own]) => own === source)));
  const rows = [
    row("Score", scored.map(({ player }) => player), "th"),
    ...[...sources].map((source) => row(source, from(source))),
    row("Total", scored.map(({ score }) => sum(score)), "th"),
  ];
  return [make("table", {}, ...rows)];
}

export function drawEnding(ending) {
  $("ending").hidden = !ending;
  if (!ending) return $("ending").replaceChildren();
  const [first, ...others] = ending.results.map(standing);
  $("ending").replaceChildren(make("p", {}, ...linked(ending.why, 0)), first, ...scores(ending.results), ...others);
}
