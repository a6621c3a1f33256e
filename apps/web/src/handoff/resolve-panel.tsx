"use client";

import type { Resolution } from "@belay/sdk/protocol";
import { type ReactNode, useState } from "react";
import { ChangeStatus } from "../changes/change-status.tsx";
import { useChange } from "../changes/use-change.ts";
import { Button, SubmitButton } from "../ui/button.tsx";
import { Card, CardHeader } from "../ui/card.tsx";
import { TextArea } from "../ui/text-area.tsx";

export interface Choice {
  resolution: Resolution;
  label: string;
  consequence: string;
}

interface ResolvePanelProps {
  id: string;
  choices: readonly Choice[];
  /** Takes the form's place once anyone has resolved it. */
  verdict: ReactNode | undefined;
}

export function ResolvePanel({ id, choices, verdict }: ResolvePanelProps) {
  const change = useChange();
  const [resolution, setResolution] = useState<Resolution>();
  const [text, setText] = useState("");
  const note = text.trim() || undefined;
  const send = (action: string, body: object) =>
    change.send(`/handoffs/${id}/${action}`, body, () => setText(""));

  return (
    <Card aria-label="Resolution">
      <CardHeader title={verdict ? "Resolution" : "Resolve"} />
      <form
        className="flex flex-col gap-2 px-4 pb-4"
        onSubmit={(event) => {
          event.preventDefault();
          send("resolve", { resolution, note });
        }}
      >
        <ChangeStatus change={change} />
        {verdict ?? <Choices choices={choices} chosen={resolution} onChoose={setResolution} />}
        {/* A note that lost the race is kept, and can still be added. */}
        {(!verdict || note) && (
          <TextArea
            label="How you know"
            placeholder="How do you know? (optional)"
            value={text}
            onChange={setText}
          />
        )}
        {verdict ? (
          note && (
            <Button
              className="justify-center"
              disabled={change.pending}
              onClick={() => send("notes", { note })}
            >
              Keep it as a note
            </Button>
          )
        ) : (
          <>
            <SubmitButton disabled={!resolution || change.pending}>Resolve</SubmitButton>
            <p className="text-center text-xs text-muted">A resolution cannot be changed.</p>
          </>
        )}
      </form>
    </Card>
  );
}

interface ChoicesProps {
  choices: readonly Choice[];
  chosen: Resolution | undefined;
  onChoose(resolution: Resolution): void;
}

function Choices({ choices, chosen, onChoose }: ChoicesProps) {
  return (
    <div role="radiogroup" aria-label="What happened" className="flex flex-col gap-2">
      {choices.map(({ resolution, label, consequence }) => (
        <label
          key={resolution}
          className="grid cursor-pointer grid-cols-[auto_1fr] items-center gap-x-2.5 gap-y-0.5 rounded-md border px-3 py-2.5 transition-colors hover:bg-wash/60 has-checked:border-ink"
        >
          <input
            type="radio"
            name="resolution"
            checked={resolution === chosen}
            onChange={() => onChoose(resolution)}
            className="accent-ink"
          />
          <span className="font-medium">{label}</span>
          <span className="col-start-2 text-xs text-muted">{consequence}</span>
        </label>
      ))}
    </div>
  );
}
