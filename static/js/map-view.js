// Which part of the map is in sight: pan, zoom, and from a point on the screen to a square.

export const map = document.getElementById("map");
const view = { x: 0, y: 0, size: 40 }; // where the corner is, and a square's side, in pixels
let fitted = true; // until its user moves it, the view follows the map's size

export function grid() {
  const { width, height } = map.querySelector("[data-width]")?.dataset ?? {};
  return { width: Number(width ?? 0), height: Number(height ?? 0) };
}

export const tooSmallForAFinger = () => view.size < 32;

export function squareAt({ clientX, clientY }) {
  const box = map.getBoundingClientRect();
  const x = Math.floor((clientX - box.left - view.x) / view.size);
  return [x, Math.floor((clientY - box.top - view.y) / view.size)];
}

export function pan(dx, dy) {
  fitted = false;
  view.x += dx;
  view.y += dy;
  draw();
}

export function zoom(factor, about) {
  const box = map.getBoundingClientRect();
  const [x, y] = about ? [about.clientX - box.left, about.clientY - box.top] : [box.width / 2, box.height / 2];
  const size = Math.min(Math.max(view.size * factor, 3), 160);
  const by = size / view.size;
  view.size = size;
  pan((view.x - x) * (by - 1), (view.y - y) * (by - 1));
}

// Pan just enough to have a square in sight.
export function keepInSight([x, y]) {
  const shift = (start, room) => Math.max(0, -start) + Math.min(0, room - start - view.size);
  const dx = shift(view.x + x * view.size, map.clientWidth);
  const dy = shift(view.y + y * view.size, map.clientHeight);
  if (dx || dy) pan(dx, dy);
}

export function fit() {
  const { width, height } = grid();
  fitted = true;
  if (!width || !map.clientWidth) return;
  view.size = Math.min(map.clientWidth / width, map.clientHeight / height);
  view.x = (map.clientWidth - width * view.size) / 2;
  view.y = (map.clientHeight - height * view.size) / 2;
  draw();
}

// A map too large to tap when it is whole opens on this seat's token, or else the active one.
function open() {
  fit();
  const own = map.querySelector(`[data-token][data-seat="${document.body.dataset.seat}"]`);
  const token = own ?? map.querySelector(".piece.active");
  if (!token || !map.clientWidth || view.size >= 12) return;
  view.size = 32;
  view.x = map.clientWidth / 2 - token.dataset.x * view.size;
  view.y = map.clientHeight / 2 - token.dataset.y * view.size;
  draw();
}

function draw() {
  map.style.setProperty("--view", `translate(${view.x}px, ${view.y}px) scale(${view.size})`);
}

map.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, event);
  },
  { passive: false },
);

let drawnFor;
document.addEventListener("updated", () => {
  if (drawnFor !== JSON.stringify(grid())) open();
  drawnFor = JSON.stringify(grid());
});
new ResizeObserver(() => fitted && open()).observe(map);
