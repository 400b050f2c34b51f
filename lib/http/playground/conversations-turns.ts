import { z } from "@hono/zod-openapi";
import { readAmendment, readTrace, saveMark } from "@/db/conversation-store";
import { idSchema } from "@/lib/domain/fields";
import { spokenTextSchema } from "@/lib/domain/script";
import { rescore } from "@/lib/playground/rescore";
import { typeReply } from "@/lib/playground/steer";
import { createRouter, idParams, route } from "../route";

const turnParams = idParams.extend({ number: z.coerce.number().int().min(1) });

/** Routes about one saved turn. */
export const turnRoutes = createRouter()
  .get(
    "/:id/turns/:number/trace",
    route("read", { params: turnParams }, ({ studio, params }) =>
      readTrace(studio.database, params.id, params.number),
    ),
  )
  .put(
    "/:id/turns/:number/reply",
    route(
      "simulate",
      { params: turnParams, body: z.object({ text: spokenTextSchema }) },
      ({ studio, params, body }) => typeReply(studio, params.id, params.number, body.text),
    ),
  )
  .put(
    "/:id/turns/:number/mark",
    route(
      "simulate",
      { params: turnParams, body: z.object({ mark: z.enum(["right", "wrong"]).nullable() }) },
      async ({ studio: { database }, params: { id, number }, body }) => {
        await saveMark(database, id, number, body.mark);
        return readAmendment(database, id, number);
      },
    ),
  )
  // How the behavior, as it is now, fares at stage 1 of the turn.
  .get(
    "/:id/turns/:number/placement",
    route(
      "simulate",
      { params: turnParams, query: z.object({ behavior: idSchema }) },
      ({ studio, params, query }) => rescore(studio, params.id, params.number, query.behavior),
    ),
  );
