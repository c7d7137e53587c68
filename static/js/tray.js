// The tray's inputs change at once. The server then says what they mean, and that is morphed in.

import { rememberRoll } from "./boxes.js";
import { onClick, showTab } from "./controls.js";
import { follow } from "./feed.js";
import { morph, parse } from "./morph.js";

const pane = document.querySelector(".tray");
const form = () => pane.querySelector("form");
const settings = () => pane.querySelector("[data-settings]").dataset.settings;
const changed = () => form().dispatchEvent(new Event("input", { bubbles: true }));
let drawnFor = settings();

// An answer that a later tap has overtaken would take a new card away again.
let overtaken = false;
pane.addEventListener("input", () => (overtaken = true), true);
pane.addEventListener("htmx:beforeSend", ({ target }) => target.id === "tray" && (overtaken = false));

pane.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "tray" || detail.xhr.status >= 300) return;
  detail.shouldSwap = false;
  if (!overtaken) morph(form(), parse(detail.xhr.responseText));
});

pane.addEventListener("input", () => pane.querySelector(".problem").replaceChildren());

pane.addEventListener("done", () => {
  rememberRoll(pane.querySelector("[data-line]").textContent);
  if (getComputedStyle(document.querySelector(".tabs")).display !== "none") showTab("table");
  follow();
});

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
