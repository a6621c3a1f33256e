import { formatCount } from "@belay/insights/numbers";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { MarkBadges } from "../../meaning/mark-badges.tsx";
import { LOOKS } from "../../meaning/marks.ts";
import { tint } from "../../ui/badge.tsx";
import { Link } from "../../ui/link.tsx";
import { toolHref } from "../../url/named-href.ts";
import { RoleIcon } from "../role-icon.tsx";
import { AttemptList } from "./attempt-list.tsx";
import { Payload, Prose } from "./clipped-text.tsx";
import { ConversationView } from "./conversation-view.tsx";
import type { Entry, SpanDetail } from "./span-detail.ts";

interface SpanPanelProps {
  detail: SpanDetail;
  project: string;
  titled: boolean;
}

const PAIR = "grid auto-cols-fr gap-3 empty:hidden @xl:grid-flow-col";

export function SpanPanel({ detail, project, titled }: SpanPanelProps) {
  const { error, told, payloads, conversations, attributes, events, resource, omitted } = detail;
  const isBare = !error && !told && payloads.length + conversations.length === 0;
  const errorLook = LOOKS[detail.marks[0]?.kind === "unknown" ? "unknown" : "failed"];
  return (
    <div className="divide-y">
      {titled && (
        <header className="flex flex-wrap items-center gap-1.5 px-4 py-2.5">
          <RoleIcon role={detail.role} />
          <h2 className="mr-1 min-w-0 font-medium wrap-anywhere">{detail.label}</h2>
          <MarkBadges marks={detail.marks} />
        </header>
      )}
      <div className="flex flex-col gap-4 px-4 py-3">
        <div className={PAIR}>
          {error && (
            <div style={tint(errorLook.color)} className="[&_pre]:tinted">
              <Payload {...error} />
            </div>
          )}
          {told && <Payload {...told} />}
        </div>
        {detail.attempts.length > 0 && <AttemptList rows={detail.attempts} />}
        <div className={PAIR}>
          {payloads.map((payload) => (
            <Payload key={payload.label} {...payload} />
          ))}
        </div>
        {conversations.map((conversation) => (
          <ConversationView key={conversation.label} {...conversation} />
        ))}
        <dl className="flex flex-wrap gap-x-7 gap-y-2">
          {detail.tool && (
            <Fact label="Tool">
              <Link
                href={toolHref(detail.tool, { project })}
                className="underline decoration-faint underline-offset-3 hover:decoration-ink"
              >
                {detail.tool}
              </Link>
            </Fact>
          )}
          {detail.fields.map(({ label, value }) => (
            <Fact key={label} label={label}>
              {value}
            </Fact>
          ))}
        </dl>
      </div>
      <Group title="Attributes" count={attributes.length} open={isBare}>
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

function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="text-xs text-muted">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </div>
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
      <summary className="flex cursor-pointer list-none items-center gap-1.5 px-4 py-2 text-xs font-medium -outline-offset-2 hover:bg-wash/60">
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
            <Prose text={text} omitted={omitted} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
