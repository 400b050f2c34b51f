export { GET, POST } from "@/app/api/[[...route]]/route";

export const dynamic = "force-dynamic";
