/** The order in which the board's layers are drawn. */

import { drawBackdrop } from "./backdrop.js";
import { byImportance, drawTags, labelShips, reserveShips } from "./labels.js";
import { drawExits, drawLines, labelExits, labelLines } from "./lines.js";
import { drawPath, drawTools, placeTip } from "./overlay.js";
import { drawArcs, drawReach, drawRings, labelRings } from "./ranges.js";
import { drawGhost, drawShips } from "./ships.js";
import { drawTerrain, labelTerrain } from "./terrain.js";
import { tokenOf, visibleTokens } from "./tokens.js";

/** @import {Frame} from "./frame.js" */
/** @import {Overlay, Scene, Ship} from "./types.js" */

/**
 * @param {Frame} frame
 * @param {Scene} scene With its ships in drawing order.
 * @param {Overlay} overlay
 * @param {{hovered: string | null, carried: Ship | null}} pointer
 */
export function render(frame, scene, overlay, { hovered, carried }) {
  const { camera, ground } = frame;
  const { terrain = [], lines = [], exits = [] } = scene;
  const rings = overlay.rings ?? scene.rings ?? [];
  const reach = overlay.reach === undefined ? scene.reach : overlay.reach;
  const tokens = visibleTokens(camera, scene.ships);
  const moving = overlay.ghost ?? carried;
  const ghost = moving ? tokenOf(camera, moving) : null;

  drawBackdrop(frame, scene.map.backdrop);
  if (ground) {
    frame.clipped(ground, () => {
      drawExits(frame, exits);
      drawTerrain(frame, terrain);
      drawRings(frame, rings);
      drawArcs(frame, overlay.arcs ?? scene.arcs ?? []);
      if (reach) drawReach(frame, reach);
    });
  }
  drawLines(frame, lines);
  drawPath(frame, overlay);
  drawShips(frame, tokens, hovered);
  if (ghost) drawGhost(frame, ghost, overlay.ghost?.ok ?? null);
  drawTools(frame, overlay);

  // Labels claim their places in order of importance.
  reserveShips(frame, ghost ? [...tokens, ghost] : tokens);
  const tip = overlay.tip?.lines.length ? placeTip(frame, overlay.tip, ghost?.box) : null;
  const [vital, others] = byImportance(tokens);
  labelShips(frame, vital, { insist: true, hovered });
  drawTags(frame, [...vital, ...others], overlay.tags ?? []);
  labelShips(frame, others, { hovered });
  labelRings(frame, rings);
  labelExits(frame, exits);
  labelLines(frame, lines);
  labelTerrain(frame, terrain);
  if (tip) frame.stamp(...tip);
}
