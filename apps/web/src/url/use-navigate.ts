import { usePathname, useRouter } from "next/navigation";
import { useTransition } from "react";
import { href, type Search } from "./href.ts";

/** Navigation from a control that is not a link, with whether the next page is still on its way. */
export function useNavigate() {
  const router = useRouter();
  const pathname = usePathname();
  const [pending, startTransition] = useTransition();
  return {
    pending,
    open: (url: string) => startTransition(() => router.push(url)),
    setSearch: (search: Search) =>
      startTransition(() => router.push(href(pathname, search), { scroll: false })),
  };
}
