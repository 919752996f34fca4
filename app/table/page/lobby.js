// Choosing a game, its options and its seats, or a saved game.

import { $, ask, make, option } from "./shared.js";

const OTHER = "other…";

let game;
let changed = {}; // Only these options are sent, as some defaults depend on other options.
let players = {};
let seats = [];
let show;

export async function openLobby(onScene, canLeave) {
  const lobby = await ask("lobby");
  if (!lobby) return;
  show = onScene;
  if (!game) {
    game = lobby.game ?? lobby.games[0].name;
    changed = lobby.options;
    $("seed").value = lobby.seed;
  }
  $("games").replaceChildren(...lobby.games.map(gameButton));
  $("folder").textContent = `in ${lobby.folder}`;
  $("saves").replaceChildren(...lobby.saves.map(savedGame));
  $("leave-lobby").hidden = !canLeave;
  await drawForm();
  $("table").hidden = true;
  $("lobby").hidden = false;
}

function gameButton({ name, title, summary }) {
  const button = make("button", { value: name }, make("b", {}, title), make("span", {}, summary));
  button.onclick = () => {
    if (game !== name) [game, changed, players] = [name, {}, {}];
    drawForm();
  };
  return button;
}

function savedGame(name) {
  const button = (label, replay) =>
    make("button", { onclick: async () => show(await ask("open", { name, replay })) }, label);
  return make("li", {}, make("span", {}, name), button("Resume", false), button("Replay", true));
}

let latestForm = 0;

async function drawForm() {
  const number = ++latestForm;
  for (const button of $("games").children) button.ariaPressed = button.value === game;
  const form = await ask("form", { game, options: changed });
  if (!form || number !== latestForm) return;
  const focused = document.activeElement.name;
  seats = form.seats;
  $("options").replaceChildren(...form.fields.map(optionField));
  $("seats").replaceChildren(...seats.map(seatField));
  $("problem").textContent = form.problem;
  $("start").disabled = Boolean(form.problem);
  if (focused) $("set-up").elements[focused]?.focus?.();
}

function optionField({ name, meaning, value, choices, members }) {
  const set = (chosen) => {
    if (chosen === undefined) delete changed[name];
    else changed[name] = chosen;
    drawForm();
  };
  const control = members.length
    ? toggles(value, choices, members, set)
    : choices.length
      ? menu(value, choices, set)
      : typed(value, set);
  Object.assign(control, { name, ariaLabel: name });
  const label = make("span", {}, name.replaceAll("_", " "));
  return make("div", { className: "field" }, label, control, make("small", {}, meaning));
}

function menu(value, choices, set) {
  const all = choices.some(([choice]) => choice === value) ? choices : [[value, "default"], ...choices];
  const select = make("select", {}, ...all.map(([choice, label]) => option(choice, label)));
  select.selectedIndex = all.findIndex(([choice]) => choice === value);
  select.onchange = () => set(all[select.selectedIndex][0]);
  return select;
}

// A list keeps the order in which its members were picked.
function toggles(value, choices, members, set) {
  const picked = Array.isArray(value) ? value : [];
  const toggle = (label, ariaPressed, next) =>
    make("button", { type: "button", ariaPressed, onclick: () => set(next) }, label);
  const whole = choices.map(([choice, label]) => toggle(label, choice === value, choice));
  const parts = members.map(([member, label]) => {
    const place = picked.indexOf(member);
    if (place < 0) return toggle(label, false, [...picked, member]);
    const rest = picked.filter((other) => other !== member);
    return toggle(`${place + 1}. ${label}`, true, rest.length ? rest : undefined);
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

function seatField({ name, player, choices }) {
  const row = make("div", { className: "field" }, make("span", {}, name));
  if (!player) {
    row.append(make("em", {}, "played by the game's own automa"));
    return row;
  }
  const chosen = players[name] ?? player;
  const select = make("select", { name, ariaLabel: name }, ...[...choices, OTHER].map((c) => option(c)));
  const other = make("input", { placeholder: "search:500, or the path of a model", required: true });
  const sync = () => {
    other.hidden = other.disabled = select.value !== OTHER;
  };
  if (choices.includes(chosen)) select.value = chosen;
  else [select.value, other.value] = [OTHER, chosen];
  select.onchange = other.oninput = () => {
    sync();
    players[name] = other.hidden ? select.value : other.value.trim();
  };
  sync();
  row.append(select, other);
  return row;
}

$("defaults").onclick = () => {
  [changed, players] = [{}, {}];
  drawForm();
};

$("set-up").onsubmit = async (event) => {
  event.preventDefault();
  await drawForm(); // A number that was just typed may have changed the seats.
  if ($("start").disabled) return;
  const live = seats.filter((seat) => seat.player);
  const who = Object.fromEntries(live.map(({ name, player }) => [name, players[name] ?? player]));
  show(await ask("start", { game, options: changed, seats: who, seed: $("seed").value }));
};

$("file").onchange = () => {
  $("resume-file").disabled = $("replay-file").disabled = !$("file").files.length;
};

async function openFile(replay) {
  const [file] = $("file").files;
  show(await ask("open", { name: file.name, text: await file.text(), replay }));
}

$("resume-file").onclick = () => openFile(false);
$("replay-file").onclick = () => openFile(true);
