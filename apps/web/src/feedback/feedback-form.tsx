"use client";

import { useState } from "react";
import { ChangeStatus } from "../changes/change-status.tsx";
import { useChange } from "../changes/use-change.ts";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { Button, SubmitButton } from "../ui/button.tsx";
import { TextArea } from "../ui/text-area.tsx";

const VERDICTS = ["success", "no_success"] as const;

export function FeedbackForm({ traceId }: { traceId: string }) {
  const change = useChange();
  const [verdict, setVerdict] = useState<(typeof VERDICTS)[number]>();
  const [text, setText] = useState("");

  function clear() {
    setVerdict(undefined);
    setText("");
  }

  return (
    <form
      className="flex flex-col gap-2 px-4 py-3"
      onSubmit={(event) => {
        event.preventDefault();
        const feedback = { success: verdict === "success", comment: text.trim() || undefined };
        change.send(`/traces/${traceId}/feedback`, feedback, clear);
      }}
    >
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="grow font-medium max-sm:w-full">Did this run do its job?</h2>
        {VERDICTS.map((kind) => (
          <Button
            key={kind}
            aria-pressed={kind === verdict}
            onClick={() => setVerdict(kind === verdict ? undefined : kind)}
            className="aria-pressed:border-ink"
          >
            <MarkIcon kind={kind} /> {LOOKS[kind].label}
          </Button>
        ))}
      </div>
      {verdict && (
        <>
          <TextArea
            autoFocus
            label="Comment"
            placeholder="Why? (optional)"
            value={text}
            onChange={setText}
          />
          <ChangeStatus change={change} />
          <SubmitButton disabled={change.pending} className="self-end">
            Save feedback
          </SubmitButton>
        </>
      )}
    </form>
  );
}
