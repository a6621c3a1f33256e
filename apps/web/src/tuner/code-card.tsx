import { Card, CardHeader } from "../ui/card.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { CopyButton } from "../ui/copy-button.tsx";

export function CodeCard({ code }: { code: string }) {
  if (!code) return null;
  return (
    <Card aria-label="As code">
      <CardHeader title="As code">
        <CopyButton what="the code" text={code} />
      </CardHeader>
      <div className="px-4 pb-4">
        <CodeBlock>{code}</CodeBlock>
      </div>
    </Card>
  );
}
