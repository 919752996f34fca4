// Every card of the pack, in words.

import { $, ask, make } from "./shared.js";

function entry({ table, name, facts, rules }) {
  const lines = rules.split("\n").map((line) => make("p", {}, line));
  const head = make("h3", {}, name, " ", make("small", {}, table));
  return make("article", {}, head, make("small", {}, facts), ...lines);
}

function filter() {
  const wanted = $("search").value.toLowerCase().split(/\s+/);
  for (const article of $("entries").children) {
    const text = article.textContent.toLowerCase();
    article.hidden = !wanted.every((word) => text.includes(word));
  }
}

export async function showCards() {
  const answer = await ask("cards");
  if (!answer) return;
  $("entries").replaceChildren(...answer.cards.map(entry));
  filter();
  $("cards").showModal();
}

$("search").oninput = filter;
$("search").onkeydown = (event) => event.key !== "Enter";
