import type { Notes } from "@belay/insights";
import { useState } from "react";
import { ChangeStatus } from "../../changes/change-status.tsx";
import { useChange } from "../../changes/use-change.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { TextArea } from "../../ui/text-area.tsx";
import type { Draft } from "./use-draft.ts";

interface NotesFormProps {
  week: string;
  notes: Notes;
  draft: Draft | undefined;
  onDraft(draft: Draft | undefined): void;
}

export function NotesForm({ week, notes, draft, onDraft }: NotesFormProps) {
  const change = useChange();
  // A refusal is of one draft, and must not greet the next.
  const [sent, setSent] = useState<Draft>();
  const isOvertaken = draft !== undefined && draft.revision !== notes.revision;
  const edit = (text: string) =>
    onDraft(text === notes.text ? undefined : { revision: notes.revision, ...draft, text });
  const save = (revision: number) => {
    setSent(draft);
    change.send(`/review/${week}/notes`, { ...draft, revision }, () => onDraft(undefined));
  };
  return (
    <form
      className="flex flex-col gap-2 px-4 pb-4 print:hidden [&_textarea]:min-h-28"
      onSubmit={(event) => {
        event.preventDefault();
        if (draft) save(draft.revision);
      }}
    >
      {draft && draft === sent && <ChangeStatus change={change} />}
      {isOvertaken && (
        <Notice
          role="alert"
          kind="caution"
          title={`${notes.saved?.by} saved while you were typing`}
        >
          <span className="mb-2 block rounded-md bg-surface px-2.5 py-1.5 whitespace-pre-wrap">
            {notes.text}
          </span>
          Yours, below, are not saved. Copy in what you want of theirs.
        </Notice>
      )}
      <TextArea
        label="Notes"
        placeholder="What was said and decided"
        value={draft?.text ?? notes.text}
        readOnly={change.pending}
        onChange={edit}
      />
      {draft && (
        <div className="flex justify-end gap-2">
          <Button onClick={() => onDraft(undefined)}>Discard</Button>
          {/* Not a submit button, so that the shortcut for saving never replaces anything. */}
          {isOvertaken ? (
            <Button key="replace" disabled={change.pending} onClick={() => save(notes.revision)}>
              Replace theirs
            </Button>
          ) : (
            <Button type="submit" disabled={change.pending}>
              Save notes
            </Button>
          )}
        </div>
      )}
    </form>
  );
}
