import { describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "@/lib/config/paths";
import { behaviorSchema } from "@/lib/domain/behavior";
import { contentHash } from "@/lib/domain/content-hash";
import { serviceSchema } from "@/lib/domain/service";
import { openDatabase } from "./database";
import { auditLog } from "./schema/audit";
import { versions } from "./schema/versions";
import { behaviorStore, serviceStore, workspaceRevision } from "./version-store";
import { readWorkspace, seedWorkspace } from "./workspace-store";

function setUp() {
  const database = openDatabase(":memory:", packagePath("db", "migrations"));
  onTestFinished(() => void database.$client.close());
  const save = (id: string, baseVersion: number, content: object) =>
    behaviorStore.save(database, { id, baseVersion, content, author: "author" });
  return { database, save, audit: () => database.select().from(auditLog).all() };
}

describe("versions", () => {
  test("each save adds a version and leaves the earlier ones as they were", async () => {
    const { database, save } = setUp();
    const first = await save("a", 0, { name: "sleep" });
    const second = await save("a", 1, { name: "sleep", stop: 3 });
    expect(await behaviorStore.history(database, "a")).toEqual([second, first]);
    expect(second).toMatchObject({ version: 2, author: "author", hash: contentHash(second.content) });
  });

  test("the list has the latest of each item, in the order of creation", async () => {
    const { database, save } = setUp();
    await save("z", 0, { name: "first" });
    await save("a", 0, { name: "second" });
    await save("z", 1, { name: "first, renamed" });
    const list = await behaviorStore.list(database);
    expect(list.map(({ content }) => content.name)).toEqual(["first, renamed", "second"]);
  });

  test("a list parses again only what was saved since the last", async () => {
    const { database, save } = setUp();
    await save("a", 0, { name: "kept" });
    await save("b", 0, { name: "edited" });
    const [kept] = await behaviorStore.list(database);
    const edited = await save("b", 1, { name: "edited", stop: 3 });
    const list = await behaviorStore.list(database);
    expect(list).toEqual([kept, edited]);
    expect(list[0]?.content).toBe(kept?.content);
  });

  test("a save that changes nothing adds nothing, so a repeated request is harmless", async () => {
    const { save, audit } = setUp();
    const first = await save("a", 0, { name: "sleep" });
    expect(await save("a", 0, { name: " sleep " })).toEqual(first);
    expect(audit()).toHaveLength(1);
  });

  test("a save on an old version is a conflict, and the newer one stays", async () => {
    const { database, save } = setUp();
    await save("a", 0, { name: "sleep" });
    await save("a", 1, { name: "sleep", owner: "theirs" });
    await expect(save("a", 1, { name: "sleep", owner: "mine" })).rejects.toMatchObject({ code: "conflict" });
    expect((await behaviorStore.get(database, "a")).content.owner).toBe("theirs");
  });

  test("the database itself refuses to change or delete history", async () => {
    const { database, save } = setUp();
    await save("a", 0, { name: "sleep" });
    expect(() => database.update(versions).set({ author: "other" }).run()).toThrow("immutable");
    expect(() => database.delete(versions).run()).toThrow("immutable");
    expect(() => database.update(auditLog).set({ actor: "other" }).run()).toThrow("append-only");
    expect(() => database.delete(auditLog).run()).toThrow("append-only");
  });
});

describe("names", () => {
  test("a name in use is refused, but only within its kind", async () => {
    const { database, save } = setUp();
    await save("a", 0, { name: "sleep" });
    await expect(save("b", 0, { name: "sleep" })).rejects.toMatchObject({ issues: [{ path: ["name"] }] });
    const edit = { id: "a", baseVersion: 0, content: { name: "sleep" }, author: "author" };
    expect(await serviceStore.save(database, edit)).toMatchObject({ version: 1 });
  });

  test("archiving frees a name, and restoring needs it free", async () => {
    const { save } = setUp();
    await save("a", 0, { name: "sleep" });
    await save("a", 1, { name: "sleep", is_archived: true });
    await save("b", 0, { name: "sleep" });
    await expect(save("a", 2, { name: "sleep" })).rejects.toThrow("already has this name");
    await save("b", 1, { name: "rest" });
    expect(await save("a", 2, { name: "sleep" })).toMatchObject({ version: 3 });
  });
});

describe("the audit log", () => {
  test("has a row for each save, chained to the row before", async () => {
    const { save, audit } = setUp();
    const first = await save("a", 0, { name: "sleep" });
    const second = await save("a", 1, { name: "rest" });
    const rows = audit();
    expect(rows).toMatchObject([
      { action: "created", actor: "author", subject_id: "a", before: null },
      { action: "updated", before: { hash: first.hash }, after: { version: 2, hash: second.hash } },
    ]);
    for (const [position, { sequence: _sequence, hash, ...row }] of rows.entries()) {
      expect(hash).toBe(contentHash({ ...row, previous: rows[position - 1]?.hash ?? null }));
    }
  });

  test("a version is not stored when its audit row cannot be", async () => {
    const { database, save } = setUp();
    database.$client.exec(
      "CREATE TRIGGER full BEFORE INSERT ON audit_log BEGIN SELECT RAISE(ABORT, 'no room'); END",
    );
    await expect(save("a", 0, { name: "sleep" })).rejects.toThrow("no room");
    expect(await workspaceRevision(database)).toBe(0);
  });
});

test("a workspace is seeded whole or not at all", async () => {
  const { database, audit } = setUp();
  const twin = (id: string) => ({ id, version: 0, content: behaviorSchema.parse({ name: "twin" }) });
  const services = [{ id: "s", version: 0, content: serviceSchema.parse({ name: "s" }) }];
  const workspace = {
    notice: "A sample",
    services,
    behaviors: [twin("a"), twin("b")],
    personas: [],
    pair_rules: [],
    waivers: [],
    scenarios: [],
  };
  await expect(seedWorkspace(database, workspace, "example")).rejects.toThrow("already has this name");
  expect(await readWorkspace(database)).toMatchObject({ notice: "", services: [], behaviors: [] });
  expect(audit()).toEqual([]);
});
