import { byId } from "../lib/dom.js";
import { prefetchTicket } from "../lib/seating.js";
import { goToTable, savedPace } from "./open-table.js";

const playNow = byId("play-now");
playNow.addEventListener("click", () =>
  goToTable(playNow, "/api/tables", { bots: 3, level: "casual", pace: savedPace() }),
);
prefetchTicket();

byId("rename").addEventListener("click", async () => {
  const { askName } = await import("../options/player.js");
  askName(() => location.reload());
});
