// Shows the scene that the server sends, whether it is played or replayed.

import { closeMenu, drawBoard } from "./board.js";
import { drawEnding } from "./ending.js";
import { linked, loadGlossary } from "./glossary.js";
import { isMeant, rest } from "./keys.js";
import { openLobby } from "./lobby.js";
import { drawLog } from "./log.js";
import { buttonOf, drawMoves, fitMoves, moveButton, pointOut } from "./moves.js";
import { openRecap } from "./recap.js";
import { drawReplay } from "./replay.js";
import { $, ask, busy, fill, isBusy, make, notify, option, show } from "./shared.js";
import { hideTip } from "./tips.js";

let scene = null;
let ownGame = null; // The game that this tab last played.
let admitted = null; // Whom the curtain was last lifted for.

const addressOf = ({ game, replay }) => (game ? { game } : { replay });

// Who is about to see secrets that the last reader of this screen should not.
function audience() {
  if (scene.mode === "replay") return scene.spoiler ? scene.replay : null;
  return scene.rivals && !scene.over ? `${scene.game} ${scene.asker}` : null;
}

document.addEventListener("scene", ({ detail }) =>
  busy(async () => {
    if (detail.mode === "lobby") return toLobby();
    scene = detail;
    ownGame = scene.game ?? ownGame;
    // The address names this tab's game, so a reload or another tab never changes it.
    history.replaceState(null, "", `#${new URLSearchParams(addressOf(scene))}`);
    document.title = `${scene.title} · meeplegym`;
    await loadGlossary(addressOf(scene), scene.names);
    if (audience() && audience() !== admitted) dropCurtain();
    else draw();
  }),
);

function clear() {
  admitted = null;
  for (const part of ["board", "prompt", "early", "late", "log", "advice", "recap-lines"]) $(part).replaceChildren();
  $("cards").close();
  closeMenu();
  hideTip();
}

// The table is not drawn behind it, and its button has no focus for a stray Enter to press.
function dropCurtain() {
  clear();
  notify("");
  const isReplay = scene.mode === "replay";
  $("next-player").textContent = isReplay ? scene.spoiler : `Pass the screen to ${scene.chooser}.`;
  $("lift").textContent = isReplay ? "Show the secrets" : "Show my cards";
  document.body.dataset.mode = "curtain";
  $("next-player").focus();
  rest();
}

$("lift").onclick = (event) => {
  if (!isMeant(event)) return;
  admitted = audience();
  draw();
};

function draw() {
  const playing = scene.mode === "play";
  const wasOnBoard = document.activeElement.closest("#board, #menu") && document.activeElement.matches(":focus-visible");
  const keepsFocus = document.activeElement === $("undo") && scene.undo;
  document.body.dataset.mode = scene.mode;
  $("table").classList.toggle("over", scene.over);
  drawBoard(scene.picture, scene.moves, playing ? { play, button: (move) => moveButton(move, play) } : null);
  $("players").textContent = [...scene.players, ...(scene.seed ? [`seed ${scene.seed}`] : [])].join(" · ");
  $("warning").textContent = scene.warning;
  $("asker").textContent = scene.chooser && `${scene.chooser} to choose`;
  $("prompt").replaceChildren(...linked(scene.prompt, 0));
  $("advice").replaceChildren();
  drawMoves(scene.moves, playing ? play : null);
  drawEnding(scene.ending);
  if (playing) drawTools();
  else drawReplay(scene);
  fitMoves();
  drawLog(scene.log, scene.news);
  rest();
  if (!playing || keepsFocus) return;
  // Never on the move that ends the turn, unless it is the only kind.
  const next = (wasOnBoard && $("board").querySelector(".legal")) || $("moves").querySelector(".move");
  (next ?? $("ending")).focus({ preventScroll: true });
  hideTip(); // It would cover what has just changed.
}

function drawTools() {
  $("undo").disabled = !scene.undo;
  $("show-recap").hidden = !scene.news;
  const agents = scene.advisers.map((agent, row) => option(agent, scene.labels[row]));
  fill($("adviser"), [option("", "Playing it out"), ...agents]);
}

// Playing

function play(action, event) {
  if (!isBusy() && isMeant(event)) change("move", { action });
}

async function change(request, body = {}) {
  if (isBusy()) return;
  notify("");
  closeMenu();
  show(await ask(request, { version: scene.version, ...body }));
}

$("undo").onclick = (event) => isMeant(event) && change("undo");
$("review").onclick = () => change("review");
$("save").onclick = () => ask("save", { version: scene.version });

$("hint").onclick = async () => {
  const hint = !isBusy() && (await ask("hint", { version: scene.version, agent: $("adviser").value }));
  if (!hint) return;
  const line = ({ caption, chance }) => make("li", {}, make("b", {}, `${Math.round(100 * chance)}% to win`), ` ${caption}`);
  $("advice").replaceChildren(make("ol", {}, ...hint.best.map(line)), make("small", {}, hint.note));
  fitMoves();
  pointOut(hint.name);
  buttonOf(hint.name).focus();
  rest();
};

$("show-recap").onclick = async () => {
  const recap = !isBusy() && (await ask("recap", { version: scene.version }));
  if (!recap) return;
  openRecap(recap.steps, () => {
    draw();
    $("show-recap").focus(); // One Enter too many must not make a move.
  });
};

// Moving about

async function toLobby() {
  if (!(await openLobby(Boolean(scene)))) return;
  clear();
  history.replaceState(null, "", "#games");
}

const look = async (address) => show((await ask("look", address)) ?? { mode: "lobby" });

$("close-replay").onclick = async () => {
  await ask("close", { replay: scene.replay });
  scene = null;
  if (ownGame) look({ game: ownGame });
  else toLobby();
};
for (const button of ["show-lobby", "again", "leave-curtain"]) $(button).onclick = () => busy(toLobby);
$("leave-lobby").onclick = () => look(addressOf(scene));
document.addEventListener("stale", () => look(addressOf(scene)));

const { games, game, replay } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
if (games === undefined) look({ game, replay });
else busy(toLobby);
