// Prints the board's themes or, given pairs of colours as JSON, how far apart each pair looks.

import process from "node:process";

import culori from "culori/require";

import { THEMES } from "../../web/js/board/theme.js";

const VISIONS = {
  normal: (colour) => colour,
  protanopia: culori.filterDeficiencyProt(1),
  deuteranopia: culori.filterDeficiencyDeuter(1),
  tritanopia: culori.filterDeficiencyTrit(1),
};
const difference = culori.differenceCiede2000();

/** Machado's matrices are for linear light, and culori applies them to whatever it is given. */
function seen(hex, vision) {
  const filtered = culori.clampRgb(vision({ ...culori.lrgb(hex), mode: "rgb" }));
  return { ...filtered, mode: "lrgb" };
}

function compare([one, other]) {
  const gaps = Object.entries(VISIONS).map(([name, vision]) => [
    name,
    difference(seen(one, vision), seen(other, vision)),
  ]);
  return { contrast: culori.wcagContrast(one, other), ...Object.fromEntries(gaps) };
}

const [pairs] = process.argv.slice(2);
process.stdout.write(JSON.stringify(pairs ? JSON.parse(pairs).map(compare) : THEMES));
