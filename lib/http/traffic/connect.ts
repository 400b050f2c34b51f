import { connectView } from "@/lib/studio/hosting/connect-view";
import { createRouter, route } from "../route";

export const connectRoutes = createRouter().get(
  "/",
  route("read", {}, ({ studio }) => connectView(studio)),
);
