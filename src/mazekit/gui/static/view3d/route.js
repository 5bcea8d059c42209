// What makes a route easy to follow in 3D: arrowheads, and numbers where it changes level.
import { clamp } from "../numbers.js";

/** @typedef {import("./scene.js").Frame} Frame */
/** @typedef {(cell: number) => [number, number]} Locate */

const ARROW = new Path2D("M1 0L-.8 .85L-.35 0L-.8-.85Z");
const ARROW_GAP = 64; // pixels along the route
const MOST_BADGES = 120;

/** @param {Frame} frame @param {number} x @param {number} y */
const inSight = ({ view }, x, y) => x > 0 && y > 0 && x < view.width && y < view.height;

/** Arrowheads in the middle of straight stretches that can hold one.
 * @param {Frame} frame @param {Locate} locate @param {number[]} moves pairs of cells */
export function drawArrows(frame, locate, moves) {
  const { context, view, colours } = frame;
  const size = clamp(0.3 * view.scale, 5, 14);
  let since = ARROW_GAP;
  for (let at = 0; at < moves.length; at += 2) {
    const [[x, y], [toX, toY]] = [locate(moves[at]), locate(moves[at + 1])];
    const length = Math.hypot(toX - x, toY - y);
    const [midX, midY] = [(x + toX) / 2, (y + toY) / 2];
    since += length;
    if (since < ARROW_GAP || length < 2.2 * size || !inSight(frame, midX, midY)) continue;
    since = 0;
    const [cos, sin] = [(size * (toX - x)) / length, (size * (toY - y)) / length];
    context.save();
    context.transform(cos, sin, -sin, cos, midX, midY);
    context.strokeStyle = colours.rim;
    context.lineWidth = 0.35;
    context.stroke(ARROW);
    context.fillStyle = colours.route;
    context.fill(ARROW);
    context.restore();
  }
}

/** A route at any angle, which only a maze of one level has.
 * @param {Frame} frame @param {number[][]} waypoints @param {number} width */
export function drawWaypoints({ context, view, colours, lift }, waypoints, width) {
  context.beginPath();
  for (const [row, col] of waypoints.map((point) => point.slice(-2))) context.lineTo(...view.at(row + 0.5, col + 0.5, lift));
  context.strokeStyle = colours.route;
  context.lineWidth = width;
  context.stroke();
}

/** A disc where the route leaves a level, and a ring where it arrives. Returns false if too many are in sight.
 * @param {Frame} frame @param {Locate} locate @param {import("../editor/overlay.js").LevelChange[]} changes */
export function drawBadges(frame, locate, changes) {
  const { context, view, colours } = frame;
  const shown = changes.filter(({ cell }) => inSight(frame, ...locate(cell)));
  if (shown.length > MOST_BADGES) return false;
  const radius = clamp(0.36 * view.scale, 7, 13);
  context.font = `700 ${Math.round(1.4 * radius)}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.strokeStyle = colours.route;
  context.lineWidth = 1.5;
  for (const { cell, number, leaving, atEnd } of shown) {
    const [x, y] = locate(cell);
    const aside = atEnd ? 2.2 * radius : 0;
    context.beginPath();
    context.arc(x - aside, y, radius, 0, 2 * Math.PI);
    context.fillStyle = leaving ? colours.route : colours.rim;
    context.fill();
    context.stroke();
    context.fillStyle = leaving ? colours.rim : colours.route;
    context.fillText(String(number), x - aside, y + 0.5, 1.7 * radius);
  }
  return true;
}
