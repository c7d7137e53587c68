// Where a refusal shows when its button has no place for it.

export const toast = document.getElementById("toast");
let timer;
let cameFrom;

// A keyboard is taken to a toast that offers something, and back again, in its own time.
new MutationObserver(() => {
  clearTimeout(timer);
  toast.togglePopover?.(false);
  if ([toast, document.body].includes(document.activeElement)) cameFrom?.focus();
  cameFrom = undefined;
  if (!toast.hasChildNodes()) return;
  toast.togglePopover?.(true);
  if (toast.querySelector("button") && document.activeElement.matches(":focus-visible:not(input)")) {
    cameFrom = document.activeElement;
    toast.focus();
  } else {
    timer = setTimeout(() => toast.replaceChildren(), 8_000);
  }
}).observe(toast, { childList: true });

// Its own button has acted by now, since that listens as the click comes down.
document.addEventListener("click", () => toast.replaceChildren());
document.addEventListener("keydown", ({ key }) => key === "Escape" && toast.replaceChildren());
