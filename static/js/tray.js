// The dice tray's own buttons.

import { rememberRoll } from "./boxes.js";
import { onClick } from "./controls.js";

const pane = document.querySelector(".tray");
const form = () => pane.querySelector("form");
const settings = () => pane.querySelector("[data-settings]").dataset.settings;
const changed = () => form().dispatchEvent(new Event("input", { bubbles: true }));
let drawnFor = settings();

pane.addEventListener("done", () => rememberRoll(pane.querySelector("[data-line]").textContent));

onClick("data-add-card", (kind) => {
  const id = `${kind}-${Math.random().toString(36).slice(2, 10)}`;
  form().append(Object.assign(document.createElement("input"), { type: "hidden", name: "card", value: id }));
  changed();
});

onClick("data-remove-card", (_, button) => {
  button.closest(".card").remove();
  changed();
});

onClick("data-clear", () => {
  form().reset();
  for (const card of form().querySelectorAll("[name=card]")) card.remove();
  changed();
});

document.addEventListener("updated", () => {
  if (drawnFor === settings()) return;
  drawnFor = settings();
  changed();
  htmx.trigger("#reading", "refresh");
});
