// Shows the scene that the server sends, whether it is played or replayed.

import { drawBoard, mark, moveButton } from "./board.js";
import { showCards } from "./cards.js";
import { openLobby } from "./lobby.js";
import { $, ask, isBusy, make, notify, option } from "./shared.js";

const STEP_MS = 700;

let scene = { mode: "lobby" };

function show(next) {
  if (!next) return;
  const before = scene;
  scene = next;
  document.body.dataset.mode = scene.mode;
  if (scene.mode === "lobby") {
    openLobby(show, false);
    return;
  }
  const playing = scene.mode === "play";
  $("lobby").hidden = true;
  $("table").hidden = false;
  document.title = `${scene.title} · meeplegym`;
  if (scene.rivals && !scene.over && scene.asker !== before.asker) {
    $("next-player").textContent = `Pass the screen to ${scene.asker}.`;
    $("curtain").showModal();
  }
  drawBoard(scene.picture, scene.moves, playing ? (action) => change("move", { action }) : null);
  drawQuestion();
  if (playing) drawTools();
  else drawReplay();
  drawLog();
}

function drawQuestion() {
  const players = Object.entries(scene.seats).map(([seat, player]) => `${seat}: ${player}`);
  if (scene.seed) players.push(`seed ${scene.seed}`);
  $("players").textContent = players.join(" · ");
  $("asker").textContent = scene.asker && `${scene.asker} to choose`;
  $("prompt").textContent = scene.prompt;
  $("question").classList.toggle("over", scene.over);
  const hadFocus = $("moves").querySelector(":focus-visible");
  $("moves").replaceChildren(...scene.moves.map(moveButton));
  $("moves").scrollTop = 0;
  if (hadFocus) $("moves").firstChild?.focus();
}

function drawTools() {
  $("undo").disabled = !scene.undo;
  $("hint").disabled = $("adviser").disabled = scene.over;
  $("review").hidden = !scene.over;
  fill($("adviser"), scene.advisers.map((agent) => option(agent)));
}

function fill(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options);
  if (options.some(({ value }) => value === chosen)) select.value = chosen;
}

function drawLog() {
  const log = $("log");
  const lines = [...log.children];
  let kept = lines.findIndex((line, row) => line.textContent !== scene.log[row]);
  if (kept < 0) kept = lines.length;
  for (const line of lines.slice(kept)) line.remove();
  for (const text of scene.log.slice(kept)) log.append(make("li", {}, text));
  const firstNew = scene.log.length - scene.news;
  [...log.children].forEach((line, row) => line.classList.toggle("new", row >= firstNew));
  log.scrollTop = log.scrollHeight;
}

function pointOut(name) {
  mark(name, "chosen");
  for (const button of $("moves").children) {
    if (button.classList.toggle("chosen", button.value === name)) {
      button.scrollIntoView({ block: "nearest" });
    }
  }
}

// Playing

async function change(request, body = {}) {
  if (isBusy()) return;
  notify("");
  show(await ask(request, { version: scene.version, ...body }));
}

$("undo").onclick = () => change("undo");
$("review").onclick = () => change("review");
$("save").onclick = () => ask("save", { version: scene.version });
$("hint").onclick = async () => {
  const agent = $("adviser").value;
  const move = await ask("hint", { version: scene.version, agent });
  if (!move) return;
  pointOut(move.name);
  notify(`${agent} suggests: ${move.caption}`);
};

// Replaying

let wanted = null;
let timer = null;

function drawReplay() {
  $("warning").textContent = scene.warning;
  $("step").max = scene.last;
  $("step").value = wanted?.step ?? scene.step;
  $("count").textContent = `${scene.step} of ${scene.last}`;
  $("first").disabled = $("back").disabled = scene.step === 0;
  $("last").disabled = $("forward").disabled = scene.step === scene.last;
  fill($("view"), scene.views.map((view, row) => option(view, row ? view : "all seats")));
  $("view").value = wanted?.view ?? scene.view;
  for (const button of $("moves").children) button.ariaDisabled = true;
  pointOut(scene.taken);
}

// A dragged slider asks faster than the server draws, so only the latest wish is kept.
async function seek(step) {
  const underWay = wanted;
  wanted = { step: Math.max(0, Math.min(scene.last, step)), view: $("view").value };
  if (underWay) return;
  while (wanted) {
    const sent = wanted;
    const answer = await ask("seek", sent);
    if (wanted === sent || !answer) wanted = null;
    show(answer);
  }
}

const skip = (steps) => seek((wanted ?? scene).step + steps);

function run(on) {
  clearInterval(timer);
  const goOn = () => (scene.mode === "replay" && scene.step < scene.last ? skip(1) : run(false));
  timer = on ? setInterval(goOn, STEP_MS) : null;
  $("run").textContent = on ? "Pause" : "Play";
}

$("first").onclick = () => seek(0);
$("back").onclick = () => skip(-1);
$("forward").onclick = () => skip(1);
$("last").onclick = () => seek(scene.last);
$("step").oninput = () => seek($("step").valueAsNumber);
$("view").onchange = () => skip(0);
$("run").onclick = () => run(!timer);
$("close-replay").onclick = async () => show(await ask("close"));

document.addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10 }[event.key];
  const replaying = scene.mode === "replay" && !$("table").hidden && !$("cards").open;
  if (!steps || !replaying || event.altKey || event.metaKey) return;
  event.preventDefault();
  skip(steps);
});

// Moving about

const refresh = async () => show(await ask("look"));

$("show-cards").onclick = showCards;
$("show-lobby").onclick = () => {
  run(false);
  openLobby(show, true);
};
$("leave-lobby").onclick = refresh;
document.addEventListener("stale", refresh);
refresh();
