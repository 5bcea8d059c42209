// The dialog that generates a maze, or starts an empty grid to draw on.
import { el } from "../dom.js";
import { EAST, emptyMaze, NORTH, SOUTH, toWire, WEST } from "../maze.js";
import { field, row, select, Sheet, valueOf, whole } from "./forms.js";
import { capital, number } from "./words.js";

/** @type {Record<string, string>} */
const KINDS = {
  backtracker: "long, winding corridors",
  wilson: "every maze equally likely",
  kruskal: "many short dead ends",
  prim: "branches from the middle",
  division: "rooms and long walls",
  noise: "scattered blocks",
  tower: "trampolines and trapdoors",
};

/**
 * @param {import("./opener.js").About} about
 * @param {import("./opener.js").Opener} opener
 * @returns {() => void} shows the dialog
 */
export function generateDialog({ generators, limits }, opener) {
  const kinds = generators.map((name) => [name, capital(name) + (KINDS[name] ? `: ${KINDS[name]}` : "")]);
  const kind = select([...kinds, ["", "Empty grid: draw your own"]]);
  kind.autofocus = true;
  const sides = [1, 15, 21].map((value) => whole(1, { value, required: true }));
  const [braid, density] = [0, 30].map((value) => whole(0, { value, max: 100, required: true }));
  const difficulty = select([["", "Any"], ...["easy", "medium", "hard"].map((name) => [name, capital(name)])]);
  const seed = whole(0, { placeholder: "any" });
  const [braidField, densityField] = [field("Loops, %", braid), field("Blocks, %", density)];
  const options = row(braidField, densityField, field("Difficulty", difficulty), field("Seed", seed));

  function showOptions() {
    options.hidden = !kind.value;
    braidField.hidden = braid.disabled = kind.value === "noise";
    densityField.hidden = density.disabled = !braid.disabled;
    if (kind.value === "tower" && sides[0].value === "1") sides[0].value = "3";
  }
  kind.onchange = showOptions;
  showOptions();

  /** @param {AbortSignal} signal */
  async function generate(signal) {
    const box = sides.map((side) => side.valueAsNumber);
    const shape = box[0] === 1 && kind.value !== "tower" ? box.slice(1) : box;
    opener.refuseTooLarge(shape);
    if (!kind.value) {
      const maze = emptyMaze(shape);
      // Levels are joined only where a trampoline or trapdoor is drawn.
      if (maze.levels > 1) maze.exits = new Uint8Array(maze.blocked.length).fill(NORTH | SOUTH | WEST | EAST);
      return opener.show({ maze: toWire({ ...maze, start: 0, goals: [maze.blocked.length - 1] }) }, "My maze");
    }
    const share = braid.disabled ? { density: density.valueAsNumber / 100 } : { braid: braid.valueAsNumber / 100 };
    const body = { shape, algorithm: kind.value, seed: valueOf(seed), difficulty: difficulty.value || null, ...share };
    return opener.open("generate", body, `${capital(kind.value)}, seed`, signal);
  }

  const content = [
    field("Kind", kind),
    row(...["Levels", "Rows", "Columns"].map((name, axis) => field(name, sides[axis]))),
    options,
    el("p", { class: "muted" }, `Up to ${number(limits.max_cells)} cells. The same seed gives the same maze again.`),
  ];
  /** @type {Sheet} */
  const sheet = new Sheet("New maze", content, { action: "Create", onsubmit: () => sheet.attempt(generate) });
  return () => sheet.show();
}
