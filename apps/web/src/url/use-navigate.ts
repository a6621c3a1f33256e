import { usePathname, useRouter } from "next/navigation";
import { useTransition } from "react";
import { href, type Search } from "./href.ts";

/** Navigation, with whether the next page is still on its way. */
export function useNavigate() {
  const router = useRouter();
  const pathname = usePathname();
  const [pending, startTransition] = useTransition();
  return {
    pending,
    open: (url: string, options?: { scroll: boolean }) =>
      startTransition(() => router.push(url, options)),
    setSearch: (search: Search) =>
      startTransition(() => router.push(href(pathname, search), { scroll: false })),
  };
}
