// The dialog that generates a maze, or starts an empty grid to draw on.
import { call } from "../api.js";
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
  "growing-tree": "between winding and branching",
  "hunt-and-kill": "long corridors, few dead ends",
  eller: "made a row at a time",
  sidewinder: "runs along the rows",
  "binary-tree": "slants towards one corner",
  noise: "scattered blocks",
  tower: "trampolines and trapdoors",
};

/** @param {string[]} names @returns {string[][]} */
const titled = (names) => names.map((name) => [name, capital(name)]);

/** Keeps the choice, if it is still there. @param {HTMLSelectElement} menu @param {string[][]} options */
function offer(menu, options) {
  const value = menu.length ? menu.value : null;
  menu.replaceChildren(...select(options).options);
  menu.selectedIndex = Math.max(0, options.findIndex(([name]) => name === value));
}

/** A control that is hidden is disabled too, so that it is neither checked nor sent.
 * @param {HTMLInputElement | HTMLSelectElement} control @param {boolean} shown */
function show(control, shown) {
  control.disabled = !shown;
  control.parentElement?.toggleAttribute("hidden", !shown);
}

/**
 * @param {import("./opener.js").About} about
 * @param {import("./opener.js").Opener} opener
 * @returns {() => void} shows the dialog
 */
export function generateDialog({ tilings, generator_options: optionsOf, ends: endNames, limits }, opener) {
  const cells = select(tilings.map(({ name, adjective }) => [name, capital(adjective)]));
  const [kind, outline, ends] = [select([]), select([]), select(titled(endNames))];
  kind.autofocus = true;
  const [levels, rows, cols, rings, side] = [1, 15, 21, 12, 15].map((value) => whole(1, { value, required: true }));
  const [braid, density, crossings, newest] = [0, 30, 50, 50].map((value) => whole(0, { value, max: 100, required: true }));
  const difficulty = select([["", "Any"], ...titled(["easy", "medium", "hard"])]);
  const seed = whole(0, { placeholder: "any" });
  const limit = el("p", { class: "muted" });
  const content = [
    row(field("Cells", cells), field("Outline", outline)),
    field("Kind", kind),
    row(field("Levels", levels), field("Rows", rows), field("Columns", cols), field("Rings", rings), field("Cells a side", side)),
    row(field("Loops, %", braid), field("Blocks, %", density), field("Crossings, %", crossings), field("From the newest, %", newest)),
    row(field("Ends", ends), field("Difficulty", difficulty), field("Seed", seed)),
    limit,
  ];

  function showOptions() {
    const { name, generators, outlines } = tilings[cells.selectedIndex];
    const kinds = generators.map((name) => [name, capital(name) + (KINDS[name] ? `: ${KINDS[name]}` : "")]);
    offer(kind, name === "weave" ? kinds : [...kinds, ["", "Empty grid: draw your own"]]);
    offer(outline, [["", "Rectangle"], ...titled(outlines)]);
    const takes = (/** @type {string} */ option) => Boolean(optionsOf[kind.value]?.includes(option));
    show(outline, outlines.length > 0 && (!kind.value || takes("mask")));
    show(rings, name === "round");
    show(side, !outline.disabled && Boolean(outline.value));
    show(levels, name === "square" && side.disabled);
    for (const control of [rows, cols]) show(control, rings.disabled && side.disabled);
    for (const [option, control] of Object.entries({ braid, density, newest })) show(control, takes(option));
    show(crossings, name === "weave");
    for (const control of [ends, difficulty, seed]) show(control, Boolean(kind.value));
    if (kind.value === "tower" && levels.value === "1") levels.value = "3";
    const most = name === "square" ? limits.max_cells : limits.max_tiled_cells / (name === "weave" ? 2 : 1);
    limit.textContent = `${rings.disabled ? `Up to ${number(most)} cells. ` : ""}The same seed gives the same maze again.`;
  }
  cells.onchange = kind.onchange = outline.onchange = showOptions;
  showOptions();

  /** @param {AbortSignal} signal */
  async function generate(signal) {
    const stacked = !levels.disabled && (levels.valueAsNumber > 1 || kind.value === "tower");
    const shape = [...(stacked ? [levels] : []), rows, cols].map((input) => input.valueAsNumber);
    const size = [rings, side].find((input) => !input.disabled)?.valueAsNumber;
    if (!size) opener.refuseTooLarge(shape);
    const ground = { ...(size ? { size } : { shape }), tiling: cells.value, outline: (!outline.disabled && outline.value) || null };
    if (!kind.value) return opener.show(cells.value === "square" && !size ? emptySquares(shape) : await emptyTiles(ground, signal), "My maze");
    const shown = Object.entries({ braid, density, crossings, newest }).filter(([, input]) => !input.disabled);
    const shares = Object.fromEntries(shown.map(([option, input]) => [option, input.valueAsNumber / 100]));
    const body = { ...ground, ...shares, algorithm: kind.value, ends: ends.value, seed: valueOf(seed), difficulty: difficulty.value || null };
    return opener.open("generate", body, `${capital(kind.value)}, seed`, signal);
  }

  /** @type {Sheet} */
  const sheet = new Sheet("New maze", content, { action: "Create", onsubmit: () => sheet.attempt(generate) });
  return () => sheet.show();
}

/** @param {number[]} shape */
function emptySquares(shape) {
  const maze = emptyMaze(shape);
  // Levels are joined only where a trampoline or trapdoor is drawn.
  if (maze.levels > 1) maze.exits = new Uint8Array(maze.blocked.length).fill(NORTH | SOUTH | WEST | EAST);
  return { maze: toWire({ ...maze, start: 0, goals: [maze.blocked.length - 1] }) };
}

/** Only the server knows a tiling's box and ends, so this is a maze of its making, without the walls.
 * @param {object} ground @param {AbortSignal} signal */
async function emptyTiles(ground, signal) {
  const { maze, geometry } = await call("generate", { ...ground, seed: 0 }, { signal });
  return { maze: { ...maze, exits: null }, geometry };
}
