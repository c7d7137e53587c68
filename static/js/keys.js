// The keyboards, real and on the screen.

// A key presses the button, or goes to the field, that names it in data-key.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  if (document.querySelector("dialog[open]")) return;
  if (typing && event.key === "Escape") return event.target.blur();
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target) return;
  event.preventDefault();
  if (target.matches("input")) target.focus();
  else target.click();
});

// When an update takes away the button that had the focus, it goes to what is to be done next.
let focused;
document.addEventListener("focusin", ({ target }) => {
  if (!target.closest("dialog")) focused = target.matches("button:focus-visible, .now") ? target : undefined;
});

function keepFocus() {
  const now = document.querySelector(".now");
  const adrift = [document.body, now].includes(document.activeElement);
  if (!focused || !adrift || document.querySelector("dialog[open]")) return;
  if (focused === now || !focused.isConnected) (now.querySelector("#acting button") ?? now.querySelector("button") ?? now).focus();
}
document.addEventListener("updated", keepFocus);
document.addEventListener("close", () => setTimeout(keepFocus), true);

// Safari lays its keyboard over the page, where other browsers make the page shorter.
visualViewport.addEventListener("resize", () => {
  if (visualViewport.scale > 1.01) return;
  const typing = document.activeElement.matches("input, textarea");
  document.documentElement.style.setProperty("--height", `${visualViewport.height}px`);
  document.body.toggleAttribute("data-cramped", typing && visualViewport.height < 520);
  scrollTo(0, 0);
});
