// Usage: npm run build && npm run bench -- ten-times [--analysis-only]
// Opens the main pages in Chromium at the usual size and at ten times that, and compares time and memory.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "@playwright/test";
import ordinary from "@/lib/domain/ordinary-messages.json";
import { median } from "./selection/timing";
import { fillService, generateBehaviors, SERVICE } from "./support/large-service";
import { signedInPage } from "./support/signed-in-page";
import { StudioClient } from "./support/studio-client";
import { printTable } from "./support/table";

const USUAL = { behaviors: 150, turns: 50 };
const TENFOLD = { behaviors: 1500, turns: 500 };
const CONVERSATION = "long";
const EDITOR = `/behaviors/${SERVICE}-0`;
const PAGES = {
  Library: "/behaviors",
  Editor: EDITOR,
  Service: `/services/${SERVICE}`,
  Overlap: `/overlap?service=${SERVICE}`,
  Findings: "/findings",
  Conduct: `/services/${SERVICE}/conduct`,
  Changes: "/changes",
  Conversation: `/playground/${CONVERSATION}`,
};

/** The pages that compare triggers: the requests that they wait for, and what shows that first results are there. */
const ANALYSES = {
  Editor: {
    requests: ["/findings/drafts/"],
    shown: "text=/^Checking: |^\\d+ findings?/",
  },
  Overlap: { requests: ["/overlap/map", "/overlap/pairs"], shown: "canvas" },
  Findings: { requests: ["/studio/findings"], shown: "text=/Gaps and wording are checked|Waive several/" },
};
const PATIENCE = { timeout: 600_000 };
const QUIET_MS = 1_500;

type Figures = Map<string, number>;

/** Triggers and ordinary talk in turn, so that behaviors keep starting and fading. Gives each turn's time. */
async function talk(studio: StudioClient, size: typeof USUAL): Promise<number[]> {
  const behaviors = generateBehaviors(size.behaviors);
  const times: number[] = [];
  for (let turn = 0; turn < size.turns; turn++) {
    const text =
      turn % 2 ? ordinary.messages[turn % ordinary.messages.length] : `So, ${behaviors[turn]?.name}?`;
    const started = performance.now();
    const body = { text, after_turn: turn, service_id: SERVICE };
    const events = await (await studio.send(`/conversations/${CONVERSATION}/turns`, body)).text();
    if (!events.includes('"type":"saved"')) throw new Error(`Turn ${turn + 1} failed: ${events.slice(-300)}`);
    times.push(performance.now() - started);
  }
  return times;
}

/** Until the page has its heading, and nothing on it is loading. */
async function visit(page: Page, path: string): Promise<number> {
  const started = performance.now();
  await page.goto(path);
  await page.locator("h1").waitFor();
  await page.waitForFunction(
    () => !document.querySelector('[role="status"][aria-label="Loading"], .animate-spin'),
  );
  return performance.now() - started;
}

/** From the library, as a link would go there, so that starting the browser's app is not counted. */
async function analyse(page: Page, name: keyof typeof ANALYSES): Promise<{ first: number; all: number }> {
  const { requests, shown } = ANALYSES[name];
  await visit(page, PAGES.Library);
  const started = performance.now();
  const answers = requests.map(async (part) =>
    (await page.waitForResponse((one) => one.url().includes(part), PATIENCE)).finished(),
  );
  await page.evaluate(`window.next.router.push(${JSON.stringify(PAGES[name])})`);
  await page.locator(shown).first().waitFor(PATIENCE);
  const first = performance.now() - started;
  await Promise.all(answers);
  return { first, all: performance.now() - started };
}

/** Every answer of the server, uncompressed, from a save in the open editor until it is quiet again. */
async function kilobytesAfterSave(page: Page): Promise<number> {
  let [sizes, lastAsked] = [[] as Promise<number>[], 0];
  const sizeOf = async (request: Request): Promise<number> =>
    (await (await request.response())?.body())?.length ?? 0;
  function count(request: Request): void {
    if (!request.url().includes("/api/")) return;
    sizes.push(sizeOf(request).catch(() => 0));
    if (!request.url().endsWith("/status")) lastAsked = performance.now();
  }
  async function untilQuiet(): Promise<number[]> {
    do {
      await Promise.all(sizes);
      await sleep(QUIET_MS);
    } while (performance.now() - lastAsked < QUIET_MS);
    return Promise.all(sizes);
  }
  page.on("request", count);
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("cancel an invoice");
  await untilQuiet();
  sizes = [];
  await page.getByRole("button", { name: /^Save/ }).first().click();
  await page.getByText("Saved as version 2").waitFor(PATIENCE);
  const bytes = (await untilQuiet()).reduce((sum, size) => sum + size, 0);
  page.off("request", count);
  return bytes / 1_000;
}

async function heapMb(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  return (await session.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
}

async function measure(size: typeof USUAL): Promise<Figures> {
  const figures: Figures = new Map();
  const studio = await StudioClient.start();
  const { page, close } = await signedInPage(studio);
  try {
    await fillService(studio, size.behaviors);
    await studio.embedderReady();
    for (const name of ["Editor", "Overlap", "Findings"] as const) {
      const { first, all } = await analyse(page, name);
      figures.set(`${name}, first results (ms)`, first).set(`${name}, all results (ms)`, all);
      if (name === "Editor") figures.set("Sent after one save (KB)", await kilobytesAfterSave(page));
    }
    if (process.argv.includes("--analysis-only")) return figures;
    figures.set("A turn, among the last 20 (ms)", median((await talk(studio, size)).slice(-20)));
    let heap = 0;
    for (const [name, path] of Object.entries(PAGES)) {
      figures.set(`${name}, loaded afresh (ms)`, await visit(page, path));
      heap = Math.max(heap, await heapMb(page));
    }
    const { memoryMb, dataMb } = studio.footprint();
    return figures
      .set("The largest page heap (MB)", heap)
      .set("Server memory (MB)", memoryMb)
      .set("Data folder (MB)", dataMb);
  } finally {
    await close();
    await studio.stop();
  }
}

const [usual, tenfold] = [await measure(USUAL), await measure(TENFOLD)];
printTable(
  [
    "Measure",
    ...[USUAL, TENFOLD].map(({ behaviors, turns }) => `${behaviors} behaviors, ${turns} turns`),
    "Growth",
  ],
  [...usual].map(([name, small]) => {
    const large = tenfold.get(name) ?? Number.NaN;
    return [name, small.toFixed(0), large.toFixed(0), `${(large / small).toFixed(1)}x`];
  }),
);
