// Choosing a game, its options and its seats.

import { drawSaves } from "./saves.js";
import { $, ask, busy, make, option, show } from "./shared.js";

const OTHER = "Another agent…";
const HUMAN = "human";

let game;
let changed = {}; // Only these options are sent, as some defaults depend on other options.
let lastSet = "";
let players = {};
let seats = [];

// Gives whether it opened.
export async function openLobby(canLeave) {
  const lobby = await ask("lobby");
  if (!lobby) return false;
  if (!game) {
    game = lobby.game ?? lobby.games[0].name;
    changed = lobby.options;
    $("seed").value = lobby.seed;
  }
  $("games").replaceChildren(...lobby.games.map(gameButton));
  drawSaves(lobby);
  $("leave-lobby").hidden = !canLeave;
  await drawForm();
  document.body.dataset.mode = "lobby";
  if (!$("continuing").hidden) $("continue").focus();
  return true;
}

function gameButton({ name, title, summary }) {
  const button = make("button", { value: name }, make("b", {}, title), make("span", {}, summary));
  button.onclick = () => {
    if (game !== name) [game, changed, players, seats] = [name, {}, {}, []];
    drawForm();
  };
  return button;
}

let latestForm = 0;

async function drawForm(latest = "") {
  lastSet = latest;
  const number = ++latestForm;
  for (const button of $("games").children) button.ariaPressed = button.value === game;
  const form = await ask("form", { game, options: changed, latest });
  if (!form || number !== latestForm) return;
  const { name, value } = document.activeElement;
  changed = form.options;
  if (!form.problem) keepSeats(form.seats);
  $("adjusted").textContent = form.adjusted ?? "";
  $("options").replaceChildren(...form.fields.map(optionField));
  $("seats").replaceChildren(...seats.map(seatField));
  $("problem").textContent = form.problem;
  $("start").disabled = Boolean(form.problem);
  const same = [...$("set-up").elements].filter((control) => name && control.name === name);
  (same.find((control) => control.value === value) ?? same[0])?.focus();
}

// Whoever has a seat keeps it when the options change, unless that would leave no person playing.
function keepSeats(next) {
  const live = next.filter(({ player }) => player);
  const hadPerson = seats.some(({ name, player }) => player && players[name] === HUMAN);
  for (const { name, player } of live) players[name] ??= hadPerson && player === HUMAN ? usual(live) : player;
  if (hadPerson && !live.some(({ name }) => players[name] === HUMAN)) {
    for (const { name, player } of live) if (player === HUMAN) players[name] = HUMAN;
  }
  seats = next;
}

const usual = (live) => live.find(({ player }) => player !== HUMAN)?.player ?? HUMAN;

function optionField({ name, label, meaning, value, choices, members }) {
  const set = (chosen) => {
    if (chosen === undefined) delete changed[name];
    else changed[name] = chosen;
    drawForm(name);
  };
  const control = members.length
    ? toggles(name, value, choices, members, set)
    : choices.length
      ? menu(value, choices, set)
      : typed(value, set);
  Object.assign(control, { name, ariaLabel: label });
  return make("div", { className: "field" }, make("span", {}, label), control, make("small", {}, meaning));
}

function menu(value, choices, set) {
  const all = choices.some(([choice]) => choice === value) ? choices : [[value, "default"], ...choices];
  const select = make("select", {}, ...all.map(([choice, label]) => option(choice, label)));
  select.selectedIndex = all.findIndex(([choice]) => choice === value);
  select.onchange = () => set(all[select.selectedIndex][0]);
  return select;
}

// A list keeps the order in which its members were picked.
function toggles(name, value, choices, members, set) {
  const picked = [value].flat().filter((item) => members.some(([member]) => member === item));
  const toggle = (own, label, ariaPressed, next) =>
    make("button", { type: "button", name, value: own, ariaPressed, onclick: () => set(next) }, label);
  const whole = choices.map(([choice, label]) => toggle(choice, label, choice === value, choice));
  const parts = members.map(([member, label]) => {
    const place = picked.indexOf(member);
    const isAlone = member === "none" || picked.includes("none");
    if (place < 0) return toggle(member, label, false, isAlone ? [member] : [...picked, member]);
    const rest = picked.filter((other) => other !== member);
    return toggle(member, picked.length > 1 ? `${place + 1}. ${label}` : label, true, rest.length ? rest : undefined);
  });
  return make("div", { className: "toggles" }, ...whole, ...parts);
}

function typed(value, set) {
  const input = make("input", { value: value ?? "", placeholder: "default" });
  if (typeof value === "number") input.type = "number";
  const read = (text) => (Number.isFinite(Number(text)) ? Number(text) : text.trim());
  input.onchange = () => {
    const text = input.value.trim();
    if (!text) set(undefined);
    else set(Array.isArray(value) || text.includes(",") ? text.split(",").map(read) : read(text));
  };
  return input;
}

function seatField({ name, label, player, choices, opponents }) {
  const row = make("div", { className: "field" }, make("span", {}, label));
  if (!player) {
    row.append(make("em", {}, "played by the game's own automa"));
    return row;
  }
  const chosen = players[name] ?? player;
  const options = opponents.map((opponent) => option(opponent.spec, opponent.label));
  const select = make("select", { name, ariaLabel: label }, ...options, option(OTHER));
  const meaning = make("small");
  const other = make("input", { placeholder: "search:500, or the path of a model", required: true });
  const sync = () => {
    other.hidden = other.disabled = select.value !== OTHER;
    meaning.textContent = opponents.find(({ spec }) => spec === select.value)?.meaning ?? "";
  };
  if (choices.includes(chosen)) select.value = chosen;
  else [select.value, other.value] = [OTHER, chosen];
  select.onchange = other.oninput = () => {
    sync();
    players[name] = other.hidden ? select.value : other.value.trim();
  };
  sync();
  row.append(select, other, meaning);
  return row;
}

$("defaults").onclick = () => {
  [changed, players, seats, $("seed").value] = [{}, {}, [], ""];
  drawForm();
};

// Enter in a field only ends the typing.
$("set-up").onkeydown = (event) => {
  if (event.key !== "Enter" || event.target.matches("button")) return;
  event.preventDefault();
  event.target.dispatchEvent(new Event("change"));
};

let starting = false;

$("set-up").onsubmit = (event) => {
  event.preventDefault();
  if (starting) return;
  starting = true;
  busy(start).finally(() => (starting = false));
};

async function start() {
  await drawForm(lastSet); // A number that was just typed may have changed the seats.
  if ($("start").disabled) return;
  const live = seats.filter((seat) => seat.player);
  const who = Object.fromEntries(live.map(({ name, player }) => [name, players[name] ?? player]));
  show(await ask("start", { game, options: changed, seats: who, seed: $("seed").value }));
}
