import { Link } from "./link.tsx";

interface SegmentsProps {
  label: string;
  links: readonly { label: string; href: string; current: boolean }[];
}

/** A few views of one list, side by side. */
export function Segments({ label, links }: SegmentsProps) {
  return (
    <nav aria-label={label} className="flex h-8 gap-0.5 rounded-md border bg-surface p-0.5">
      {links.map(({ label, href, current }) => (
        <Link
          key={label}
          href={href}
          aria-current={current}
          className="flex items-center rounded-sm px-2 font-medium text-muted hover:text-ink aria-[current=true]:bg-ink/6 aria-[current=true]:text-ink sm:px-2.5"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
