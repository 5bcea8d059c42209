// Cells and results in words, for captions and screen readers.
import { geometryOf } from "../geometry.js";
import { hasExit, isSolid, placeOf } from "../maze.js";
import { counted } from "../shell/words.js";
import { neighbour } from "./edits.js";
import { shortNumber } from "./labels.js";

/** @param {import("../maze.js").Maze} maze @param {number} index @param {boolean} onRoute */
export function describeCell(maze, index, onRoute) {
  const [level, row, col] = placeOf(maze, index);
  const { levels, sideNames, flatSides } = geometryOf(maze);
  const facts = [];
  if (maze.start === index) facts.push("start");
  if (maze.goals.includes(index)) facts.push("goal");
  if (isSolid(maze, index)) facts.push("block");
  else {
    if (onRoute) facts.push("on the route");
    if (maze.costs && maze.costs[index] !== 1) facts.push(`cost ${shortNumber(maze.costs[index])}`);
    sideNames.forEach((name, direction) => {
      const other = neighbour(maze, index, direction);
      if (other === null || isSolid(maze, other)) return;
      const [there, back] = [hasExit(maze, index, direction), hasExit(maze, other, direction ^ 1)];
      if (!flatSides.includes(direction)) {
        if (there) facts.push(`way ${name}`);
      } else if (!there) facts.push(back ? `one way from ${name}` : `wall ${name}`);
      else if (!back) facts.push(`one way ${name}`);
      const cost = maze.moveCosts?.[index * 2 * maze.shape.length + direction] ?? 1;
      if (there && cost !== 1) facts.push(`${name} costs ${shortNumber(cost)}`);
    });
  }
  return `${levels > 1 ? `Level ${level}, row` : "Row"} ${row}, column ${col}: ${facts.join(", ") || "open"}`;
}

/** @param {import("../maze.js").Result} result @param {number | null} step */
export function describeResult({ moves, cost, length, explored, visited, status }, step) {
  if (step !== null && visited && step < visited.length) return `${counted(step, "cell")} explored`;
  if (length) return `length ${shortNumber(length)}`;
  const facts = [status === "unknown" ? "undecided" : moves === null ? "no route" : counted(moves, "move")];
  if (cost !== null && cost !== moves) facts.push(`cost ${shortNumber(cost)}`);
  if (explored !== null) facts.push(`${counted(explored, "cell")} explored`);
  return facts.join(" · ");
}
