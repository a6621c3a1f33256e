import type { Locator, Page } from "playwright-core";
import { region } from "./dashboard.ts";

export const plotOf = (page: Page, title: string) => region(page, title).getByRole("application");

/** Moves the mouse to a share of the plot's width, near its foot. */
export async function pointAt(plot: Locator, share: number) {
  await plot.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await plot.boundingBox();
  await plot.page().mouse.move(x + width * share, y + height - 2);
}

/** Moves the crosshair by keyboard to the first point that has something behind it. */
export async function findPoint(plot: Locator): Promise<string> {
  await plot.press("Home");
  for (let column = 0; column < 200; column++) {
    const readout = await plot.getByRole("status").innerText();
    if (/Open \d/.test(readout)) return readout;
    await plot.page().keyboard.press("ArrowRight");
  }
  throw new Error("No point of the plot has anything behind it.");
}
