import { notFound } from "next/navigation";
import type { ComponentType, ReactElement } from "react";

/** The page of a `[number]` folder. Each number gets a screen with state of its own. */
export function numberedPage(Screen: ComponentType<{ number: number }>) {
  return async function Page({ params }: { params: Promise<{ number: string }> }): Promise<ReactElement> {
    const { number } = await params;
    if (!/^\d+$/.test(number)) notFound();
    return <Screen key={number} number={Number(number)} />;
  };
}

/** The page of an `[id]` folder. Next leaves the id encoded. */
export function itemPage(Screen: ComponentType<{ id: string }>) {
  return async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactElement> {
    return <Screen id={decodeURIComponent((await params).id)} />;
  };
}
