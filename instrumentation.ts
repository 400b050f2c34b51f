/** `next dev` serves the studio without the `start` command, which prints the link. */
export async function register(): Promise<void> {
  if (process.env.NODE_ENV === "development" && process.env.NEXT_RUNTIME === "nodejs") {
    const { openStudio } = await import("@/lib/studio/create-studio");
    const { entryLink } = await import("@/lib/studio/first-run/setup-link");
    const link = await entryLink(await openStudio(), `http://127.0.0.1:${process.env.PORT}`);
    process.stdout.write(`Behavior Studio is running at ${link}\n`);
  }
}
