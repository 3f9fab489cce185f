/** The switches between the dark theme and the light one. stored-theme.js reads what they store. */

const KEY = "rangeband-theme";

const isLight = () => document.documentElement.dataset.theme === "light";

export function connect() {
  addEventListener("rangeband:theme", showState);
  showState();
  return { actions: { theme: flip }, show() {} };
}

function flip() {
  const theme = isLight() ? "dark" : "light";
  document.documentElement.dataset.theme = theme;
  dispatchEvent(new Event("rangeband:theme"));
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // With no storage, the choice lasts until the page closes.
  }
}

function showState() {
  for (const button of document.querySelectorAll('[data-page="theme"]')) {
    button.setAttribute("aria-checked", String(isLight()));
  }
}
