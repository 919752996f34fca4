// Elements, requests and messages. Text from a game is only ever set as text.

const NOTICE_MS = 8000;
const STALE = 409;

export const $ = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const option = (value, label = value) => make("option", { value }, label);

let noticeTimer;

export function notify(text, isProblem = false) {
  clearTimeout(noticeTimer);
  Object.assign($("notice"), { textContent: text, hidden: !text });
  $("notice").classList.toggle("problem", isProblem);
  noticeTimer = setTimeout(() => ($("notice").hidden = true), NOTICE_MS);
}

let waiting = 0;

export const isBusy = () => waiting > 0;

// Gives the answer, or says what went wrong and gives null.
export async function ask(name, body = {}) {
  document.body.ariaBusy = ++waiting > 0;
  try {
    const response = await fetch(`api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    if (response.ok) {
      if (answer.notice) notify(answer.notice);
      return answer;
    }
    notify(answer.error, true);
    if (response.status === STALE) document.dispatchEvent(new Event("stale"));
  } catch {
    notify("The table did not answer. See the terminal that runs it.", true);
  } finally {
    document.body.ariaBusy = --waiting > 0;
  }
  return null;
}

// Puts a floating element beside a rectangle, inside the window.
export function place(element, beside) {
  const gap = 8;
  element.hidden = false;
  const { width, height } = element.getBoundingClientRect();
  const fitsRight = beside.right + width + 2 * gap < innerWidth;
  const left = fitsRight ? beside.right + gap : beside.left - width - gap;
  element.style.left = `${Math.max(gap, left)}px`;
  element.style.top = `${Math.max(gap, Math.min(beside.top, innerHeight - height - gap))}px`;
}
