import type { ReactNode } from "react";

export function CodeBlock({ children }: { children: string }) {
  return (
    <pre
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and Safari would not let the keyboard in.
      tabIndex={0}
      className="max-h-72 overflow-y-auto whitespace-pre-wrap rounded-md bg-wash px-3 py-2 font-mono text-xs leading-5 wrap-anywhere"
    >
      {children}
    </pre>
  );
}

interface LabelledProps {
  label: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function Labelled({ label, aside, children }: LabelledProps) {
  return (
    <div className="min-w-0">
      <div className="mb-1 flex items-center justify-between gap-2">
        <h3 className="text-xs font-medium text-muted">{label}</h3>
        {aside}
      </div>
      {children}
    </div>
  );
}
