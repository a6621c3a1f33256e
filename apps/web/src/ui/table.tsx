import clsx from "clsx";
import type { ComponentProps } from "react";

interface Numeric {
  numeric?: boolean;
}

export function Table({ className, ...props }: ComponentProps<"table">) {
  return (
    <div className="relative overflow-x-auto rounded-b-lg">
      <table className={clsx("w-full", className)} {...props} />
    </div>
  );
}

export function Row({ className, ...props }: ComponentProps<"tr">) {
  return <tr className={clsx("row", className)} {...props} />;
}

export function HeaderCell({ numeric, className, ...props }: ComponentProps<"th"> & Numeric) {
  const align = numeric ? "text-right" : "text-left";
  return (
    <th
      scope="col"
      className={clsx(align, "cell h-9 text-xs font-medium text-muted", className)}
      {...props}
    />
  );
}

export function Cell({ numeric, className, ...props }: ComponentProps<"td"> & Numeric) {
  return (
    <td className={clsx("cell py-2", numeric && "text-right tabular-nums", className)} {...props} />
  );
}
