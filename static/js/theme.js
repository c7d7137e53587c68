// It runs before the page is drawn, so that the wrong theme never flashes.
{
  const light = matchMedia("(prefers-color-scheme: light)");
  const apply = () => {
    let chosen;
    try {
      chosen = JSON.parse(localStorage.getItem("chase:theme"));
    } catch {
      // Storage is switched off, so the system decides.
    }
    const theme = chosen || (light.matches ? "light" : "dark");
    document.documentElement.dataset.theme = theme;
    document.querySelector("[name=theme-color]").content = theme === "light" ? "#eceef5" : "#12141c";
  };
  light.addEventListener("change", apply);
  addEventListener("storage", apply);
  apply();
}
