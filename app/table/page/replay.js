// A replay's controls, and its graph of the chance to win.

import { pointOut } from "./moves.js";
import { $, ask, busy, fill, make, option, show } from "./shared.js";

const STEP_MS = 700;

let scene;
let wanted = null;
let timer = null;

export function drawReplay(next) {
  scene = next;
  $("step").max = scene.last;
  $("step").value = wanted?.step ?? scene.step;
  $("count").textContent = `${scene.step} of ${scene.last}`;
  $("first").ariaDisabled = $("back").ariaDisabled = scene.step === 0;
  $("last").ariaDisabled = $("forward").ariaDisabled = scene.step === scene.last;
  fill($("view"), scene.views.map((view, row) => option(view, row ? scene.names[row - 1] : "All seats")));
  $("view").value = wanted?.view ?? scene.view;
  pointOut(scene.taken);
  drawGraph();
}

let listed;

function drawGraph() {
  $("chances").textContent = `Graph ${scene.subject}'s chance to win`;
  $("chances").hidden = Boolean(scene.points);
  $("analysis").hidden = !scene.points;
  if (!scene.points) return;
  const across = (step) => (100 * step) / Math.max(1, scene.last);
  $("graph-title").textContent = `${scene.subject}'s chance to win`;
  $("curve").setAttribute("points", scene.points.map(([step, p]) => `${across(step)},${100 - 100 * p}`).join(" "));
  $("cursor").setAttribute("d", `M${across(scene.step)} 0v100`);
  $("marks").setAttribute("d", scene.mistakes.map(([step]) => `M${across(step)} 0v100`).join(""));
  const [, chance] = scene.points.findLast(([step]) => step <= scene.step) ?? [];
  $("chance").textContent = chance === undefined ? "" : `· about ${Math.round(100 * chance)}%`;
  if (listed === (listed = `${scene.replay} ${scene.subject}`)) return; // to keep the focus
  const jumps = scene.mistakes.map(([step, text]) => make("button", { onclick: () => seek(step) }, text));
  $("mistakes").replaceChildren(...(jumps.length ? jumps : ["No move was found that clearly cost anything."]));
}

// A dragged slider asks faster than the server draws, so only the latest wish is kept.
function seek(step) {
  const underWay = wanted;
  wanted = { step: Math.max(0, Math.min(scene.last, step)), view: $("view").value };
  if (underWay) return;
  busy(async () => {
    while (wanted) {
      const sent = wanted;
      const answer = await ask("seek", { ...sent, replay: scene.replay });
      if (wanted === sent || !answer) wanted = null;
      if (isReplaying()) show(answer);
    }
  });
}

const skip = (steps) => seek((wanted ?? scene).step + steps);
const isReplaying = () => document.body.dataset.mode === "replay";

function run(on) {
  clearInterval(timer);
  const goOn = () => (isReplaying() && scene.step < scene.last ? skip(1) : run(false));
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
$("chances").onclick = async () => show(await ask("chances", { replay: scene.replay }));
$("graph").onclick = (event) => {
  const box = $("graph").getBoundingClientRect();
  seek(Math.round(((event.clientX - box.x) / box.width) * scene.last));
};

document.addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10 }[event.key];
  if (!steps || !isReplaying() || $("cards").open || event.altKey || event.metaKey) return;
  event.preventDefault();
  skip(steps);
});
