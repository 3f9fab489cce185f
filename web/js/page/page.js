/** The loop: an input becomes a message, and Python's reply is put on the page. */

import { Autosave } from "./autosave.js";
import { element, fitBars, patch } from "./dom.js";
import { download, openFile, watchFiles } from "./files.js";
import { watchInput } from "./input.js";
import { BattleMap } from "./map.js";
import * as pictures from "./pictures.js";
import { followAddress } from "./routes.js";
import * as shelf from "./shelf.js";
import { newId, newSeed } from "./storage.js";
import { watchTips } from "./tips.js";

/** @import {Send} from "./types.js" */

/**
 * Resolves once the first screen is shown.
 * @param {Send} ask Python.
 */
export async function run(ask) {
  let title = "";
  /** @type {Send} */
  const send = async (message) => {
    const reply = await ask(message);
    const { dataset } = document.documentElement;
    if (reply.store) autosave.add(reply.store);
    if (reply.screen) dataset.screen = reply.screen;
    if (reply.battle) nameBattle(reply.battle, ["open", "new"].includes(message.do));
    if (reply.title || reply.screen) {
      title = reply.title ?? title;
      document.title = dataset.screen === "battle" ? `${title} · Rangeband` : "Rangeband";
    }
    if (reply.regions) patch(reply.regions);
    if (reply.download) download(reply.download);
    for (const part of parts) part.show(reply);
    map.show(reply);
    return reply;
  };
  const autosave = new Autosave(send);
  const map = new BattleMap(send);
  const parts = [shelf.connect(send), pictures.connect(send)];
  const follow = () => autosave.idle.then(() => followAddress(send));
  /** @param {Record<string, string>} query */
  const go = (query) => {
    history.pushState(null, "", `?${new URLSearchParams(query)}`);
    return follow();
  };

  watchInput(send, {
    ...map.actions,
    ...Object.assign({}, ...parts.map((part) => part.actions)),
    create: (ruleset) => send({ do: "new", id: newId(), seed: newSeed(), ruleset }),
    start: () => go({}),
    scenario: (scenario) => go({ scenario }),
    battle: (battle) => go({ battle }),
    pick: () => element("file").click(),
  });
  watchFiles(async (file) => (await pictures.takeFile(send, file)) || openFile(send, file, file.name));
  watchTips();
  addEventListener("popstate", follow);
  addEventListener("resize", fitBars);
  document.fonts.addEventListener("loadingdone", fitBars);
  await follow();
}

/**
 * Makes the address name the open battle, so that a reload resumes it.
 * @param {string} id
 * @param {boolean} opened From a file, so that Back should return to what was open before.
 */
function nameBattle(id, opened) {
  const fromScenario = new URLSearchParams(location.search).has("scenario");
  if (opened && !fromScenario) history.pushState(null, "", `?battle=${id}`);
  else history.replaceState(null, "", `?battle=${id}`);
}
