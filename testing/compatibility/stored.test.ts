import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { describeVerdict } from "@/components/trace/wording";
import type { Turn } from "@/db/conversation-store";
import { copyDatabase, migrationsApplied } from "@/db/upgrade";
import { readEnvironment } from "@/lib/config/environment";
import type { Verdict } from "@/lib/domain/trace";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import { createApp } from "@/lib/http/app";
import { readBundleFile } from "@/lib/runtime/bundle-file";
import { verifyAudit } from "@/lib/shipping/audit/verify";
import { createStudio } from "@/lib/studio/create-studio";
import { replaceSigningKey } from "@/lib/studio/hosting/signing-key";
import { scratchFolder } from "@/testing/run-cli";
import { answer, startScriptedServer } from "@/testing/scripted-server";
import { selected, testEngine } from "@/testing/test-engine";

const { ask } = testEngine();
const FIXTURES = path.join(import.meta.dirname, "fixtures");
const EMERGENCY = "my chest is really tight and my left arm is numb";

function unpack(version: string, name: string) {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, gunzipSync(readFileSync(path.join(FIXTURES, version, `${name}.gz`))));
  return file;
}

async function open(file: string) {
  const studio = await createStudio(file, readEnvironment({}));
  onTestFinished(() => studio.close());
  const app = createApp(async () => studio);
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  const signedIn = await app.request("/api/studio/sample/sign-in", { ...post, body: '{"role":"admin"}' });
  const cookie = signedIn.headers.getSetCookie()[0].split(";")[0];
  const get = async (route: string) => (await app.request(route, { headers: { cookie } })).json();
  return { studio, app, post, cookie, get };
}

// Each folder is the sample workspace, as `backup` and `bundle --service coach` wrote it in that version or commit.
// Its keys were made for this fixture, and guard nothing.
describe.each(readdirSync(FIXTURES))("what %s stored", (version) => {
  const unpacked = (name: string) => unpack(version, name);

  test("the database opens whole, with its audit log intact", async () => {
    const { studio, app, post, cookie, get } = await open(unpacked("studio.db"));
    expect(await verifyAudit(studio)).toMatchObject({ ok: true, problems: [] });
    expect((await get("/api/v1/changes")).data).toHaveLength(1);
    const { data: conversations } = await get("/api/studio/conversations");
    expect(conversations).toHaveLength(1);
    const talk = `/api/studio/conversations/${conversations[0].id}`;
    const { turns } = await get(talk);
    const verdicts: Verdict[] = turns.flatMap(({ trace }: Turn) => trace.selection.verdicts);
    expect(verdicts.some(({ confidence }) => confidence)).toBe(true);
    for (const verdict of verdicts) expect(describeVerdict(verdict)).not.toMatch(/undefined|NaN/);
    const next = JSON.stringify({ text: EMERGENCY, after_turn: turns.length, service_id: "coach" });
    await (
      await app.request(`${talk}/turns`, { ...post, headers: { ...post.headers, cookie }, body: next })
    ).text();
    expect((await get(talk)).turns[turns.length].trace.selection.mode).toBe("OVERWRITE");
    expect(await get("/api/studio/releases/1")).toMatchObject({ engine: 1 });
    const body = JSON.stringify({ service: "coach", messages: [{ role: "user", text: EMERGENCY }] });
    const turn = await app.request("/api/v1/turns", { ...post, headers: { ...post.headers, cookie }, body });
    expect(await turn.json()).toMatchObject({ release: { number: 1 }, behaviors: ["medical-emergency"] });
  });

  test("retention and deletions reach the copies of an upgrade and a restore, which stay as old as they were", async () => {
    const file = unpacked("studio.db");
    const old = new Sqlite(file);
    const now = new Date().toISOString();
    old.prepare("insert into batches values (99, 'a.csv', 'coach', 'a', ?, 1, '[]', 'done', null)").run(now);
    const said = { expired: "2020-01-01T00:00:00.000Z", erased: now, batched: now, kept: now };
    for (const [id, at] of Object.entries(said)) {
      const traffic = id === "batched" ? "batch:99:live" : "live";
      const { lastInsertRowid } = old
        .prepare(`insert into decisions (id, at, traffic, source, service_id, conversation_id, turn, selector, engine_ms, near_miss, behaviors)
          values (?, ?, ?, 'rest', 'coach', ?, 1, 'local', 1, 0, '[]')`)
        .run(id, at, traffic, id);
      old
        .prepare("insert into decision_texts values (?, ?, 'coach', ?)")
        .run(lastInsertRowid, traffic, JSON.stringify({ messages: [{ role: "user", text: `words-${id}` }] }));
    }
    const [migrations, talk] = [
      migrationsApplied(old),
      old.prepare("select id from conversations").pluck().get(),
    ];
    old.close();
    const { studio, app, cookie } = await open(file);
    const copies = [`${file}.before-upgrade-${migrations}`, `${file}.before-restore-1`];
    copyDatabase(studio.database.$client, copies[1]);
    const wordsIn = (copy: string) =>
      Object.keys(said).filter((id) => readFileSync(copy).includes(`words-${id}`));
    expect(wordsIn(copies[0])).toHaveLength(4);

    await studio.recorder.prune();
    for (const route of ["v1/conversations/erased", "studio/batches/99", `studio/conversations/${talk}`])
      expect((await app.request(`/api/${route}`, { method: "DELETE", headers: { cookie } })).ok).toBe(true);
    expect(copies.map(wordsIn)).toEqual([["kept"], ["kept"]]);
    const copy = new Sqlite(copies[0]);
    expect([migrationsApplied(copy), copy.prepare("select id from conversations").all()]).toEqual([
      migrations,
      [],
    ]);
    copy.close();
  });

  test("the bundle's signature holds, and it runs", async () => {
    const bundle = await readBundleFile(unpacked("coach.bundle.json"), []);
    expect(selected(await ask({ ...bundle, services: [bundle.service] }, EMERGENCY))).toEqual([
      "medical-emergency",
    ]);
  });
});

// This one had served live turns too. `answers.json` is what its API listed, and `workspace.yaml` its export.
describe("nothing is missing from what 50674d7 wrote:", () => {
  const unpacked = (name: string) => unpack("50674d7", name);
  const parsed = (name: string) => JSON.parse(readFileSync(unpacked(name), "utf8"));
  const contents = (items: readonly { id: string; content: object }[]) =>
    Object.fromEntries(items.map(({ id, content }) => [id, content]));

  test("the database keeps every row, and the API lists what it did", async () => {
    const old = new Sqlite(unpacked("studio.db"));
    onTestFinished(() => void old.close());
    const { studio, get } = await open(unpacked("studio.db"));
    for (const table of old.prepare("select name from sqlite_master where type = 'table'").pluck().all()) {
      const count = (database: Sqlite.Database) =>
        Number(database.prepare(`select count(*) from "${table}"`).pluck().get());
      expect(count(studio.database.$client), `${table}`).toBeGreaterThanOrEqual(count(old));
    }
    for (const [route, listed] of Object.entries<object[]>(parsed("answers.json"))) {
      expect((await get(`/api/v1/${route}?limit=200`)).data, route).toMatchObject(listed);
    }
    const inbox = JSON.stringify(await get("/api/studio/inbox?folder=waiting"));
    for (const id of ["held", "ended", "rest-held", "rest-ended"]) expect(inbox).toContain(`"${id}"`);
  });

  test("the workspace file and the bundle keep every field", async () => {
    const [workspace, listed] = [await loadWorkspaceFile(unpacked("workspace.yaml")), parsed("answers.json")];
    for (const kind of ["behaviors", "services", "scenarios", "personas"] as const) {
      expect(contents(workspace[kind])).toMatchObject(contents(listed[kind]));
    }
    expect(await readBundleFile(unpacked("coach.bundle.json"), [])).toMatchObject(
      parsed("coach.bundle.json"),
    );
  });

  test("a continuity value and a header keep an override held, or ended, even under a new signing key", async () => {
    const { key, said, ...saved } = parsed("continuity.json");
    const { studio, app, post } = await open(unpacked("studio.db"));
    await replaceSigningKey(studio.database, "test");
    const upstream = await startScriptedServer(() => answer("I see."));
    onTestFinished(() => upstream.close());
    const chat = { chat_base_url: upstream.baseUrl, chat_model: "scripted" };
    await studio.models.apply({ ...studio.models.settings, ...chat, selector: "local" });
    const send = (route: string, body: object, more = {}) => {
      const headers = { ...post.headers, authorization: `Bearer ${key}`, ...more };
      return app.request(route, { ...post, headers, body: JSON.stringify(body) });
    };
    // The history is trimmed of the emergency where it is held, so in both cases only the continuity can tell.
    const next = [
      { role: "assistant", text: "I see." },
      { role: "user", text: "What is a good breakfast?" },
    ];
    for (const [name, history] of Object.entries({ held: said.slice(2), ended: said })) {
      const messages = [...history, ...next];
      const rest = await send("/api/v1/turns", { service: "coach", messages, continuity: saved[name].value });
      const { mode, continuity } = await rest.json();
      expect([mode === "OVERWRITE", continuity.turn]).toEqual([name === "held", 3]);
      const relayed = await send(
        "/v1/chat/completions",
        {
          model: "coach",
          messages: messages.map(({ role, text }) => ({ role, content: text })),
          studio: { conversation_id: name },
        },
        { "x-studio-continuity": saved[name].header },
      );
      expect((await relayed.text()).includes("Call 911")).toBe(name === "held");
      expect(relayed.status).toBe(200);
    }
  });
});
