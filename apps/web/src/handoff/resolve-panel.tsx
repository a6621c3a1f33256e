"use client";

import type { Resolution } from "@belay/sdk/protocol";
import { type ReactNode, useState } from "react";
import { ForRole } from "../access/for-role.tsx";
import { ChangeStatus } from "../changes/change-status.tsx";
import { useChange } from "../changes/use-change.ts";
import { Button, SubmitButton } from "../ui/button.tsx";
import { Card, CardHeader } from "../ui/card.tsx";
import { RadioCards } from "../ui/radio-cards.tsx";
import { TextArea } from "../ui/text-area.tsx";

interface ResolvePanelProps {
  id: string;
  choices: readonly { value: Resolution; label: string; about: string }[];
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
        {verdict ?? (
          <ForRole least="operator" to="resolve a handoff">
            <RadioCards
              label="What happened"
              name="resolution"
              options={choices}
              chosen={resolution}
              onChoose={setResolution}
            />
          </ForRole>
        )}
        <ForRole least="operator">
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
        </ForRole>
      </form>
    </Card>
  );
}
