// Not a module, so that it runs before the first paint: nothing that should be blurred or dark ever flashes.
{
  const defaults = { blur: false, keys: true, dark: matchMedia("(prefers-color-scheme: dark)").matches };
  const isOn = (name) => JSON.parse(localStorage.getItem(`rephrain.${name}`)) ?? defaults[name];

  const apply = () => {
    for (const name of Object.keys(defaults)) {
      document.documentElement.dataset[name] = isOn(name);
      document.querySelector(`[data-preference="${name}"]`)?.setAttribute("aria-pressed", isOn(name));
    }
  };

  apply();
  addEventListener("DOMContentLoaded", apply);
  addEventListener("storage", apply);
  addEventListener("click", (event) => {
    const name = event.target.closest("[data-preference]")?.dataset.preference;
    if (!name) return;
    localStorage.setItem(`rephrain.${name}`, !isOn(name));
    apply();
  });
}
