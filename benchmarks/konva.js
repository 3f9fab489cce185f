/** The baseline for panning: a scene's grid, rings and ships as plain Konva shapes, with its defaults. */

import "./konva.min.js";

/** Takes the board's scene and camera, and gives the function that pans. */
export function show({ scene, rings, origin: [left, top], scale, width, height }) {
  const { Konva } = window;
  const stage = new Konva.Stage({ container: "map", width, height, x: left, y: top });
  const layer = new Konva.Layer();
  const [right, bottom] = [scene.map.width * scale, scene.map.height * scale];
  layer.add(new Konva.Rect({ width: right, height: bottom, fill: "#0b1020" }));
  const line = (points) => layer.add(new Konva.Line({ points, stroke: "#fff1", strokeWidth: 1 }));
  for (let x = 0; x <= right; x += scale) line([x, 0, x, bottom]);
  for (let y = 0; y <= bottom; y += scale) line([0, y, right, y]);
  for (const ring of rings) {
    const points = ring.flat();
    layer.add(new Konva.Line({ points, closed: true, fill: "#48f1", stroke: "#48f", strokeWidth: 1 }));
  }
  for (const ship of scene.ships) {
    const [w, h, fill] = [ship.w * scale, ship.h * scale, ship.side ? "#f66" : "#6af"];
    const group = new Konva.Group({ x: ship.x * scale, y: ship.y * scale });
    const rotation = { east: 0, south: 90, west: 180, north: 270 }[ship.facing];
    const points = [w / 2, 0, -w / 2, h / 2, -w / 4, 0, -w / 2, -h / 2];
    group.add(
      new Konva.Rect({ width: w, height: h, stroke: fill, strokeWidth: 1 }),
      new Konva.Line({ x: w / 2, y: h / 2, points, rotation, closed: true, fill }),
      new Konva.Text({ y: h + 2, text: ship.label, fontSize: 12, fill: "#fff" }),
    );
    layer.add(group);
  }
  stage.add(layer);
  return (dx, dy) => stage.move({ x: dx, y: dy });
}
