// Elements, requests and messages. Text from a game is only ever set as text.

const NOTICE_MS = 8000;
const PROGRESS_MS = 500;
const STALE = 409;

export const $ = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const option = (value, label = value) => make("option", { value }, label);

export function fill(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options);
  if (options.some(({ value }) => value === chosen)) select.value = chosen;
}

// Hands a scene from the server, if there is one, to the page.
export function show(detail) {
  if (detail) document.dispatchEvent(new CustomEvent("scene", { detail }));
}

let noticeTimer;

export function notify(text, isProblem = false) {
  clearTimeout(noticeTimer);
  Object.assign($("notice"), { textContent: text, hidden: !text });
  $("notice").classList.toggle("problem", isProblem);
  noticeTimer = setTimeout(() => ($("notice").hidden = true), NOTICE_MS);
}

const post = (name, body = {}) =>
  fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

let waiting = 0;
let progressTimer;

export const isBusy = () => waiting > 0;

async function drawProgress() {
  const { text, share } = await post("progress").then((answer) => answer.json(), () => ({}));
  if (!waiting || !text) return;
  $("doing").textContent = text;
  if (share === null) $("share").removeAttribute("value");
  else $("share").value = share;
  $("working").hidden = false;
}

// The page counts as busy until the task is done.
export async function busy(task) {
  if (!waiting++) progressTimer = setInterval(drawProgress, PROGRESS_MS);
  document.body.ariaBusy = true;
  try {
    return await task();
  } finally {
    if (!--waiting) {
      clearInterval(progressTimer);
      $("working").hidden = true;
      document.body.ariaBusy = false;
    }
  }
}

// Gives the answer, or says what went wrong and gives null.
export const ask = (name, body) =>
  busy(async () => {
    try {
      const response = await post(name, body);
      const answer = await response.json();
      if (answer.notice || answer.error) notify(answer.notice ?? answer.error, !response.ok);
      if (response.status === STALE && name !== "look") document.dispatchEvent(new Event("stale"));
      return response.ok && !answer.cancelled ? answer : null;
    } catch {
      notify("The table did not answer. If it has stopped, start it again and press Continue.", true);
      return null;
    }
  });

$("cancel").onclick = () => post("cancel");
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !$("working").hidden) post("cancel");
});

// Puts a floating element beside a rectangle, or else above or below it, inside the window.
export function place(element, beside) {
  const gap = 8;
  element.hidden = false;
  const { width, height } = element.getBoundingClientRect();
  let [left, top] = [beside.right + gap, beside.top];
  if (left + width + gap > innerWidth) left = beside.left - width - gap;
  if (left < 0) top = beside.top > height + gap ? beside.top - height - gap : beside.bottom + gap;
  element.style.left = `${Math.max(gap, left)}px`;
  element.style.top = `${Math.max(gap, Math.min(top, innerHeight - height - gap))}px`;
}
