import { createRouter } from "../route";
import { changeResource } from "./changes";
import { decisionResource } from "./decisions";
import { itemResource } from "./items";
import { releaseResource } from "./releases";
import { rolloutResource } from "./rollout";

export const resourceRoutes = createRouter()
  .route("/behaviors", itemResource("behaviors"))
  .route("/dynamic_behavior_set", itemResource("behaviors", "ByAlias"))
  .route("/services", itemResource("services"))
  .route("/scenarios", itemResource("scenarios"))
  .route("/personas", itemResource("personas"))
  .route("/", decisionResource)
  .route("/changes", changeResource)
  .route("/releases", releaseResource)
  .route("/rollout", rolloutResource);
