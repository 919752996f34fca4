// One press is one move, and the arrow keys move within a group.

const REST_MS = 400;

let lastPress = -Infinity;

// A press that comes just as new buttons appear was meant for the old ones.
export const rest = () => (lastPress = performance.now());

// False for the second half of a double click or a double Enter, and for a key held down.
export function isMeant(event) {
  const meant = performance.now() - lastPress > REST_MS && !(event.detail > 1) && !event.repeat;
  if (meant) rest();
  return meant;
}

// A held key would press whichever button has the focus by then.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function nearest(from, items, way) {
  const [x, y] = centre(from);
  const scored = items.map((item) => {
    const [across, down] = centre(item);
    const ahead = (down - y) * way;
    return [ahead > 4 ? ahead + 2 * Math.abs(across - x) : Infinity, item];
  });
  const [distance, item] = scored.reduce((best, next) => (next[0] < best[0] ? next : best));
  return distance < Infinity ? item : from;
}

// Left and right go through all of a container's items, and up and down to the nearest.
export function rove(container, selector) {
  container.addEventListener("keydown", (event) => {
    const items = [...container.querySelectorAll(selector)];
    if (!items.length || event.altKey || event.metaKey) return;
    const at = items.indexOf(event.target);
    const pick = {
      ArrowRight: () => items[(at + 1) % items.length],
      ArrowLeft: () => items.at(Math.max(at, 0) - 1),
      ArrowDown: () => (at < 0 ? items[0] : nearest(event.target, items, 1)),
      ArrowUp: () => (at < 0 ? items.at(-1) : nearest(event.target, items, -1)),
      Home: () => items[0],
      End: () => items.at(-1),
    }[event.key];
    if (!pick) return;
    event.preventDefault();
    event.stopPropagation();
    pick().focus();
  });
}
