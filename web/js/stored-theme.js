/**
 * Gives a page the stored theme, and follows a change made in another window.
 * It is a classic script in the head, so that it has run before anything is painted.
 */
(function () {
  const KEY = "rangeband-theme";

  /** @param {string | null} stored */
  function apply(stored) {
    const theme = stored === "light" ? "light" : "dark";
    const { dataset } = document.documentElement;
    if (dataset.theme === theme) return;
    dataset.theme = theme;
    dispatchEvent(new Event("rangeband:theme"));
  }

  addEventListener("storage", ({ key, newValue }) => {
    if (key === KEY || key === null) apply(newValue);
  });
  try {
    apply(localStorage.getItem(KEY));
  } catch {
    // With no storage, the page starts dark.
  }
})();
