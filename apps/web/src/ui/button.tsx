import clsx from "clsx";
import type { ComponentProps } from "react";
import { Link, type LinkProps } from "./link.tsx";

/** The box that buttons, selects and inputs share. */
export const CONTROL = "h-8 rounded-md border bg-surface px-2.5";

export const BUTTON = clsx(
  CONTROL,
  "inline-flex cursor-pointer items-center gap-1.5 whitespace-nowrap font-medium transition-colors hover:bg-wash",
);

export function Button({ className, ...props }: ComponentProps<"button">) {
  return <button type="button" className={clsx(BUTTON, className)} {...props} />;
}

export function ButtonLink({ className, ...props }: LinkProps) {
  return <Link className={clsx(BUTTON, className)} {...props} />;
}
