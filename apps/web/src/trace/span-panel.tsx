import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatCountOf } from "../format/numbers.ts";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { CodeBlock, Labelled } from "../ui/code-block.tsx";
import { FieldList } from "../ui/field-list.tsx";
import type { Clipped } from "./payload.ts";
import { RoleIcon } from "./role-icon.tsx";
import type { Entry, SpanDetail } from "./span-detail.ts";

export function SpanPanel({ detail }: { detail: SpanDetail }) {
  const { error, payloads, attributes, events, resource, omitted } = detail;
  return (
    <div className="divide-y">
      <header className="flex flex-wrap items-center gap-1.5 px-4 py-2.5">
        <RoleIcon role={detail.role} />
        <h2 className="mr-1 min-w-0 font-medium wrap-anywhere">{detail.label}</h2>
        <MarkBadges marks={detail.marks} />
      </header>
      <div className="flex flex-col gap-3 px-4 py-3">
        {error && (
          <section className="[--tint:var(--color-failed)] [&_pre]:tinted">
            <Payload label="Error" {...error} />
          </section>
        )}
        <FieldList fields={detail.fields} />
        {payloads.map((payload) => (
          <section key={payload.label}>
            <Payload {...payload} />
          </section>
        ))}
      </div>
      <Group title="Attributes" count={attributes.length} open={payloads.length === 0 && !error}>
        <Entries entries={attributes} />
      </Group>
      <Group title="Events" count={events.length}>
        {events.map(({ name, after, attributes }, index) => (
          <section key={index} className="not-first:mt-3">
            <h3 className="mb-1 font-medium wrap-anywhere">
              {name} <span className="font-normal text-muted">after {after}</span>
            </h3>
            <Entries entries={attributes} />
          </section>
        ))}
      </Group>
      <Group title="Resource" count={resource.length}>
        <Entries entries={resource} />
      </Group>
      {omitted > 0 && (
        <p className="px-4 py-2.5 text-xs text-muted">
          {formatCount(omitted)} more attributes and events are in the trace's JSON.
        </p>
      )}
    </div>
  );
}

function Payload({ label, text, omitted }: Entry) {
  return (
    <Labelled label={label}>
      <CodeBlock>{text}</CodeBlock>
      <Omission omitted={omitted} />
    </Labelled>
  );
}

function Omission({ omitted }: Pick<Clipped, "omitted">) {
  if (omitted === 0) return null;
  return (
    <p className="mt-1 font-sans text-xs text-muted">
      Cut by {formatCountOf(omitted, "character")}. The trace's JSON has all of it.
    </p>
  );
}

interface GroupProps {
  title: string;
  count: number;
  open?: boolean;
  children: ReactNode;
}

function Group({ title, count, open, children }: GroupProps) {
  if (count === 0) return null;
  return (
    <details open={open} className="group">
      <summary className="flex cursor-pointer list-none items-center gap-1.5 px-4 py-2.5 font-medium -outline-offset-2 hover:bg-wash/60">
        <ChevronRight className="text-muted transition-transform group-open:rotate-90" />
        {title} <span className="font-normal text-muted">{count}</span>
      </summary>
      <div className="px-4 pb-3">{children}</div>
    </details>
  );
}

function Entries({ entries }: { entries: readonly Entry[] }) {
  return (
    <dl className="font-mono text-xs leading-5">
      {entries.map(({ label, text, omitted }) => (
        <div key={label} className="flex flex-wrap gap-x-3 py-0.5 wrap-anywhere">
          <dt className="text-muted">{label}</dt>
          <dd className="min-w-0">
            <div className="max-h-40 overflow-y-auto whitespace-pre-wrap">{text}</div>
            <Omission omitted={omitted} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
