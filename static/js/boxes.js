// The roll box and the chat box.

import { onClick } from "./controls.js";
import { follow } from "./feed.js";
import { recall, store } from "./memory.js";

const boxes = { roll: document.getElementById("roll-box"), chat: document.getElementById("chat-box") };
const text = boxes.roll.elements.text;

export function fill(line) {
  text.value = line;
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

function showBox(name) {
  for (const [each, box] of Object.entries(boxes)) box.hidden = each !== name;
  boxes[name].querySelector("input").focus();
}

function showTitle() {
  const title = document.querySelector("[data-title]");
  document.title = `${title.textContent} · Chase`;
  text.placeholder = title.dataset.example;
}

onClick("data-box", showBox);
onClick("data-fix", (line) => {
  fill(line);
  text.focus();
});

text.addEventListener("input", () => boxes.roll.querySelector(".problem").replaceChildren());
document.querySelector(".boxes").addEventListener("done", follow);
document.addEventListener("updated", showTitle);
showTitle();

// What is half typed outlives a reload.
for (const input of document.querySelectorAll("[data-draft]")) {
  input.value ||= recall(input.name, "", "sessionStorage");
  input.addEventListener("input", () => store(input.name, input.value, "sessionStorage"));
}
// So does the choice to keep it secret, or a reload would make a secret roll public.
const secret = boxes.roll.elements.secret;
secret.checked = recall("secret", false, "sessionStorage");
secret.addEventListener("change", () => store("secret", secret.checked, "sessionStorage"));
