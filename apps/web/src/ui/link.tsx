import type { ComponentProps } from "react";

export interface LinkProps extends ComponentProps<"a"> {
  href: string;
  /** False keeps the window where it is. */
  scroll?: boolean;
}

/**
 * A link to a page, which `FollowLinks` opens in place. A page has hundreds, and each of Next's own
 * is a component to send, render twice and hydrate, for a prefetch that live queries cannot use.
 */
export function Link({ scroll = true, ...props }: LinkProps) {
  return <a data-link={scroll ? "" : "stay"} {...props} />;
}
