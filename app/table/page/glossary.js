// The pack's cards and the game's terms: found in any text, and listed under Cards.

import { $, ask, make } from "./shared.js";

const NEVER = /(?!)/g;

let source;
let entries = [];
let cards = new Map();
let terms = new Map();
let [cardPattern, termPattern, playerPattern] = [NEVER, NEVER, NEVER];

function pattern(names, ending, flags) {
  const longestFirst = [...names].filter(Boolean).sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const whole = `(?<![\\p{L}\\p{N}])(${escaped.join("|")})${ending}(?![\\p{L}\\p{N}])`;
  return escaped.length ? new RegExp(whole, flags) : NEVER;
}

export async function loadGlossary(address, players) {
  playerPattern = pattern(players, "", "gu");
  const wanted = JSON.stringify(address);
  const answer = source !== wanted && (await ask("cards", address));
  if (!answer) return;
  source = wanted;
  entries = [...answer.cards, ...answer.terms];
  cards = new Map();
  for (const { name, facts, rules } of answer.cards) {
    cards.set(name, (cards.get(name) ?? new Set([name])).add(facts).add(rules));
  }
  terms = new Map(answer.terms.map((term) => [term.name.toLowerCase(), term]));
  cardPattern = pattern(cards.keys(), "", "gu");
  termPattern = pattern(terms.keys(), "s?", "giu");
}

const termOf = (match) => terms.get(match[1].toLowerCase());

export const termsIn = (text) => [...new Set([...text.matchAll(termPattern)].map(termOf))].filter(Boolean);

// Text as nodes, in which each card and term carries its tooltip. Players' names stay plain.
export function linked(text, tabIndex = -1) {
  const found = [
    ...[...text.matchAll(playerPattern)].map((match) => [match, null]),
    ...[...text.matchAll(cardPattern)].map((match) => [match, [...cards.get(match[1])]]),
    ...[...text.matchAll(termPattern)].filter(termOf).map((m) => [m, [termOf(m).name, termOf(m).rules]]),
  ].sort(([a], [b]) => a.index - b.index);
  const nodes = [];
  let done = 0;
  for (const [match, lines] of found) {
    if (match.index < done) continue;
    const link = make("span", { className: "link", tabIndex }, match[0]);
    link.dataset.tip = lines?.filter(Boolean).join("\n");
    nodes.push(text.slice(done, match.index), lines ? link : match[0]);
    done = match.index + match[0].length;
  }
  return [...nodes, text.slice(done)];
}

function entry({ table, name, facts, rules }) {
  const lines = rules.split("\n").map((line) => make("p", {}, line));
  const head = make("h3", {}, name, " ", make("small", {}, table));
  return make("article", {}, head, make("small", {}, facts), ...lines);
}

$("show-cards").onclick = () => {
  $("entries").replaceChildren(...entries.map(entry));
  $("cards").showModal();
};

// A search could tell the next player what this one holds.
$("cards").onclose = () => ($("search").value = "");

$("search").oninput = () => {
  const wanted = $("search").value.toLowerCase().split(/\s+/);
  for (const article of $("entries").children) {
    const text = article.textContent.toLowerCase();
    article.hidden = !wanted.every((word) => text.includes(word));
  }
};
$("search").onkeydown = (event) => event.key !== "Enter";
