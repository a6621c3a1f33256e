export function CodeBlock({ children }: { children: string }) {
  return (
    <pre className="max-h-72 overflow-y-auto whitespace-pre-wrap rounded-md bg-wash px-3 py-2 font-mono text-xs leading-5 wrap-anywhere">
      {children}
    </pre>
  );
}
