import { expect, test } from "vitest";
import { changeAccess } from "@/db/account-store";
import { personAt } from "@/lib/accounts/passwords";
import { type Permission, ROLES, type Role } from "@/lib/accounts/permissions";
import { PERSON_ROLES } from "@/lib/domain/account";
import { testStudio } from "@/testing/test-studio";

/** All that answers without a session or a key. A new route is closed unless it is added here on purpose. */
const OPEN = [
  "GET /api/auth/callback/oidc",
  "GET /api/health",
  "GET /api/studio/session",
  "POST /api/studio/first-run/example",
  "POST /api/studio/first-run/workspace",
  "POST /api/studio/invite/accept",
  "POST /api/studio/invite/read",
  "POST /api/studio/sample/sign-in",
  "POST /api/studio/sign-in",
  "POST /api/studio/sign-in/oidc",
  "POST /api/studio/sign-out",
];

/** Written out apart from the product's table, so that a slip in that table fails here. */
const MAY: Record<Role, Permission[]> = {
  admin: ["read", "simulate", "author", "review", "publish", "answer", "configure", "manage_access", "run"],
  reviewer: ["read", "simulate", "author", "review", "publish", "answer"],
  designer: ["read", "simulate", "author", "publish", "answer"],
  viewer: ["read", "simulate"],
  runtime: ["run"],
};

async function setUp() {
  const made = await testStudio({ example: false });
  const declared = new Map(
    made.app.openAPIRegistry.definitions.flatMap((definition) => {
      if (definition.type !== "route") return [];
      const { method, path, "x-permission": permission } = definition.route;
      return [
        [
          `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ":$1")}`,
          permission as Permission | undefined,
        ],
      ];
    }),
  );
  for (const { method, path, handler } of made.app.routes) {
    if ("permission" in handler) declared.set(`${method} ${path}`, handler.permission as Permission);
  }
  const served = [
    ...new Set(
      made.app.routes.filter(({ method }) => method !== "ALL").map(({ method, path }) => `${method} ${path}`),
    ),
  ];
  const closed = served.filter((route) => !OPEN.includes(route));

  /** With an empty body and an id that names nothing, a route that lets the caller in has little to do. */
  async function outcome(route: string, headers: Record<string, string>) {
    const [method = "", path = ""] = route.split(" ");
    const response = await made.caller(headers)(
      method,
      path.replace(/:\w+(\{.*?\})?/g, "1"),
      method === "GET" ? undefined : {},
    );
    if (response.status === 401) return "unknown";
    const text = await response.text();
    return response.status === 403 && text.includes("permission for this") ? "refused" : "let in";
  }

  const walk = async (routes: string[], headers: Record<string, string>) => {
    const outcomes: Record<string, string> = {};
    for (const route of routes) outcomes[route] = await outcome(route, headers);
    return outcomes;
  };
  const guarded = closed.filter((route) => declared.get(route));
  const expectedOf = (permissions: Permission[]) =>
    Object.fromEntries(
      guarded.map((route) => [
        route,
        permissions.some((held) => held === declared.get(route)) ? "let in" : "refused",
      ]),
    );
  return { ...made, served, closed, guarded, walk, expectedOf };
}

test("with no session or key, or with made-up ones, every route but the open ones answers 401", async () => {
  const { served, closed, walk, caller, headersFor } = await setUp();
  await headersFor("admin");
  expect(served).toEqual(expect.arrayContaining(OPEN));
  expect(closed.length).toBeGreaterThan(50);
  const strangers: Record<string, string>[] = [
    {},
    { authorization: "Bearer bsk_made-up" },
    { cookie: "studio.session_token=made.up" },
  ];
  for (const headers of strangers) {
    expect(await walk(closed, headers)).toEqual(
      Object.fromEntries(closed.map((route) => [route, "unknown"])),
    );
  }
  const { headers } = await caller()("GET", "/api/studio/workspace");
  expect([headers.get("content-type"), headers.get("www-authenticate")]).toEqual([
    "application/problem+json",
    "Bearer",
  ]);
});

test("every closed route asks for some permission, and the studio's own declare theirs", async () => {
  const { studio, closed, guarded, walk, headersFor } = await setUp();
  const powerless = await headersFor("runtime", "former@example.com");
  await headersFor("admin");
  await changeAccess(
    studio.database,
    (await personAt(studio.database, "former@example.com")).id,
    { role: "viewer" },
    "test",
  );
  const withData = closed.filter((route) => !route.endsWith("/openapi.json"));
  expect(await walk(withData, powerless)).toEqual(
    Object.fromEntries(withData.map((route) => [route, "refused"])),
  );
  expect(closed.filter((route) => route.includes(" /api/studio") && !guarded.includes(route))).toEqual([]);
});

test.each(PERSON_ROLES)("a person with the role %s is let into its routes and no others", async (role) => {
  const { guarded, walk, expectedOf, headersFor } = await setUp();
  expect(await walk(guarded, await headersFor(role))).toEqual(expectedOf(MAY[role]));
});

test.each(ROLES)("so is a key with the role %s, but for those that are for people only", async (role) => {
  const { guarded, walk, expectedOf, keyFor } = await setUp();
  const permissions = MAY[role].filter(
    (permission) => !["review", "manage_access", "answer"].includes(permission),
  );
  expect(await walk(guarded, { authorization: `Bearer ${await keyFor(role)}` })).toEqual(
    expectedOf(permissions),
  );
});
