// Usage: npm run build && npm run bench -- overlap-size [--url URL] [--server-only] [--behaviors COUNT]
// Times the overlap map on 1,000 behaviors with 10,000 triggers. Exits with 1 if a limit is passed.
// --url takes a running sample studio in place of starting one. It is left full, so use a scratch data folder.
import { parseArgs } from "node:util";
import { quantile } from "simple-statistics";
import { z } from "zod";
import { browserDriver, type Driver, serverDriver } from "./overlap/drivers";
import { fillService, MOST_BEHAVIORS, SERVICE, saveService } from "./support/large-service";
import { StudioClient, type Watched } from "./support/studio-client";
import { printTable } from "./support/table";

const LIMITS_MS = { open: 5000, edit: 1000, frame: 34 };
const ZOOM_STEPS = { "1 px cells": 2, "labelled cells": 7, "numbered cells": 9 };
const REWORDINGS = ["Is it going to rain on Sunday?", "Who won the cup final?", "Tell me a joke about owls"];

const optionsSchema = z.object({
  url: z.url().optional(),
  "server-only": z.boolean().default(false),
  behaviors: z.coerce.number().int().min(2).max(MOST_BEHAVIORS).default(1000),
});

function row(title: string, ms: number, limit: number | undefined, note: string): string[] {
  const passed = limit === undefined || ms <= limit;
  if (!passed) process.exitCode = 1;
  return [title, `${Math.round(ms)} ms`, limit ? `${limit} ms${passed ? "" : ", MISSED"}` : "", note];
}

function stepRow(title: string, { ms, slowestMs, progressReports }: Watched<void>, limit?: number): string[] {
  const progress = progressReports > 0 ? `; progress moved ${progressReports} times` : "";
  return row(title, ms, limit, `Other requests waited at most ${Math.round(slowestMs)} ms${progress}`);
}

async function measure(studio: StudioClient, driver: Driver): Promise<string[][]> {
  await studio.embedderReady();
  const rows = [stepRow("First visit, embedding what is not cached", await studio.watch(driver.openMap))];

  // A new worker and a new version of the workspace leave nothing cached but the vectors on disk.
  await studio.call("/settings/embedder/restart", {});
  await studio.embedderReady();
  await saveService(studio, 1);
  rows.push(
    stepRow("Map and list, with only the vectors cached", await studio.watch(driver.openMap), LIMITS_MS.open),
  );
  rows.push(stepRow("Map and list again", await studio.watch(driver.openMap), LIMITS_MS.open));

  for (const [title, steps] of Object.entries(ZOOM_STEPS)) {
    const frames = await driver.pan?.(steps);
    if (!frames) continue;
    const note = `Median ${quantile(frames, 0.5).toFixed(1)} ms`;
    rows.push(row(`Panning ${title}, 95th-percentile frame`, quantile(frames, 0.95), LIMITS_MS.frame, note));
  }
  for (const [place, wording] of REWORDINGS.entries()) {
    const edit = await studio.watch(await driver.prepareEdit(wording));
    rows.push(stepRow(`Edit ${place + 1}, until the map has followed`, edit, LIMITS_MS.edit));
  }
  return rows;
}

const { values } = parseArgs({
  options: { url: { type: "string" }, "server-only": { type: "boolean" }, behaviors: { type: "string" } },
});
const options = optionsSchema.parse(values);
const studio = options.url ? await StudioClient.join(options.url) : await StudioClient.start();
try {
  await fillService(studio, options.behaviors);
  const driver = await (options["server-only"] ? serverDriver : browserDriver)(studio, SERVICE);
  const rows = await measure(studio, driver).finally(driver.close);
  console.log(
    `${options.behaviors} behaviors, ${options["server-only"] ? "requests alone" : "in Chromium"}\n`,
  );
  printTable(["Step", "Time", "Limit", "Note"], rows);
} finally {
  await studio.stop();
}
