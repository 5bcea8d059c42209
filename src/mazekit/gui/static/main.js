// Joins the header's buttons to the tabs.
import { call } from "./api.js";
import { byId, dismissErrors, notify } from "./dom.js";
import { LazorsPage } from "./lazors/page.js";
import { practiceDialog } from "./mouse/practice.js";
import { watchConnection } from "./shell/connection.js";
import { examplesDialog } from "./shell/examples.js";
import { acceptFiles } from "./shell/files.js";
import { generateDialog } from "./shell/generate.js";
import { MazePage } from "./shell/maze_page.js";
import { Opener } from "./shell/opener.js";
import { pasteDialog } from "./shell/paste.js";
import { showRecentDialog } from "./shell/recent.js";
import { showSaveDialog } from "./shell/save.js";
import { Tabs } from "./shell/tabs.js";
import { startTheme } from "./shell/theme.js";
import { sentence } from "./shell/words.js";

/** @returns {Promise<import("./shell/opener.js").About>} once the server answers */
async function askAbout() {
  for (;;) {
    try {
      return await call("about", {});
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

startTheme();
watchConnection();

const about = await askAbout();
const variables = Object.entries(about.colours).map(([name, value]) => `--${name}: ${value};`);
document.styleSheets[0].insertRule(`:root { ${variables.join(" ")} }`); // a rule, which the dark theme can outrank
const mazes = new MazePage(about);
const lazors = new LazorsPage(byId("lazors-host"), about.limits.max_board_side);
/** @type {Promise<import("./routing/page.js").RoutingPage> | undefined} */
let routing;
/** Loaded on first use, so that it costs the other tabs nothing. */
const routingPage = () => (routing ??= import("./routing/page.js").then(({ RoutingPage }) => new RoutingPage(byId("routing"), about)));
const tabs = new Tabs((name) => {
  opener.expectsNets = name === "routing";
  if (name === "lazors") void lazors.start();
  if (name === "routing") void routingPage().then((page) => page.start());
});

const opener = new Opener(about.limits, async (reply, name) => {
  if (reply.kind === "board") {
    dismissErrors();
    tabs.show("lazors");
    await lazors.start();
    lazors.load(reply.board, name, reply.grid);
  } else if (reply.kind === "nets") {
    dismissErrors();
    (await routingPage()).load(reply, name);
    tabs.show("routing");
  } else {
    tabs.show("mazes");
    mazes.load(reply, name);
  }
});

const paste = pasteDialog(about, opener);
byId("show-examples").onclick = examplesDialog(about, opener);
byId("show-recent").onclick = () =>
  showRecentDialog(async (entry) => {
    tabs.show({ maze: "mazes", board: "lazors", nets: "routing" }[entry.kind]);
    const page = entry.kind === "nets" ? await routingPage() : { maze: mazes, board: lazors }[entry.kind];
    if ("start" in page) await page.start();
    await page.autosave.open(entry);
  });
byId("show-generate").onclick = generateDialog(about, opener);
mazes.mouse.onpractice = practiceDialog(opener);
byId("show-paste").onclick = () => paste();
byId("show-save").onclick = () => showSaveDialog(mazes);
acceptFiles(opener, paste);

if (!(await mazes.restore())) {
  // Not by the opener, where it would outrank a file that the user chose meanwhile.
  await call("read", { example: "hedge" })
    .then((reply) => mazes.loaded || mazes.load(reply, "Hedge"))
    .catch((error) => notify(sentence(error), "error"));
}
mazes.onedit = () => opener.cancel();
tabs.restore();
