// Tabs, dialogs, steppers and Copy. Each is an attribute on a button.

import { follow } from "./feed.js";

const dialog = document.getElementById("dialog");
let hub;

export function onClick(attribute, action) {
  document.addEventListener("click", (event) => {
    const button = event.target.closest(`[${attribute}]`);
    if (button) action(button.getAttribute(attribute), button);
  });
}

export function fill(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// With no address, back to the last dialog that others are opened from.
export function showDialog(address) {
  htmx.ajax("GET", address || hub, { target: dialog });
}

export function showTab(name) {
  document.body.dataset.tab = name;
  delete document.body.dataset.inspecting;
  for (const button of document.querySelectorAll("[data-show]")) {
    if (button.dataset.show === name) button.setAttribute("aria-current", "true");
    else button.removeAttribute("aria-current");
  }
}

export function onAPhone() {
  return getComputedStyle(document.querySelector(".tabs")).display !== "none";
}

// On a phone a result is on another tab than the button that rolled it.
export function showResult() {
  if (onAPhone()) showTab("table");
  follow();
}

onClick("data-back", showDialog);
onClick("data-show", showTab);
onClick("data-open", (selector) => document.querySelector(selector).showModal());
onClick("data-close", (_, button) => button.closest("dialog").close());

onClick("data-step", (step, button) => {
  const input = button.parentElement.querySelector("input");
  const value = (Number(input.value) || 0) + step * (input.dataset.by ?? 1);
  fill(input, Math.min(Math.max(value, input.min || -Infinity), input.max || Infinity));
});

// The clipboard API is missing on plain HTTP.
onClick("data-copy", (_, button) => {
  button.parentElement.querySelector("input").select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
});

onClick("data-set", (value, button) => {
  const input = button.form.elements[button.dataset.field];
  fill(input, input.value === value ? "" : value);
});

dialog.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== dialog) return;
  hub = dialog.firstElementChild.dataset.hub ?? hub;
  dialog.ariaLabel = dialog.querySelector(".title")?.textContent ?? "Details";
  for (const other of document.querySelectorAll("dialog[open]:not(#dialog)")) other.close();
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button").focus();
  const first = dialog.querySelector("[name=name], [name=faces]");
  if (first && !first.value && !first.closest("details")) first.focus();
});

// A number is nearly always replaced whole.
document.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
