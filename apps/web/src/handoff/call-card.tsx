import type { HandoffDetail } from "@belay/store/views";
import { indentJson } from "../trace/payload.ts";
import { Card, CardHeader } from "../ui/card.tsx";
import { CodeBlock, Labelled } from "../ui/code-block.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { isUndeclared } from "./wording.ts";

export function CallCard({ handoff }: { handoff: HandoffDetail }) {
  const { kind, guarded, argumentsText, key } = handoff;
  const title = `The ${isUndeclared(handoff) ? "call" : kind}`;
  return (
    <Card aria-label={title}>
      <CardHeader title={title}>
        <p className="text-xs text-muted">Secrets are redacted</p>
      </CardHeader>
      <div className="flex flex-col gap-3 px-4 pb-4">
        {argumentsText ? (
          <Labelled
            label="Arguments"
            aside={<CopyButton what="the arguments" text={argumentsText} />}
          >
            <CodeBlock>{indentJson(argumentsText)}</CodeBlock>
          </Labelled>
        ) : (
          <p className="text-muted">The arguments were lost with the agent's disk.</p>
        )}
        {guarded && (
          <Labelled label="Idempotency key" aside={<CopyButton what="the key" text={key} />}>
            <CodeBlock>{key}</CodeBlock>
          </Labelled>
        )}
      </div>
    </Card>
  );
}
