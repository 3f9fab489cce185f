"""axe-core's findings on a page, in both themes. It comes from `npm ci`."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = ("serious", "critical")

# Only colours differ between the themes, so the second is checked for those alone.
_RUN = """async (within) => {
  const { dataset } = document.documentElement;
  const first = dataset.theme === "light" ? "light" : "dark";
  const passes = [
    [first === "light" ? "dark" : "light", { runOnly: ["color-contrast", "link-in-text-block"] }],
    [first, {}],
  ];
  const found = [];
  for (const [theme, rules] of passes) {
    dataset.theme = theme;
    const options = { preload: false, resultTypes: ["violations"], ...rules };
    const { violations } = await axe.run(within ?? document, options);
    for (const { id, nodes } of violations)
      for (const { impact, html, failureSummary: why } of nodes)
        found.push([impact, `${id} (${impact}, ${theme}): ${html.slice(0, 160)} ${why}`]);
  }
  return found;
}"""


def findings(page, within=None):
    """One line for each fault in what the page now shows: `assert findings(page) == []`."""
    if not AXE.is_file():
        pytest.skip("axe-core is missing. Run `npm ci`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    return [" ".join(text.split()) for impact, text in page.evaluate(_RUN, within) if impact in SERIOUS]
