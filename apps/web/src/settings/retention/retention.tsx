import { ExpiryNote } from "../../range/expiry-note.tsx";
import type { PageContext } from "../../shell/project-page.tsx";
import { Section } from "../section.tsx";
import { RetentionForm } from "./retention-form.tsx";

export function Retention({ project, settings, time }: PageContext) {
  const { traceRetentionDays, rollupRetentionDays } = settings;
  return (
    <Section id="retention">
      <div className="flex flex-col gap-3 border-t p-4">
        <p className="text-muted">
          Everything is kept until you set a period. Charts take little room, so they can outlast
          the traces behind them. An open handoff is never deleted.
        </p>
        <RetentionForm
          key={`${project} ${traceRetentionDays} ${rollupRetentionDays}`}
          saved={settings}
        />
        <ExpiryNote context={{ settings, time }} from={undefined} />
      </div>
    </Section>
  );
}
