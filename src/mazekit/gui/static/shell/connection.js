// Says that the server has stopped, and takes that back everywhere once it runs again.
import { NOT_RUNNING, onConnection } from "../api.js";
import { byId } from "../dom.js";

export function watchConnection() {
  onConnection((online) => {
    byId("offline").hidden = online;
    if (!online) return;
    const outdated = (/** @type {string} */ selector) =>
      [...document.querySelectorAll(selector)].filter((note) => note.textContent?.toLowerCase().includes(NOT_RUNNING));
    for (const toast of outdated(".toast")) toast.remove();
    for (const problem of outdated(".problem")) problem.replaceChildren();
  });
}
