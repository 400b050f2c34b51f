import { openDatabase } from "@/db/database";
import { behaviorStore } from "@/db/version-store";
import { packagePath } from "@/lib/config/paths";
import type { StudioClient } from "./studio-client";

export const SERVICE = "bench";

const THINGS =
  `invoice, passport, bicycle, mortgage, prescription, laptop, hotel booking, gym membership, parcel,
  password, pension, train ticket, water meter, wedding cake, parking permit, tax return, hearing aid, guitar lesson,
  roof survey, library card, dental plan, phone contract, visa application, boiler, gift voucher, school report,
  car lease, pet insurance, blood test, solar panel, domain name, theatre seat, student loan, fishing licence,
  sofa order, payslip, smoke alarm, rail pass, storage unit, newspaper subscription, birth certificate, camera lens,
  ferry crossing, heat pump, mattress, office chair, savings bond, ski helmet, tenancy deposit, washing machine,
  eye exam, burglar alarm, cookery course, football shirt, garden shed, museum membership, piano, router, suitcase,
  wheelchair`.split(/,\s+/);

const NEEDS =
  `cancel, renew, pay for, find, replace, upgrade, complain about, get a refund for, transfer, print,
  insure, repair, pause, sell, register, understand, share, correct, collect, postpone, unlock, translate, photograph,
  donate, verify`.split(/,\s+/);

export const MOST_BEHAVIORS = THINGS.length * NEEDS.length;

function triggersFor(need: string, thing: string): string[] {
  return [
    `${need} ${thing}`,
    `How do I ${need} my ${thing}?`,
    `I would like to ${need} the ${thing}`,
    `Can you help me ${need} a ${thing}?`,
    `Is there any way to ${need} this ${thing} today?`,
    `Nobody told me how to ${need} our ${thing}`,
    `My ${thing}: I need to ${need} it`,
    `Where do people go to ${need} their ${thing}?`,
    `Please ${need} that ${thing} for me`,
    `I tried to ${need} the ${thing} and it failed`,
  ];
}

/** Ten triggers each, from templates. They overlap far more than real ones do, which makes for a long list. */
export function generateBehaviors(count: number): { name: string; triggers: string[] }[] {
  return THINGS.flatMap((thing) =>
    NEEDS.map((need) => ({ name: `${need} ${thing}`, triggers: triggersFor(need, thing) })),
  ).slice(0, count);
}

export function saveService(studio: StudioClient, base_version: number): Promise<unknown> {
  const content = { name: SERVICE, description: `Generated for a benchmark (save ${base_version + 1})` };
  return studio.call(`/items/services/${SERVICE}/versions`, { content, base_version });
}

export async function fillService(studio: StudioClient, count: number): Promise<void> {
  await saveService(studio, 0);
  const items = generateBehaviors(count).map(({ name, triggers }, place) => ({
    id: `${SERVICE}-${place}`,
    content: {
      name,
      conversation_triggers: triggers,
      action: { instruction: `Offer to help with ${name}.` },
      applied_to_services: [SERVICE],
      tags: { category: "experience", domain: SERVICE, priority: "low" },
    },
  }));
  if (!studio.databaseFile) {
    for (const { id, content } of items)
      await studio.call(`/items/behaviors/${id}/versions`, { content, base_version: 0 });
    return;
  }
  const database = openDatabase(studio.databaseFile, packagePath("db", "migrations"));
  await behaviorStore.saveAll(
    database,
    items.map((item) => ({ ...item, author: "Benchmark", baseVersion: 0 })),
  );
  database.$client.close();
}
