// Saved games: the one to continue, the list of all, and a file from elsewhere.

import { isMeant } from "./keys.js";
import { $, ask, make, show } from "./shared.js";

const open = async (name, replay, text) => show(await ask("open", { name, replay, text }));

function described({ name, when, title, seats, standing }) {
  return [make("b", {}, title || name), ` ${standing}`, make("small", { title: name }, `${when} · ${seats}`)];
}

function savedGame(summary) {
  const { name, title, over } = summary;
  const button = (label, onclick) => make("button", { onclick }, label);
  const remove = button("Delete", async (event) => {
    if (!isMeant(event)) return;
    if (remove.textContent === "Delete") remove.textContent = "Delete for good?";
    else drawSaves(await ask("delete", { name }));
  });
  remove.onblur = () => (remove.textContent = "Delete");
  const ways = [button(over ? "Result" : "Resume", () => open(name, false)), button("Replay", () => open(name, true))];
  return make("li", {}, make("span", {}, ...described(summary)), ...(title ? ways : []), remove);
}

export function drawSaves(lobby) {
  if (!lobby) return;
  const latest = lobby.summaries.find(({ title, over }) => title && !over);
  $("continuing").hidden = !latest;
  if (latest) {
    $("latest").replaceChildren(...described(latest));
    $("continue").onclick = () => open(latest.name, false);
  }
  $("saves-count").textContent = `Saved games (${lobby.summaries.length})`;
  $("folder").textContent = `In ${lobby.folder}`;
  $("saves").replaceChildren(...lobby.summaries.map(savedGame));
}

$("file").onchange = () => {
  $("resume-file").disabled = $("replay-file").disabled = !$("file").files.length;
};

async function openFile(replay) {
  const [file] = $("file").files;
  await open(file.name, replay, await file.text());
}

$("resume-file").onclick = () => openFile(false);
$("replay-file").onclick = () => openFile(true);
