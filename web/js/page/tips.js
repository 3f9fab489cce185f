/** One tooltip, shown at once for whatever has `data-tip` and is under the pointer or focused. */

import { closest, element, placeBeside } from "./dom.js";

export function hideTip() {
  element("tip").togglePopover(false);
}

export function watchTips() {
  /** @param {Event} event */
  const show = (event) => {
    hideTip();
    const owner = closest(event, event.type === "focusin" ? "[data-tip]:focus-visible" : "[data-tip]");
    if (!owner) return;
    const tip = element("tip");
    tip.textContent = owner.dataset.tip ?? "";
    tip.togglePopover(true);
    placeBeside(tip, owner);
  };
  addEventListener("pointerover", show);
  addEventListener("focusin", show);
  for (const type of ["focusout", "keydown", "click", "scroll"]) addEventListener(type, hideTip, true);
}
