// A classic script, run before the first paint so that a dark page never flashes white.
// It follows the system's theme until the person chooses one.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    let chosen = null;
    try {
      chosen = JSON.parse(localStorage.getItem("seabattle.theme") ?? "null");
    } catch {
      // Storage is switched off.
    }
    document.documentElement.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  apply();
  system.addEventListener("change", apply);
}
