import NextLink from "next/link";
import type { ComponentProps } from "react";
import { LinkProgress } from "./progress.tsx";

export type LinkProps = ComponentProps<typeof NextLink>;

/** Every page is a set of live queries, so nothing is prefetched: a table has hundreds of links. */
export function Link({ children, ...props }: LinkProps) {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <LinkProgress />
    </NextLink>
  );
}
