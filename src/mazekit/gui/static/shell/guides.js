// The radius's margin and the flow's arrows. They are asked for apart from the route, since they need no start,
// and the margin matters most when it has swallowed an end.
import { call, fromBase64 } from "../api.js";
import { NO_GUIDES } from "../editor/overlay.js";
import { sentence } from "./words.js";

/**
 * @param {{goals: unknown}} maze in its wire form
 * @param {import("./route_options.js").Chosen} options
 * @param {AbortSignal} signal
 * @returns {Promise<import("../editor/overlay.js").Guides>}
 */
export async function fetchGuides(maze, { radius, max_cost, flow }, signal) {
  const guides = { ...NO_GUIDES };
  try {
    if (radius) {
      const { margin } = await call("margin", { maze, radius }, { signal });
      guides.margin = new Uint8Array(fromBase64(margin));
    }
    if (flow && maze.goals) {
      const { steps, next } = await call("flow", { maze, radius, max_cost }, { signal });
      if (next) guides.next = new Int32Array(fromBase64(next));
      else guides.steps = new Int8Array(fromBase64(steps));
    }
  } catch (error) {
    guides.refusal = sentence(error);
  }
  return guides;
}
