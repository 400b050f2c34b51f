import { z } from "@hono/zod-openapi";
import { emailSchema } from "@/lib/domain/account";
import { askableReviewers, askReviewer } from "@/lib/shipping/review/ask-reviewer";
import { changePage } from "@/lib/shipping/review/change-page";
import {
  comment,
  commentRequestSchema,
  giveVerdict,
  verdictRequestSchema,
} from "@/lib/shipping/review/verdicts";
import { createRouter, numberParams, route } from "../route";

export const changeVerdictRoutes = createRouter()
  .get(
    "/:number/reviewers",
    route("author", { params: numberParams }, ({ studio, params }) =>
      askableReviewers(studio, params.number),
    ),
  )
  // The change, with the reviewer who was asked.
  .put(
    "/:number/reviewer",
    route(
      "author",
      { params: numberParams, body: z.object({ reviewer: emailSchema.nullable() }) },
      async ({ studio, actor, params: { number }, body }) => {
        await askReviewer(studio, number, body.reviewer, actor);
        return changePage(studio, number, actor);
      },
    ),
  )
  .post(
    "/:number/verdicts",
    route(
      "review",
      { params: numberParams, body: verdictRequestSchema },
      async ({ studio, actor, params: { number }, body }) => {
        await giveVerdict(studio, number, body, actor);
        return changePage(studio, number, actor);
      },
    ),
  )
  .post(
    "/:number/comments",
    route(
      "author",
      { params: numberParams, body: commentRequestSchema },
      async ({ studio, actor, params: { number }, body }) => {
        await comment(studio, number, body, actor);
        return changePage(studio, number, actor);
      },
    ),
  );
