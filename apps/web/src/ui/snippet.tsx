import { CodeBlock } from "./code-block.tsx";
import { CopyButton } from "./copy-button.tsx";

/** `title` says what the code does, as an order. */
export function Snippet({ title, code }: { title: string; code: string }) {
  return (
    <div>
      <div className="mb-2 flex items-center justify-between gap-2">
        <h2 className="font-medium">{title}</h2>
        <CopyButton what={`the code to ${title.toLowerCase()}`} text={code} />
      </div>
      <CodeBlock>{code}</CodeBlock>
    </div>
  );
}
