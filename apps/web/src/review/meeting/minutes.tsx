"use client";

import type { Meeting } from "@belay/insights";
import clsx from "clsx";
import { Lock, LockOpen } from "lucide-react";
import type { ReactNode } from "react";
import { ForRole } from "../../access/for-role.tsx";
import { useIsAtLeast } from "../../access/session.ts";
import { ChangeStatus } from "../../changes/change-status.tsx";
import { useAuthor, useChange } from "../../changes/use-change.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Section } from "../section.tsx";
import { NotesForm } from "./notes-form.tsx";
import { useDraft } from "./use-draft.ts";

interface MinutesProps {
  meeting: Omit<Meeting, "actions">;
  /** The address names a version, which stays as it is whatever happens to the week. */
  isPinned: boolean;
  /** Says whether the review is finalised, and leads to its other versions. */
  children: ReactNode;
}

/** The notes, and the button that finalises the review once they are saved. */
export function Minutes({ meeting: { week, notes, finalised }, isPinned, children }: MinutesProps) {
  const change = useChange();
  const [kept, setDraft] = useDraft(useAuthor().project, week);
  const canRun = useIsAtLeast("operator");
  const draft = isPinned || !canRun ? undefined : kept;
  // Someone else's finalising must not take away what is being typed.
  const hasForm = (canRun && !finalised) || draft !== undefined;
  const saved = notes.saved ? `Saved by ${notes.saved.by}` : "None";
  return (
    <>
      <Section id="notes" title="Notes" aside={draft ? "Not saved" : saved}>
        {hasForm && <NotesForm week={week} notes={notes} draft={draft} onDraft={setDraft} />}
        {notes.text && (
          <p
            className={clsx(
              "px-4 pb-3 whitespace-pre-wrap wrap-anywhere",
              hasForm && "not-print:hidden",
            )}
          >
            {notes.text}
          </p>
        )}
      </Section>
      <Card
        aria-label="Snapshot"
        className={clsx("flex flex-col gap-2 px-4 py-3", !finalised && "print:hidden")}
      >
        <div className="flex items-center justify-between gap-3">
          <div className="min-w-0 text-xs text-muted wrap-anywhere">{children}</div>
          {!isPinned && canRun && (
            <Button
              className="print:hidden"
              title={draft && !finalised ? "Save the notes first" : undefined}
              disabled={change.pending || (draft && !finalised)}
              onClick={() => change.send(`/review/${week}/${finalised ? "reopen" : "finalise"}`)}
            >
              {finalised ? <LockOpen /> : <Lock />}
              {finalised ? "Reopen" : "Finalise"}
            </Button>
          )}
        </div>
        {!finalised && <ForRole least="operator" to="run the meeting" />}
        <ChangeStatus change={change} />
      </Card>
    </>
  );
}
