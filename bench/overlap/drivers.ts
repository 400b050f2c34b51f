import type { Page } from "@playwright/test";
import type { PairDetail } from "@/lib/quality/overlap/pair-detail";
import type { PairList } from "@/lib/quality/overlap/pair-list";
import type { OverlapMap } from "@/lib/quality/overlap/service-view";
import { signedInPage } from "../support/signed-in-page";
import type { StudioClient } from "../support/studio-client";

const PAN_STEPS = 120;
const TYPING_MS = 4000;

/** The steps that are timed, done in a browser or by their requests alone. */
export interface Driver {
  /** Resolves when the map and the list are there. */
  openMap(): Promise<void>;
  /** The time between frames, in ms, while the map is dragged at this many steps of zoom. */
  pan?(zoomSteps: number): Promise<number[]>;
  /** Gets ready to reword a trigger of the worst pair. What it gives saves that, and waits for the new map and list. */
  prepareEdit(wording: string): Promise<() => Promise<void>>;
  close(): Promise<void>;
}

export function serverDriver(studio: StudioClient, service: string): Driver {
  async function load(): Promise<[PairList, string]> {
    const { threshold } = await studio.call<OverlapMap>(`/overlap/map?service=${service}`);
    const query = `service=${service}&threshold=${threshold}`;
    return [await studio.call<PairList>(`/overlap/pairs?${query}`), query];
  }
  return {
    openMap: async () => void (await load()),
    async prepareEdit(wording): Promise<() => Promise<void>> {
      const [{ open }, query] = await load();
      const pair = `/overlap/pair?${query}&a=${open[0]?.a.id}&b=${open[0]?.b.id}`;
      const { a, overlap } = await studio.call<PairDetail>(pair);
      const triggers = a.content.conversation_triggers.map((old) =>
        old === overlap.a.trigger ? wording : old,
      );
      return async () => {
        await studio.call("/overlap/triggers", { edits: [{ id: a.id, base_version: a.version, triggers }] });
        await Promise.all([load(), studio.call(pair)]);
      };
    },
    close: async () => {},
  };
}

function nextFrames(page: Page, count: number): Promise<number[]> {
  return page.evaluate(async (frames) => {
    const times: number[] = [];
    while (times.length <= frames) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, frame) => time - (times[frame] ?? 0));
  }, count);
}

export async function browserDriver(studio: StudioClient, service: string): Promise<Driver> {
  const { page, close } = await signedInPage(studio);
  const map = page.getByRole("application", { name: "Overlap map" });
  const worst = page.locator('ol[aria-label="Pairs to settle"] > li:first-child > button');
  const answered = async (route: string): Promise<unknown> =>
    (await page.waitForResponse(new RegExp(`/overlap/${route}\\?`))).finished();

  return {
    async openMap(): Promise<void> {
      await page.goto(`/overlap?service=${service}&list=open`);
      await page.locator("canvas").waitFor();
      await page.getByText("so far, the protected ones first").waitFor({ state: "hidden" });
      await worst.waitFor();
      await nextFrames(page, 1);
    },
    async pan(zoomSteps): Promise<number[]> {
      await map.press("0");
      for (let step = 0; step < zoomSteps; step++) await map.press("+");
      await map.hover({ position: { x: 400, y: 400 } });
      await page.mouse.down();
      const frames = nextFrames(page, PAN_STEPS);
      await page.mouse.move(300, 250, { steps: PAN_STEPS });
      await page.mouse.up();
      return frames;
    },
    async prepareEdit(wording): Promise<() => Promise<void>> {
      if (page.url().includes("&a=")) await page.getByRole("button", { name: "All pairs" }).click();
      await worst.click();
      await page.getByRole("button", { name: "Reword" }).first().click();
      await page.getByLabel("New wording").fill(wording);
      // Opening a pair runs its sample message, which is over by the time a person has typed.
      await page.waitForTimeout(TYPING_MS);
      return async () => {
        await Promise.all([
          answered("map"),
          answered("pairs"),
          answered("pair"),
          page.keyboard.press("Enter"),
        ]);
        await nextFrames(page, 2);
      };
    },
    close,
  };
}
